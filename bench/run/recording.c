// From what came of a run to its row, with all that can be checked as soon as it ends.
#include "base/memory.h"
#include "base/messages.h"
#include "base/moves.h"
#include "process/attempt.h"
#include "render/quantity.h"
#include "results/judge.h"
#include "results/reach.h"
#include "run/job.h"

#include <inttypes.h>
#include <math.h>
#include <searchbench/own_puzzle.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

static void take_solution(const sb_instance *instance, run_attempt *attempt, run_record *record) {
    const sb_answer *answer = &attempt->found.result.answer;
    record->replayed = attempt->has_moves;
    if (!attempt->has_moves) {
        record->cost = attempt->cost;
        record->length =
            sb_domain_has_costs(instance->domain) ? SB_UNKNOWN : (int64_t)attempt->cost.value;
    } else if (answer->length == 0 || (answer->length > 0 && answer->moves)) {
        record->best_cost = record->cost =
            cost_of(instance->domain, sb_solution_cost(instance, answer->moves, answer->length));
        record->length = answer->length;
    }
    if (record->cost.value < 0) {
        conclude(attempt, STATUS_WRONG, "its %d moves do not replay to the goal", answer->length);
    }
}

static void compare_with_known(const planned_run *run, run_attempt *attempt, run_claim claim) {
    const corpus_file *file = &run->corpus->file;
    sb_decimal known = file->lengths[run->instance];
    if (!claim_allows(claim, known)) {
        char said[REASON_BYTES];
        claim_describe(claim, said, sizeof said);
        conclude(attempt, STATUS_WRONG, "%s but the %s has %s%s", said,
                 file->has_ans_file ? ".ans file" : "corpus",
                 known.value >= 0 && sb_domain_has_costs(file->domain) ? "the cost " : "",
                 cost_text(known).text);
    }
}

static void take_announced(solution_log *log, run_attempt *attempt, run_record *record) {
    if (log->count > 0 && record->best_cost.value >= 0) {
        log_add(log, (solution_row){.time_s = record->wall_s,
                                    .expanded = record->expanded,
                                    .cost = record->cost,
                                    .lower_bound = NO_COST});
    }
    record->best_cost = log->count > 0 ? log_best(log) : record->best_cost;
    run_claim claim = claim_of(record);
    if (log->has_false) {
        conclude(attempt, STATUS_WRONG, "it announced moves that do not replay to the goal");
    } else if (cost_exceeds(claim.least, claim.cost)) {
        conclude(attempt, STATUS_WRONG,
                 "it claimed that no solution is below %s, but announced one of %s",
                 cost_text(claim.least).text, cost_text(claim.cost).text);
    }
}

// Fills the record's status, length, cost and `replayed`; its bound and lower bound must be there.
// The run is `wrong` unless its moves replay and it fits the .ans file.
static void check_attempt(const planned_run *run, solution_log *log, run_attempt *attempt,
                          run_record *record) {
    record->length = record->replayed = SB_UNKNOWN;
    record->cost = record->best_cost = NO_COST;
    if (attempt->status == STATUS_SOLVED) {
        take_solution(run_instance(run), attempt, record);
    }
    record->status = attempt->status;
    if (log->count > 0 || log->has_false) {
        take_announced(log, attempt, record);
    }
    if (run->corpus->file.lengths && attempt->status != STATUS_WRONG) {
        compare_with_known(run, attempt, claim_of(record));
    }
    if (attempt->status == STATUS_WRONG) {
        record_mark_wrong(record, attempt->note, NULL);
    }
}

// After a run this long, a write of its own costs nothing worth saving.
#define WORTH_A_WRITE_S 0.002
#define COUNT_BYTES 24

static const char *table_source_name(sb_table_source source) {
    return source == SB_TABLE_BUILT ? "built" : source == SB_TABLE_LOADED ? "loaded" : NULL;
}

// An external program that says `timeout` or `memout` does not say more.
static const char *limit_name(run_status status, sb_limit limit) {
    static const char *const names[] = {
        [SB_LIMIT_TIME] = "time",     [SB_LIMIT_CPU] = "cpu",   [SB_LIMIT_NODES] = "nodes",
        [SB_LIMIT_MEMORY] = "memory", [SB_LIMIT_DISK] = "disk", [SB_LIMIT_COST] = "cost"};
    if (status == STATUS_MEMOUT) {
        return names[limit == SB_LIMIT_DISK ? limit : SB_LIMIT_MEMORY];
    }
    bool is_named = limit == SB_LIMIT_CPU || limit == SB_LIMIT_NODES || limit == SB_LIMIT_COST;
    return status == STATUS_TIMEOUT ? names[is_named ? limit : SB_LIMIT_TIME] : NULL;
}

static run_record measured(const experiment_state *experiment, const planned_run *run,
                           const run_attempt *attempt) {
    const sb_result *result = &attempt->found.result;
    return (run_record){
        .id = run_identity(run),
        .size = run_instance(run)->size,
        .pieces = run->corpus->pieces,
        .threads = result->threads,
        .initial_h = cost_of(run->corpus->file.domain, attempt->found.initial_h),
        .lower_bound = cost_of(run->corpus->file.domain, attempt->found.lower_bound),
        .expanded = result->expanded,
        .generated = result->generated,
        .stored = result->stored,
        .table_s = result->table_s,
        .table_bytes = result->table_bytes,
        .wall_s = result->wall_s,
        .cpu_s = result->cpu_s,
        .peak_bytes = result->peak_bytes,
        .max_rss_bytes = attempt->max_rss_bytes,
        .allocations = result->allocations,
        .allocator = run->solver->allocator,
        .note = attempt->note,
        .bound = run_binding(run)->bound,
        .table_source = table_source_name(attempt->found.table_source),
        .host = experiment->manifest->machine.host,
        .kernel = run->solver->external ? NULL : experiment->manifest->machine.kernel,
        .family = run->solver->family,
        .table_cpu_s = attempt->found.table_cpu_s,
    };
}

