#include "tools/solve_corpus.h"

#include "base/catalogue.h"
#include "base/machine.h"
#include "base/memory.h"
#include "base/messages.h"
#include "results/solution_log.h"
#include "tools/answer_queue.h"

#include <omp.h>
#include <stdlib.h>

typedef struct batch {
    const solve_options *options;
    corpus_file file;
    sb_solver solver;
    answer_queue queue;
    _Atomic size_t *unanswered; // These two are by size.
    sb_series *series;
} batch;

static void count_sizes(batch *work) {
    const sb_corpus *corpus = &work->file.corpus;
    int largest = 0;
    for (size_t i = 0; i < corpus->count; i++) {
        largest = corpus->instances[i].size > largest ? corpus->instances[i].size : largest;
    }
    work->unanswered = checked_calloc((size_t)largest + 1, sizeof *work->unanswered);
    work->series = checked_calloc((size_t)largest + 1, sizeof *work->series);
    for (size_t i = 0; i < corpus->count; i++) {
        work->unanswered[corpus->instances[i].size]++;
        work->series[corpus->instances[i].size].count++;
    }
}

// With `may_wait`, an instance that runs out of memory gets no answer yet.
static void solve_one(batch *work, size_t index, sb_request request, bool may_wait) {
    const sb_instance *instance = &work->file.corpus.instances[index];
    const char *caveat = sb_solver_caveat(&work->solver, instance);
    if (caveat) {
        progress_tell_once(work->options->solver, caveat);
    }
    sb_findings found;
    found.size = sizeof found;
    request.series = &work->series[instance->size];
    static _Thread_local solution_log *log;
    log = log ? log : checked_calloc(1, sizeof *log);
    log_listen(log, instance, &request);
    sb_search(&work->solver, instance, &request, &found);
    if (found.result.status == SB_MEMOUT && may_wait && !found.table_failed) {
        return;
    }
    queue_put(&work->queue, index, &found, log_best(log));
    if (--work->unanswered[instance->size] == 0) {
        sb_tables_release(instance);
    }
}

static sb_request request_for(const batch *work, int jobs, int threads) {
    sb_request request = request_within(work->options->limits, threads);
    request.limits.bytes = request.limits.bytes ? request.limits.bytes : default_memory_limit(jobs);
    request.eager = true;
    request.alone = jobs == 1 && sb_solver_is_plugin(&work->solver);
    return request;
}

// An instance that outgrows its share of the machine is left for solve_in_turn(), which has all of
// it.
static void solve_together(batch *work, int jobs, int threads) {
    sb_request request = request_for(work, jobs, threads);
    omp_set_max_active_levels(2); // The job that builds a shared table has the others' cores too.
#pragma omp parallel for schedule(dynamic) num_threads(jobs)
    for (size_t i = 0; i < work->file.corpus.count; i++) {
        solve_one(work, i, request, work->options->limits.bytes == 0);
    }
}

static void solve_in_turn(batch *work, int threads) {
    sb_request request = request_for(work, 1, threads);
    while (work->queue.printed < work->file.corpus.count) {
        solve_one(work, work->queue.printed, request, false);
    }
}

static void solve_all(batch *work) {
    size_t count = work->file.corpus.count;
    int jobs =
        affordable_threads(work->options->jobs ? work->options->jobs : available_cores(), "--jobs");
    int threads = affordable_threads(work->options->threads, "--threads");
    if (!threads) {
        threads = work->solver.parallel ? available_cores() : jobs;
    }
    if (!work->solver.parallel && jobs > 1 && count > 1) {
        solve_together(work, count < (size_t)jobs ? (int)count : jobs, threads);
    }
    if (work->queue.printed < count) {
        solve_in_turn(work, threads);
    }
}

int solve_corpus(const solve_options *options) {
    batch work = {.options = options};
    // A bad name is refused before a user at a terminal types an instance for nothing.
    const sb_domain *domain = corpus_domain(options->path, options->domain);
    if (sb_solver_resolve(options->solver, domain, &work.solver, &(sb_error){0}) == SB_BAD_NAME) {
        find_solver(options->solver, domain);
    }
    work.file = corpus_load(options->path, domain);
    work.solver = find_solver(options->solver, work.file.domain);
    sb_error remark;
    for (size_t i = 0; sb_corpus_remark(&work.file.corpus, i, &remark); i++) {
        message_at(work.file.path, remark.line, "%s", remark.cause);
    }
    count_sizes(&work);
    sb_tables_limit(table_seconds_of(options->limits), table_bytes_of(options->limits));
    work.queue = (answer_queue){.file = &work.file,
                                .show = options->show,
                                .moves = options->moves,
                                .eager = sb_solver_is_plugin(&work.solver)};
    queue_open(&work.queue);
    solve_all(&work);
    queue_close(&work.queue);
    free(work.unanswered);
    free(work.series);
    corpus_file_free(&work.file);
    return work.queue.any_failed ? EXIT_FAILED : EXIT_DONE;
}
