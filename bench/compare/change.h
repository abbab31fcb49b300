// How one solver changed on one puzzle between two result folders.
#ifndef BENCH_COMPARE_CHANGE_H
#define BENCH_COMPARE_CHANGE_H

#include "study/outcome.h"

// The solver's runs on one instance, then and now.
typedef struct outcome_pair {
    outcome before, after;
} outcome_pair;

typedef struct solver_pair {
    const puzzle *old_puzzle, *puzzle; // The old one may be NULL,
    size_t old_solver, solver;         // or have no such solver.
    const uint32_t *old_corpus;        // For each new one.
} solver_pair;

// By the new puzzle's instances. `before.instance` is NULL if the old folder lacks the instance.
outcome_pair pair_at(const solver_pair *pair, size_t instance);

// New over old, on the instances that the solver finished in both folders.
ratio change_in(const solver_pair *pair, metric m);

// Whether the old run was so near the limit that stopped the new one, or past it, that a change
// within `threshold` would explain the loss.
bool lost_at_the_limit(outcome_pair pair, double threshold);

#endif
