// One of the --jobs that go at once: it takes a run from its solver to its row.
#ifndef BENCH_RUN_JOB_H
#define BENCH_RUN_JOB_H

#include "process/launch.h"
#include "results/solution_log.h"
#include "results/writer.h"
#include "run/experiment.h"

#define CACHE_LINE_PAIR 128

// Jobs share no cache line, and no lock but for the moment when rows are written.
typedef struct job_state {
    _Alignas(CACHE_LINE_PAIR) experiment_state *experiment;
    row_buffer rows;
    solution_log *solutions; // Of its latest run.
    run_tally tally;
    char **cells;              // The extra ones of the row at hand.
    guarded_process *programs; // By solver: those that are persistent.
    bool alone;                // No other job is at work.
} job_state;

void job_init(job_state *job, experiment_state *experiment);
// Writes the rows that still wait, and adds the job's tally to the experiment's.
void job_finish(job_state *job, experiment_state *experiment);

// Does nothing, and leaves no row, once the experiment is stopping.
void job_perform(job_state *job, const planned_run *run);

// The start of a run, unrecorded, to bring its code and the allocator's pages into use.
// Its tables are built on `threads` threads if they are missing.
void warm_up(job_state *job, const planned_run *run, int threads);

// Checks the attempt, writes its row and tallies it.
void record_attempt(job_state *job, const planned_run *run, run_attempt *attempt);

static inline bool needs_process(const experiment_state *experiment, const plan_solver *solver) {
    return experiment->manifest->isolate || solver->external;
}

#endif
