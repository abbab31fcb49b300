// All the states that can be reached from some starts, in order of their least costs.
#ifndef SB_CONTAINERS_CENSUS_H
#define SB_CONTAINERS_CENSUS_H

#include "base/run.h"

#include <searchbench/enumerate.h>

// Of its problem, only the keys' width and the unpruned moves are used.
typedef struct census_space {
    const sb_problem *problem;
    bool has_costs;
    const uint64_t *starts;
    size_t start_count;
    uint64_t identity; // With the starts, it tells this space from any other, and so names a file.
} census_space;

// Gets a state, its least cost and how many states are known by now. False ends the visit.
typedef bool state_visitor(void *context, const uint64_t *key, sb_cost cost, size_t known);

// Dijkstra's algorithm. False if the run has failed, or the visitor has ended it.
bool sb_visit_by_cost(sb_run *run, const census_space *space, state_visitor *visit, void *context);

// Counts the states at each cost: by that algorithm, or at unit cost by sorted layers.
bool sb_count_states(sb_run *run, const census_space *space, const sb_enumeration *wanted);

#endif
