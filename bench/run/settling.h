// Judging the rows against each other, once no run is under way. Rows are appended as runs end, so
// one that a later run refutes is mended here, by replacing the file in one step.
#ifndef BENCH_RUN_SETTLING_H
#define BENCH_RUN_SETTLING_H

#include "run/experiment.h"

// Reads nothing unless the tally saw claims collide.
void settle_rows(experiment_state *experiment);

#endif
