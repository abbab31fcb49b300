// The steps of a stress test in its plan, its manifest and its folder.
//
// A step is one file, and a corpus of the plan for each budget, from the largest down. Under the
// largest it has the file's name, and under the others that name with the budget: step-07.gap@4M.
#ifndef BENCH_STRESS_STEP_PLAN_H
#define BENCH_STRESS_STEP_PLAN_H

#include "run/experiment.h"
#include "stress/steps.h"

#define STEPS_FOLDER "steps"

// What fixes the steps, beside the puzzle and the seed.
typedef struct step_choices {
    size_t instances;
    json_t *variant; // The choices that made the puzzle's variant, by key; or NULL.
} step_choices;

// It starts with the first two members.
typedef struct step_plan {
    experiment_state *experiment;
    step_choices choices;
    uint64_t *states; // Of each step, as in drawn_step.
    size_t count;
    json_t *manifest; // As the folder has it.
} step_plan;

step_choices step_choices_of(const json_t *manifest);

// Adds the steps of the folder that is resumed, or refuses it if its steps would have been others.
void step_plan_restore(step_plan *steps, const json_t *earlier);
// Draws the next step, saves it and adds it to the plan and the manifest. False as for step_draw().
bool step_plan_extend(step_plan *steps);

// Numbers the runs, with each corpus's step and budget in the plan's listing.
void step_plan_number(const step_plan *steps);
// That of this command. The caller releases it.
json_t *step_plan_manifest(const step_plan *steps);

void step_plan_free(step_plan *steps);

#endif
