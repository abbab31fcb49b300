// The work of `run`: solvers x instances x repeats, into a result folder.
#ifndef BENCH_RUN_RUN_EXPERIMENT_H
#define BENCH_RUN_RUN_EXPERIMENT_H

#include "run/experiment.h"

// Returns the exit status.
int run_experiment(run_settings *settings);

// The manifest of the experiment that --resume continues, or NULL. Unless this is a dry run, it
// takes the folder's lock first.
json_t *find_resumed(experiment_state *experiment);

// Performs a complete plan. `resumed` is the manifest of the folder to go on with, or NULL.
void perform_plan(experiment_state *experiment, json_t *resumed);

#endif
