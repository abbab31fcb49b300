// Spreads runs over the jobs.
#ifndef BENCH_RUN_SCHEDULER_H
#define BENCH_RUN_SCHEDULER_H

#include "run/experiment.h"

// Performs the runs in their order, as far as jobs that go at once allow, except that those which
// take several cores come last. It reorders the list. Then the rows are settled and on the disk.
void perform_runs(experiment_state *experiment, run_list runs);

// The same for at least one run, but the rows wait for settle_rows().
void perform_unsettled(experiment_state *experiment, run_list runs);
// Judges the rows against each other. Rows are appended as runs end, so one that a later run
// refutes is mended here, by replacing the file in one step. It reads nothing unless claims have
// collided.
void settle_rows(experiment_state *experiment);

#endif
