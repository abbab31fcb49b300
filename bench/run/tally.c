#include "run/tally.h"

#include "base/memory.h"
#include "base/messages.h"
#include "render/table.h"
#include "results/judge.h"

#include <inttypes.h>
#include <math.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#define FAULTS_PRINTED 10

bool awaits_other_runs(const run_plan *plan, const planned_run *run) {
    const corpus_file *file = &run->corpus->file; // A rounded answer lets two costs pass.
    return (!file->lengths || sb_cost_unit(file->domain) > 1) &&
           (plan->solver_count > 1 || plan->manifest->repeats > 1);
}

static void raise_to(_Atomic double *highest, double value) {
    double seen = *highest;
    while (seen < value && !atomic_compare_exchange_weak(highest, &seen, value)) {
    }
}

bool claim_collides(const planned_run *run, const run_record *record) {
    claim_range *range = &run->corpus->claims[run->instance];
    run_claim claim = claim_of(record);
    raise_to(&range->highest_least, cost_low(claim.least));
    raise_to(&range->minus_cheapest, -cost_high(claim.cost));
    return range->highest_least > -range->minus_cheapest;
}

bool claims_agree(const planned_run *run, sb_decimal *answer) {
    const claim_range *range = &run->corpus->claims[run->instance];
    double least = range->highest_least;
    double most = -range->minus_cheapest;
    *answer = isinf(most)
                  ? NO_COST
                  : (sb_decimal){(least + most) / 2, cost_of(run->corpus->file.domain, 0).decimals};
    return least == most || (least < most && most - least <= 3 * cost_slack(*answer));
}

run_tally tally_new(const run_plan *plan) {
    return (run_tally){
        .plan = plan,
        .totals = checked_calloc(plan->solver_count * plan->puzzle_count, sizeof(solver_tally))};
}

void tally_free(run_tally *tally) {
    free(tally->totals);
}

static void count_fault(run_tally *tally, const run_id *id, const char *kind, const char *note) {
    static atomic_size_t printed;
    tally->faults++;
    size_t number = ++printed;
    if (number <= FAULTS_PRINTED) {
        g_autofree char *text = checked_format("%s: %s on %s, instance %" PRId64 ": %s", kind,
                                               id->solver, id->corpus, id->instance, note);
        progress_interrupt(text);
    } else if (number == FAULTS_PRINTED + 1) {
        progress_interrupt("further faults are only counted");
    }
}

void tally_count(run_tally *tally, const planned_run *run, const run_record *record) {
    solver_tally *total = &tally->totals[run_pair(tally->plan, run)];
    total->runs[record->status]++;
    total->cpu_s += record->cpu_s > 0 ? record->cpu_s : 0;
    if (record_bytes(record) > total->most_bytes) {
        total->most_bytes = record_bytes(record);
    }
    if (status_failed(record->status)) {
        count_fault(tally, &record->id, status_names[record->status], record->note);
    } else if (awaits_other_runs(tally->plan, run) && claim_collides(run, record)) {
        tally->claims_collide = true;
    }
}

void tally_refute(run_tally *tally, const planned_run *run, run_status before,
                  const run_record *record) {
    solver_tally *total = &tally->totals[run_pair(tally->plan, run)];
    total->runs[before]--;
    total->runs[record->status]++;
    count_fault(tally, &record->id, status_names[record->status], record->note);
}

void tally_dispute(run_tally *tally, const run_id *id, const char *reason) {
    count_fault(tally, id, "solvers disagree", reason);
}

static void add_totals(solver_tally *total, const solver_tally *part) {
    for (size_t status = 0; status < STATUS_COUNT; status++) {
        total->runs[status] += part->runs[status];
    }
    total->cpu_s += part->cpu_s;
    total->most_bytes = part->most_bytes > total->most_bytes ? part->most_bytes : total->most_bytes;
}

void tally_merge(run_tally *into, const run_tally *from) {
    into->faults += from->faults;
    into->claims_collide |= from->claims_collide;
    for (size_t i = 0; i < into->plan->solver_count * into->plan->puzzle_count; i++) {
        add_totals(&into->totals[i], &from->totals[i]);
    }
}

// Over the variants of a puzzle. False if the solver serves none of them.
static bool sum_up(const run_tally *tally, size_t solver, const char *domain, solver_tally *total) {
    const run_plan *plan = tally->plan;
    bool serves = false;
    for (size_t i = 0; i < plan->puzzle_count; i++) {
        if (plan->solvers[solver].bindings[i].serves &&
            strcmp(plan->puzzles[i]->name, domain) == 0) {
            add_totals(total, &tally->totals[solver * plan->puzzle_count + i]);
            serves = true;
        }
    }
    return serves;
}

static void add_row(table *summary, const char *domain, const char *solver,
                    const solver_tally *total, bool any_unknown) {
    table_add_text(summary, domain);
    table_add_text(summary, solver);
    for (size_t status = 0; status < STATUS_COUNT; status++) {
        if (status != STATUS_UNKNOWN || any_unknown) {
            table_add_value(summary, (double)total->runs[status]);
        }
    }
    table_add_value(summary, total->cpu_s);
    table_add_value(summary, total->most_bytes > 0 ? (double)total->most_bytes : NAN);
}

void tally_print(const run_tally *tally) {
    bool any_unknown = false;
    for (size_t i = 0; i < tally->plan->solver_count * tally->plan->puzzle_count; i++) {
        any_unknown |= tally->totals[i].runs[STATUS_UNKNOWN] > 0;
    }
    table *summary = table_new(NULL, "summary", "Runs by outcome");
    table_add_column(summary, "domain", "puzzle", UNIT_TEXT);
    table_add_column(summary, "solver", "solver", UNIT_TEXT);
    for (size_t status = 0; status < STATUS_COUNT; status++) {
        if (status != STATUS_UNKNOWN || any_unknown) {
            table_add_column(summary, status_names[status], status_names[status], UNIT_COUNT);
        }
    }
    table_add_column(summary, "cpu_s", "total CPU", UNIT_SECONDS);
    table_add_column(summary, "peak_bytes", "most memory", UNIT_BYTES);
    for (size_t domain = 0; sb_domain_at(domain); domain++) {
        for (size_t i = 0; i < tally->plan->solver_count; i++) {
            solver_tally total = {0};
            if (sum_up(tally, i, sb_domain_at(domain)->name, &total)) {
                add_row(summary, sb_domain_at(domain)->name, tally->plan->solvers[i].label, &total,
                        any_unknown);
            }
        }
    }
    table_write_terminal(stdout, summary);
    table_free(summary);
    if (tally->faults > 0) {
        fflush(stdout);
        message("runs that crashed, were wrong or disagreed: %zu", tally->faults);
    }
}
