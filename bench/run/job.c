#include "run/job.h"

#include "base/memory.h"
#include "base/stop.h"
#include "process/isolated.h"
#include "run/judge.h"

#include <math.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define WARMUP_NODES 20000
#define WARMUP_SECONDS 1.0
// After a run this long, a write of its own costs nothing worth saving.
#define WORTH_A_WRITE_S 0.002

static _Thread_local const char *solver_at_work;

static void write_error(const char *text) {
    ssize_t ignored = write(STDERR_FILENO, text, strlen(text));
    (void)ignored;
}

static void explain_crash(int signal) {
    if (solver_at_work) {
        write_error("\nsearchbench: ");
        write_error(solver_at_work);
        write_error(" crashed; with --isolate a crash costs only its own row\n");
    }
    raise(signal);
}

void explain_crashes(void) {
    static const int signals[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT};
    struct sigaction action = {.sa_handler = explain_crash, .sa_flags = (int)SA_RESETHAND};
    for (size_t i = 0; i < sizeof signals / sizeof *signals; i++) {
        sigaction(signals[i], &action, NULL);
    }
}

void job_init(job_state *job, experiment_state *experiment) {
    *job = (job_state){.experiment = experiment, .tally = tally_new(&experiment->plan)};
    row_buffer_init(&job->rows, &experiment->folder.runs);
}

void job_finish(job_state *job, experiment_state *experiment) {
    row_buffer_close(&job->rows);
    tally_merge(&experiment->tally, &job->tally);
    tally_free(&job->tally);
}

static bool run_here(const planned_run *run, const sb_limits *limits, run_attempt *attempt) {
    solver_at_work = run->solver->label;
    sb_solve(run_solver(run), run_instance(run), limits, &attempt->result);
    solver_at_work = NULL;
    attempt->status = (run_status)attempt->result.status;
    attempt->has_moves = true;
    attempt->max_rss_bytes = SB_UNKNOWN;
    attempt->note[0] = '\0';
    return attempt->status != STATUS_TIMEOUT || !stop_requested();
}

// False if a stop cut the run short.
static bool run_anywhere(const experiment_state *experiment, const planned_run *run,
                         const sb_limits *limits, run_attempt *attempt, memory_trace *trace) {
    if (stop_requested()) {
        return false;
    }
    if (!needs_process(experiment, run->solver)) {
        return run_here(run, limits, attempt);
    }
    return (run->solver->command || experiment_check_plugins(experiment)) &&
           run_isolated(run, &experiment->settings->plugins, limits, attempt, trace);
}

static sb_limits limits_of(const experiment_state *experiment, int threads) {
    return (sb_limits){.seconds = experiment->settings->seconds,
                       .nodes = experiment->settings->nodes,
                       .bytes = experiment->resources.memory_limit,
                       .threads = threads,
                       .cancel = stop_flag()};
}

void warm_up(const experiment_state *experiment, const planned_run *run, int threads) {
    sb_limits limits = limits_of(experiment, threads);
    limits.seconds = fmin(limits.seconds, WARMUP_SECONDS);
    limits.nodes = WARMUP_NODES;
    run_attempt attempt;
    if (run_anywhere(experiment, run, &limits, &attempt, NULL)) {
        free(attempt.result.answer.moves);
    }
}

static void fill_record(run_record *record, const planned_run *run, const run_attempt *attempt) {
    const sb_result *result = &attempt->result;
    record->id = run_identity(run);
    record->status = attempt->status;
    record->length = attempt->status == STATUS_SOLVED ? result->answer.length : SB_UNKNOWN;
    record->cost = record->length;
    record->bound = 1;
    record->replayed = attempt->status == STATUS_SOLVED ? attempt->has_moves : SB_UNKNOWN;
    record->size = run_instance(run)->size;
    record->pieces = run->corpus->pieces;
    record->threads = result->threads;
    record->initial_h = result->initial_h;
    record->lower_bound = result->lower_bound;
    record->expanded = result->expanded;
    record->generated = result->generated;
    record->stored = result->stored;
    record->table_s = result->table_s;
    record->table_bytes = result->table_bytes;
    record->wall_s = result->wall_s;
    record->cpu_s = result->cpu_s;
    record->peak_bytes = result->peak_bytes;
    record->max_rss_bytes = attempt->max_rss_bytes;
    record->allocations = result->allocations;
    record->allocator = run->solver->allocator;
    record->note = attempt->note;
}

static char *format_moves(const sb_instance *instance, const sb_answer *answer) {
    char *text = NULL;
    size_t length = 0;
    FILE *out = checked(open_memstream(&text, &length));
    for (int i = 0; i < answer->length; i++) {
        fputs(i > 0 ? " " : "", out);
        instance->domain->write_move(out, instance, answer->moves[i]);
    }
    fclose(out);
    return checked(text);
}

// In one piece, so that the samples of a run stand together.
static void write_trace(row_file *file, run_id id, memory_trace *trace) {
    char *rows = checked_calloc(trace->count + 1,
                                row_size_bound(&sample_layout, &(memory_sample){.id = id}));
    size_t length = 0;
    for (size_t i = 0; i < trace->count; i++) {
        trace->samples[i].id = id;
        length += row_format(&sample_layout, &trace->samples[i], rows + length);
    }
    row_file_append(file, rows, length);
    free(rows);
}

static void record_attempt(job_state *job, const planned_run *run, const run_attempt *attempt) {
    const experiment_state *experiment = job->experiment;
    const sb_answer *answer = &attempt->result.answer;
    bool saved =
        experiment->settings->save_moves && attempt->status == STATUS_SOLVED && answer->moves;
    char *moves = saved ? format_moves(run_instance(run), answer) : NULL;
    run_record record = {.moves = moves};
    fill_record(&record, run, attempt);

    row_buffer_put(&job->rows, &record);
    if (record.wall_s >= WORTH_A_WRITE_S || needs_process(experiment, run->solver)) {
        row_buffer_send(&job->rows);
    }
    tally_count(&job->tally, run, &record);
    if (experiment->observe) {
        experiment->observe(experiment->observer, run, &record);
    }
    free(moves);
}

void job_perform(job_state *job, const planned_run *run) {
    experiment_state *experiment = job->experiment;
    sb_limits limits =
        limits_of(experiment, is_wide(experiment, run) ? experiment->resources.threads : 1);
    bool traced = experiment->settings->budget_count > 0;
    memory_trace *trace = traced ? checked_calloc(1, sizeof *trace) : NULL;
    run_attempt attempt;
    if (run_anywhere(experiment, run, &limits, &attempt, trace)) {
        judge_attempt(run, &attempt);
        if (trace) {
            write_trace(&experiment->folder.memory, run_identity(run), trace);
        }
        record_attempt(job, run, &attempt);
        free(attempt.result.answer.moves);
    }
    free(trace);
}
