// Continuing an earlier experiment. What does not fit it ends the program with EXIT_USAGE, and
// nothing here writes to its folder.
#ifndef BENCH_RUN_RESUME_H
#define BENCH_RUN_RESUME_H

#include "run/experiment.h"

#include <jansson.h>

// Puts the earlier solvers and repeats into a plan that has corpora but no solvers yet.
// The plan borrows strings from `earlier`.
void resume_plan(experiment_state *experiment, const json_t *earlier);

// Refuses any difference but added solvers, plugins and repeats. Then brings `earlier` up to date:
// it gets the new plan, and a note of this command.
void resume_manifest(const experiment_state *experiment, json_t *earlier, const json_t *present);

// Tallies the rows in runs.csv and marks their runs in `done`. Returns the bytes to keep.
size_t resume_rows(experiment_state *experiment, const json_t *manifest, bool *done);

// Refuses runs of a solver whose --external or --plugin was not given again.
void resume_check_solvers(const run_plan *plan, const run_list *missing);

#endif
