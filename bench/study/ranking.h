// Comparing the solvers of one puzzle, on all its instances or on those of one corpus.
#ifndef BENCH_STUDY_RANKING_H
#define BENCH_STUDY_RANKING_H

#include "study/study.h"

typedef struct slice {
    const puzzle *puzzle;
    size_t first; // Instances.
    size_t end;
} slice;

static inline slice whole_puzzle(const puzzle *p) {
    return (slice){p, 0, p->instance_count};
}

typedef struct standing {
    size_t solver;
    size_t attempted;
    size_t finished;
    bool wrong;
    double lag; // Mean logarithm of its figure over the best solver's, on what it finished.
} standing;

// Every solver, best first: one with no wrong answer, then one that finishes more instances, then
// one with less lag. The caller frees the list.
standing *rank_solvers(slice where, metric m);

// Each instance's least figure among the solvers that finished it. The caller frees the list.
double *best_values(slice where, metric m);

// `solver` over `reference`, on the instances that both finished and that `among` marks, if given.
ratio solver_ratio(slice where, size_t solver, size_t reference, metric m, const bool *among);

// How much a typical instance's figure varies between repeats: 0.05 is 5%. NAN without repeats.
double solver_noise(const puzzle *p, size_t solver, metric m);

#endif
