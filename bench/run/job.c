#include "run/job.h"

#include "base/memory.h"
#include "base/stop.h"
#include "process/isolated.h"

#include <math.h>
#include <stdatomic.h>
#include <stdlib.h>

#define WARMUP_NODES 20000
#define WARMUP_SECONDS 1.0

// Each worker would try again to build a table that has failed, so the harness remembers.
typedef struct failed_table {
    const solver_binding *binding;
    int size;
    run_attempt attempt;
    struct failed_table *next;
} failed_table;

static _Atomic(failed_table *) failed_tables;

static bool recall_failed_table(const planned_run *run, run_attempt *attempt) {
    for (const failed_table *failed = failed_tables; failed; failed = failed->next) {
        if (failed->binding == run_binding(run) && failed->size == run_instance(run)->size) {
            *attempt = failed->attempt;
            return true;
        }
    }
    return false;
}

static void remember_failed_table(const planned_run *run, const run_attempt *attempt) {
    failed_table *failed = checked_calloc(1, sizeof *failed);
    *failed = (failed_table){run_binding(run), run_instance(run)->size, *attempt, failed_tables};
    failed->attempt.output = failed->attempt.errors = (captured_text){0};
    while (!atomic_compare_exchange_weak(&failed_tables, &failed->next, failed)) {
    }
}

void job_init(job_state *job, experiment_state *experiment) {
    *job = (job_state){.experiment = experiment, .tally = tally_new(&experiment->plan)};
    job->cells = checked_calloc(experiment->plan.columns.count, sizeof *job->cells);
    job->programs = checked_calloc(experiment->plan.solver_count, sizeof *job->programs);
    job->solutions = checked_calloc(1, sizeof *job->solutions);
    row_buffer_init(&job->rows, &experiment->folder.runs);
}

void job_finish(job_state *job, experiment_state *experiment) {
    row_buffer_close(&job->rows);
    tally_merge(&experiment->tally, &job->tally);
    tally_free(&job->tally);
    free(job->cells);
    free(job->solutions);
    for (size_t i = 0; i < experiment->plan.solver_count; i++) {
        guarded_close(&job->programs[i]);
    }
    free(job->programs);
}

static bool run_here(const planned_run *run, const sb_request *request, run_attempt *attempt) {
    attempt->found.size = sizeof attempt->found;
    solver_at_work = run->solver->label;
    sb_search(&run_binding(run)->resolved, run_instance(run), request, &attempt->found);
    solver_at_work = NULL;
    attempt->max_rss_bytes = SB_UNKNOWN;
    attempt->output = attempt->errors = (captured_text){0};
    attempt->note[0] = '\0';
    conclude_search(attempt);
    return attempt->status != STATUS_TIMEOUT || !stop_requested();
}

// False if a stop cut the run short.
static bool run_anywhere(job_state *job, const planned_run *run, const sb_request *request,
                         run_attempt *attempt, memory_trace *trace) {
    const experiment_state *experiment = job->experiment;
    if (stop_requested()) {
        return false;
    }
    if (!needs_process(experiment, run->solver)) {
        return run_here(run, request, attempt);
    }
    if (recall_failed_table(run, attempt)) {
        return true;
    }
    run_request order = {
        .search = *request, .tables = experiment->table_limits, .started = experiment->started};
    bool ran = (run->solver->external || experiment_check_plugins(experiment)) &&
               run_isolated(run, &experiment->settings->plugins, &order,
                            &job->programs[run->solver - experiment->plan.solvers], attempt, trace);
    if (ran && attempt->found.table_failed) {
        remember_failed_table(run, attempt);
    }
    return ran;
}

static sb_request request_of(const experiment_state *experiment, int threads) {
    sb_request request = request_within(experiment->manifest->limits, threads);
    request.limits.bytes = experiment->manifest->used.memory_limit;
    request.limits.cancel = stop_flag();
    return request;
}

void warm_up(job_state *job, const planned_run *run, int threads) {
    sb_request request = request_of(job->experiment, threads);
    request.limits.seconds = fmin(request.limits.seconds, WARMUP_SECONDS);
    request.limits.nodes = WARMUP_NODES;
    run_attempt attempt;
    if (run_anywhere(job, run, &request, &attempt, NULL)) {
        attempt_free(&attempt);
    }
}

void job_perform(job_state *job, const planned_run *run) {
    experiment_state *experiment = job->experiment;
    sb_request request = request_of(experiment, binding_threads(experiment, run_binding(run)));
    request.limits.bytes = corpus_memory_limit(experiment, run->corpus);
    // The built-in solvers count their own threads, and need not be charged for the harness's.
    request.alone = job->alone && binding_is_plugin(run_binding(run));
    log_listen(job->solutions, run_instance(run), &request);
    bool traced = run->corpus->entry.budget > 0;
    g_autofree memory_trace *trace = traced ? checked_calloc(1, sizeof *trace) : NULL;
    run_attempt attempt;
    if (run_anywhere(job, run, &request, &attempt, trace)) {
        if (trace) {
            writer_add_details(&experiment->folder, DETAIL_MEMORY, run_identity(run),
                               trace->samples, trace->count);
        }
        record_attempt(job, run, &attempt);
        attempt_free(&attempt);
    }
}
