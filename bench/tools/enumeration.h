// The work of `enumerate`.
#ifndef BENCH_TOOLS_ENUMERATION_H
#define BENCH_TOOLS_ENUMERATION_H

#include "base/run_limits.h"

typedef struct enumeration {
    const char *path; // NULL means a PSVN puzzle's goals, or for another puzzle standard input.
    const sb_domain *domain;
    run_limits limits;
    int threads;      // 0 for all cores.
    const char *plot; // The folder for a plot of the layers, or NULL.
} enumeration;

// Returns the exit status.
int enumerate_states(const enumeration *wanted);

#endif
