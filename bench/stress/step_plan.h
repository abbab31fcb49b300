// The steps of a stress test in its plan and its folder.
//
// A step is one file, and a corpus of the plan for each budget, from the largest down. Under the
// largest it has the file's name, and under the others that name with the budget: step-07.gap@4M.
// Its spare instances, if a solver comes to need them, are another such file.
#ifndef BENCH_STRESS_STEP_PLAN_H
#define BENCH_STRESS_STEP_PLAN_H

#include "run/experiment.h"
#include "stress/steps.h"

#define STEPS_FOLDER "steps"
#define SPARES_FOLDER "spares"

// Which file, of those that the plan may come to hold.
typedef struct step_name {
    uint64_t step; // From 1.
    bool is_spare;
} step_name;

// Its corpus under a budget, or NULL.
const plan_corpus *step_corpus(const run_plan *plan, step_name name, uint64_t budget);

// Adds the steps of the folder that is resumed, or refuses it if its steps would have been others.
void steps_restore(experiment_state *experiment);
// Draws the next step or a step's spares, saves them and adds them to the plan and the manifest.
// False as for step_draw().
bool steps_add(experiment_state *experiment, step_name name);

#endif
