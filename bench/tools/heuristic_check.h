// The work of `check-heuristic`: comparing estimates with true distances.
#ifndef BENCH_TOOLS_HEURISTIC_CHECK_H
#define BENCH_TOOLS_HEURISTIC_CHECK_H

#include <searchbench/puzzle.h>

typedef struct heuristic_check {
    const char *path;
    const sb_domain *domain;
    const char *solver; // NULL for each heuristic of the plugins, or else each built-in one.
    uint64_t max_states;
} heuristic_check;

// Returns the exit status.
int check_heuristics(const heuristic_check *wanted);

#endif
