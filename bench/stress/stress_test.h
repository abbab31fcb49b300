// The work of `stress`: ever harder instances, until each solver gives out.
#ifndef BENCH_STRESS_STRESS_TEST_H
#define BENCH_STRESS_STRESS_TEST_H

#include "run/experiment.h"

#define STEPS_FOLDER "steps"

// Returns the exit status.
int stress_test(run_settings *settings);

// Climbs the steps with a plan that has one puzzle, its solvers and no corpus.
void perform_stress(experiment_state *experiment);

#endif
