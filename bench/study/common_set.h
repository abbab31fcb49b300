// The instances that several solvers all finished, over which their totals and means can be
// compared.
#ifndef BENCH_STUDY_COMMON_SET_H
#define BENCH_STUDY_COMMON_SET_H

#include "study/ranking.h"

typedef struct common_set {
    const puzzle *puzzle;
    bool *solvers; // Whether it is meant for each.
    bool *holds;   // For each instance.
    size_t count;
    char *description; // "the 15 of 20 instances that ..."
} common_set;

size_t count_finished(const puzzle *p, size_t solver);

// For the solvers that `among` marks, or for all. One weak solver would shrink the set to the easy
// instances, so a solver is set aside if it finished none, or less than `least_share` of the most.
common_set find_common_set(const puzzle *p, const bool *among, double least_share);
void common_set_free(common_set *set);

// Empty unless the solver finished the whole set. The caller frees the values.
sample common_values(const common_set *set, size_t solver, metric m);
double common_mean(const common_set *set, size_t solver, metric m);

#endif
