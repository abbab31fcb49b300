// Takes each solver up the steps, under each budget for itself, until it loses one.
//
// No run stands in for another: a solver may search otherwise when it has less room. A climber is a
// solver under one budget. Its next run follows from its rows alone, so a resumed test ends as the
// first would have. Those that have used least time go first, so that a slow one cannot take the
// whole duration from the others.
//
// Steps may be steep for one solver. So a climber that memory stops goes on with spare instances,
// until a finished search has filled a third of its budget.
#ifndef BENCH_STRESS_CLIMB_H
#define BENCH_STRESS_CLIMB_H

#include "results/reach.h"
#include "stress/step_plan.h"

typedef struct climber {
    double seconds;
    int64_t most_stored;  // In a finished search,
    double largest_bytes; // and what that one held, with its tables.
} climber;

typedef struct stress_climb {
    experiment_state *experiment;
    LIST(run_fate *) fates; // By corpus, and then by solver and instance.
    climber *climbers;      // By solver and budget.
    size_t unsettled;       // The first corpus with rows that the judge has not seen.
    bool has_last_step;
    _Atomic bool claims_collide;
} stress_climb;

// Has the experiment report its rows here. The plan's solvers are chosen.
void climb_begin(stress_climb *climb, experiment_state *experiment);
// False if it ends while some solver is still climbing: on a stop, or for want of a harder step.
bool climb_to_end(stress_climb *climb);
bool climb_has_rows(const stress_climb *climb);
void climb_free(stress_climb *climb);

#endif
