// How far a solver gets in a stress test: the last step at which it finishes an instance within a
// memory budget. The shared tables that it uses count against the budget.
#ifndef BENCH_RESULTS_REACH_H
#define BENCH_RESULTS_REACH_H

#include <stddef.h>

// It starts zeroed.
typedef struct stress_reach {
    size_t step;     // From 1; 0 if nothing fits.
    size_t instance; // The one that needs most memory among those of that step that fit.
    double bytes;    // With its tables.
} stress_reach;

// A run that gave an answer. Unknown bytes are negative or NAN.
typedef struct finished_step {
    size_t step;
    size_t instance; // Any number by which the caller knows it.
    double search_bytes;
    double table_bytes;
} finished_step;

// The runs may come in any order.
void reach_extend(stress_reach *reach, double budget, finished_step run);

#endif
