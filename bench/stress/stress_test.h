// The work of `stress`: ever harder instances, until each solver gives out under each budget.
#ifndef BENCH_STRESS_STRESS_TEST_H
#define BENCH_STRESS_STRESS_TEST_H

#include "stress/step_plan.h"

// Returns the exit status.
int stress_test(run_settings *settings, step_choices choices);

// For `rerun`: the variant of `domain` that the test with this manifest had.
const sb_domain *stress_variant(const json_t *manifest, const sb_domain *domain);
// That test again, with a complete plan that has its puzzle, its solvers and no corpus. `resumed`
// is the manifest of the folder to go on with, or NULL.
void repeat_stress(experiment_state *experiment, const json_t *manifest, json_t *resumed);

#endif
