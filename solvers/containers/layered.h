// Breadth-first search by sorted, compressed layers, in memory or on disk, on a run's threads.
//
// It knows a puzzle only through calls on blocks of keys, so it is compiled once; layers/ has it.
// Moves need not be reversible.
#ifndef SB_CONTAINERS_LAYERED_H
#define SB_CONTAINERS_LAYERED_H

#include "base/run.h"

#include <searchbench/enumerate.h>

// Keys lie end to end. Several threads call these functions at once.
typedef struct layered_space {
    size_t key_words;
    size_t most_children; // Of one state.
    size_t spare_words;   // Past the room for the children, for expand() to scribble on.
    const uint64_t *starts;
    size_t start_count;
    const void *context;
    // Writes the children of `count` keys, and returns how many there are.
    size_t (*expand)(const void *context, const uint64_t *keys, size_t count, uint64_t *children);

    // For a search. The position of the first goal, or `count`; and the move to a child, if any.
    size_t (*find_goal)(const void *context, const uint64_t *keys, size_t count);
    bool (*find_move)(const void *context, const uint64_t *parent, const uint64_t *child,
                      sb_move *move);

    // For a count. With the starts, it tells this space from any other, and so names its file.
    uint64_t identity;
} layered_space;

// In bytes.
typedef struct disk_traffic {
    uint64_t most_held;
    uint64_t read;
    uint64_t written;
} disk_traffic;

// Finds a shortest solution from one start that is no goal, with all the layers on disk.
sb_status sb_layered_search(sb_run *run, const layered_space *space, disk_traffic *traffic);

// Counts the states at each distance from the starts. False if the run has failed.
bool sb_layered_count(sb_run *run, const layered_space *space, const sb_enumeration *wanted);

#endif
