// Breadth-first search by sorted, compressed layers, in memory or on disk, on a run's threads.
//
// Moves need not be reversible. layers/ has the code.
#ifndef SB_CONTAINERS_LAYERED_H
#define SB_CONTAINERS_LAYERED_H

#include "containers/census.h"

// In bytes.
typedef struct disk_traffic {
    uint64_t most_held;
    uint64_t read;
    uint64_t written;
} disk_traffic;

// Finds a shortest solution from a start that is no goal, with all the layers on disk.
sb_status sb_layered_search(sb_run *run, const sb_problem *problem, disk_traffic *traffic);

// Counts the states at each distance from the starts. False if the run has failed.
bool sb_layered_count(sb_run *run, const census_space *space, const sb_enumeration *wanted);

#endif
