// How one solver changed on one puzzle between two result folders.
#ifndef BENCH_COMPARE_CHANGE_H
#define BENCH_COMPARE_CHANGE_H

#include "study/study.h"

// The solver's runs on one instance, then and now.
typedef struct outcome_pair {
    const outcome *before;
    const outcome *after;
} outcome_pair;

// New over old, on the instances that the solver finished in both folders.
ratio change_in(const outcome_pair *pairs, size_t count, metric m);

// Whether the old run was so near the limit that stopped the new one, or past it, that a change
// within `threshold` would explain the loss. `manifest` is the new folder's, or NULL.
bool lost_at_the_limit(outcome_pair pair, const json_t *manifest, double threshold);

#endif
