// How far each solver has come in a stress test.
#ifndef BENCH_STRESS_STANDING_H
#define BENCH_STRESS_STANDING_H

#include "run/experiment.h"

typedef struct solver_standing {
    size_t last_within[MAX_BUDGETS]; // The last step finished within each budget, from 1; or 0.
    int64_t most_stored;             // Of the finished runs.
    int64_t bytes_at_most;
    int misses; // In a row.
    run_status last_miss;
} solver_standing;

typedef struct stress_standings {
    const experiment_state *experiment;
    solver_standing *solvers;
} stress_standings;

// Has the experiment report its rows here. The caller frees `solvers`.
void standings_begin(stress_standings *standings, experiment_state *experiment);

bool has_given_out(const solver_standing *standing);

void standings_print(const stress_standings *standings);

#endif
