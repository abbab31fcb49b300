// The groups of microbenchmarks, and the instances that they share.
#ifndef BENCH_MICRO_MICRO_H
#define BENCH_MICRO_MICRO_H

#include "shim.h"

#include <searchbench/solver.h>
#include <stdlib.h>

// Of the puzzle's seeded random instances that `accepts` takes, one with at least some thousands of
// states. With NULL, any that BFS also solves quickly. It lasts until the program ends.
const sb_instance *micro_instance(const sb_domain *domain, bool (*accepts)(const sb_instance *));

static inline void require(bool condition) {
    if (!condition) {
        fputs("a benchmark ran out of memory or got a wrong result\n", stderr);
        exit(EXIT_FAILURE);
    }
}

void micro_register_kernels(void);
void micro_register_containers(void);
void micro_register_solves(void);

#endif
