// A series of steps, each of a few instances, whose searches grow by a like factor.
//
// There is a step for each rung of the puzzle's ladder of shapes. Past the top, where no larger
// shape is left, the instances grow by small changes. A step follows from the seed and from the
// step before it, and only node limits bound its searches, so it is the same on every machine.
#ifndef BENCH_STRESS_STEPS_H
#define BENCH_STRESS_STEPS_H

#include <searchbench/puzzle.h>

#define USUAL_STEP_INSTANCES 3

typedef struct step_order {
    const sb_domain *domain;
    uint64_t seed;
    size_t number; // From 1.
    size_t instances;
    const sb_corpus *last; // The step before, unless this is the first,
    uint64_t last_states;  // and its `states`.
} step_order;

typedef struct drawn_step {
    sb_corpus corpus;
    uint64_t states; // The median size of its searches by `auto`, as far as they were followed.
} drawn_step;

sb_shape step_shape(const sb_domain *domain, size_t number);

// False if there is no harder step to be found. It is also false soon after a stop is requested;
// the program must then end, as a thread may still be building a table.
bool step_draw(step_order order, drawn_step *step);
// Many unmeasured instances like those of a step, which is the order's `last`.
bool step_draw_spares(step_order order, sb_corpus *spares);

#endif
