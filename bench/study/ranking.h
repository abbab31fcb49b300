// Comparing the solvers of one puzzle.
#ifndef BENCH_STUDY_RANKING_H
#define BENCH_STUDY_RANKING_H

#include "study/selection.h"

typedef struct standing {
    size_t solver;
    size_t attempted, finished;
    bool unsound; // It has a wrong or a disputed answer.
    bool bounded; // It does not promise the least cost.
    bool crashed;
    // On the instances that every solver ran: how many it finished, and the mean logarithm of its
    // figure over the best solver's.
    size_t finished_of_shared;
    double lag;
} standing;

// Every solver, best first: one that finishes anything, then a sound one, then an optimal one, then
// one that finishes more of the shared instances, then one that does not crash, then one with less
// lag. The caller frees the list.
standing *rank_solvers(const puzzle *p, metric m);
// Puts standings back in that order.
void standings_sort(standing *standings, size_t count);

// Each instance's least figure among the bounded solvers that finished it, or among the optimal
// ones. The caller frees the list.
double *best_values(const puzzle *p, metric m, bool bounded);

// `solver` over `reference`, on the instances that both finished. The second has no interval.
ratio solver_ratio(const puzzle *p, size_t solver, size_t reference, metric m);
double solver_factor(const puzzle *p, size_t solver, size_t reference, metric m);

// How much a typical instance's time varies between repeats: 0.05 is 5%. NAN without repeats.
double solver_noise(const puzzle *p, size_t solver);

#endif