static void put_row(job_state *job, const planned_run *run, const run_record *record) {
    const experiment_state *experiment = job->experiment;
    row_buffer_put(&job->rows, record);
    if (record->wall_s >= WORTH_A_WRITE_S || needs_process(experiment, run->solver)) {
        row_buffer_send(&job->rows);
    }
    tally_count(&job->tally, run, record);
    if (experiment->observe) {
        experiment->observe(experiment->observer, run, record);
    }
}

static void put_library_row(job_state *job, const planned_run *run, const run_attempt *attempt,
                            run_record row) {
    run_record *record = &row;
    const solver_binding *binding = run_binding(run);
    char counts[SB_MAX_COUNTERS][COUNT_BYTES];
    for (size_t i = 0; i < binding->counter_count; i++) {
        *count_format(attempt->found.counters[i], counts[i]) = '\0';
        job->cells[binding->counter_columns[i]] = counts[i];
    }
    sb_makeup makeup = {.size = sizeof makeup};
    sb_solver_makeup(&binding->resolved, run_instance(run), attempt->found.step, &makeup);
    record->algorithm = makeup.algorithm;
    record->heuristic = makeup.heuristic;
    record->pruning = makeup.pruning;
    const char *caveat = sb_solver_caveat(&binding->resolved, run_instance(run));
    if (caveat) {
        progress_tell_once(run->solver->name, caveat);
        record->note = *record->note ? record->note : caveat;
    }
    put_row(job, run, record);
}

static void put_external_row(job_state *job, const planned_run *run, const run_attempt *attempt,
                             run_record *record) {
    experiment_state *experiment = job->experiment;
    const solver_binding *binding = run_binding(run);
    const uint32_t *place = binding->counter_columns;
    const char *name = NULL;
    json_t *pattern = NULL;
    json_object_foreach(run->solver->external->program.counters, name, pattern) {
        char *number = job->cells[*place] =
            external_counter(attempt, name, json_string_value(pattern));
        if (number) {
            experiment->has_counted[*place] = true;
        }
        place++;
        int64_t *own = strcmp(name, "expanded") == 0    ? &record->expanded
                       : strcmp(name, "generated") == 0 ? &record->generated
                       : strcmp(name, "stored") == 0    ? &record->stored
                                                        : NULL;
        double count = own && number ? strtod(number, NULL) : -1;
        if (own && count >= 0 && count < 0x1p63) {
            *own = llround(count);
        }
    }
    experiment->has_counted[experiment->plan.columns.count] = true;
    char *kept = NULL;
    if (experiment->manifest->keep_output || !status_finished(record->status)) {
        record->kept = kept = keep_now(&experiment->keeper, run, attempt);
    } else if (awaits_other_runs(&experiment->plan, run)) {
        keep_in_case(&experiment->keeper, run, attempt);
    }
    put_row(job, run, record);
    free(kept);
    for (size_t i = 0; i < binding->counter_count; i++) {
        free(job->cells[binding->counter_columns[i]]);
    }
}

// A search that allocates nothing would otherwise finish beside tables that pass its budget.
static void charge_tables(run_attempt *attempt, uint64_t budget) {
    double tables = (double)attempt->found.result.table_bytes;
    if (tables >= (double)budget && !status_failed(attempt->status)) {
        conclude(attempt, STATUS_MEMOUT, "its shared tables alone take %s",
                 quantity(tables, UNIT_BYTES).text);
    }
}

void record_attempt(job_state *job, const planned_run *run, run_attempt *attempt) {
    const experiment_state *experiment = job->experiment;
    uint64_t budget = run->corpus->entry.budget;
    if (budget > 0) {
        charge_tables(attempt, budget);
    }
    run_record record = measured(experiment, run, attempt);
    check_attempt(run, job->solutions, attempt, &record);
    writer_add_details(&job->experiment->folder, DETAIL_SOLUTIONS, record.id, job->solutions->rows,
                       job->solutions->count);
    record.limit = limit_name(record.status, attempt->found.limit);
    const sb_answer *answer = &attempt->found.result.answer;
    bool saved =
        experiment->manifest->save_moves && record.status == STATUS_SOLVED && answer->moves;
    g_autofree char *moves = saved ? moves_format(run_instance(run), answer) : NULL;
    record.moves = moves;

    size_t count = experiment->plan.columns.count;
    memcpy(job->cells, run_binding(run)->cells, count * sizeof *job->cells);
    char digits[COUNT_BYTES];
    if (budget > 0) {
        *count_format((int64_t)budget, digits) = '\0';
        job->cells[names_find(&experiment->plan.columns, BUDGET_COLUMN)] = digits;
    }
    record.extras = (extra_cells){.count = count, .texts = (const char *const *)job->cells};
    if (run->solver->external) {
        put_external_row(job, run, attempt, &record);
    } else {
        put_library_row(job, run, attempt, record);
    }
}
