// Comparing the solvers of one puzzle, on all its instances or on those of one corpus.
#ifndef BENCH_STUDY_RANKING_H
#define BENCH_STUDY_RANKING_H

#include "study/outcome.h"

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
    bool unsound; // It has a wrong or a disputed answer.
    bool bounded; // It does not promise the least cost.
    double lag;   // Mean logarithm of its figure over the best solver's, on what it finished.
} standing;

// Every solver, best first: one that finishes anything, then a sound one, then an optimal one, then
// one that finishes more instances, then one with less lag. The caller frees the list.
standing *rank_solvers(slice where, metric m);

// Puts standings back in that order.
void standings_sort(standing *standings, size_t count);

// Each instance's least figure among the bounded solvers that finished it, or among the optimal
// ones. The caller frees the list.
double *best_values(slice where, metric m, bool bounded);

// `solver` over `reference`, on the instances that both finished.
ratio solver_ratio(slice where, size_t solver, size_t reference, metric m);

// How much a typical instance's time varies between repeats: 0.05 is 5%. NAN without repeats.
double solver_noise(const puzzle *p, size_t solver);

#endif
