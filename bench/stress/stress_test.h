// The work of `stress`: ever harder instances, until each solver gives out under each budget.
#ifndef BENCH_STRESS_STRESS_TEST_H
#define BENCH_STRESS_STRESS_TEST_H

#include "stress/step_plan.h"

// Returns the exit status.
int stress_test(run_settings *settings);

// For `rerun`: the first comes before the solvers are chosen, and the second once the plan is
// complete.
void stress_choose_puzzle(experiment_state *experiment);
void stress_perform(experiment_state *experiment);

#endif
