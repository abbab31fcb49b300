// The work of `generate`: seeded corpora.
#ifndef BENCH_TOOLS_GENERATION_H
#define BENCH_TOOLS_GENERATION_H

#include "tools/size_filter.h"

typedef struct generation {
    const sb_domain *domain;
    int *sizes; // Each gets the instances that it would get alone.
    size_t size_count;
    int pieces; // Negative leaves the choice to the puzzle.
    uint64_t count;
    uint64_t seed;
    const char *solver;
    size_filter filter; // Without its solver.
    const char *out;    // A folder for a file of each size; NULL for standard output.
} generation;

// Returns the exit status.
int generate_corpora(const generation *wanted);

#endif
