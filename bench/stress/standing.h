// How far each solver has come in a stress test.
#ifndef BENCH_STRESS_STANDING_H
#define BENCH_STRESS_STANDING_H

#include "results/reach.h"
#include "run/experiment.h"

typedef struct solver_standing {
    stress_reach reach[MAX_BUDGETS];
    int64_t most_stored; // Of the finished runs.
    int64_t bytes_at_most;
    int misses; // In a row.
    run_status last_miss;
    bool ran;          // On the step under way.
    run_record latest; // Its figures only.
} solver_standing;

typedef struct stress_standings {
    const experiment_state *experiment;
    solver_standing *solvers;
} stress_standings;

// Has the experiment report its rows here. The caller frees `solvers`.
void standings_begin(stress_standings *standings, experiment_state *experiment);

// Counts the rows of the latest step, once they are settled.
void standings_close_step(stress_standings *standings);

bool has_given_out(const solver_standing *standing);

void standings_print(const stress_standings *standings);

#endif
