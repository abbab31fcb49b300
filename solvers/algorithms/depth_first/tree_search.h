// What the two descents of a tree of incremental nodes share.
#ifndef SB_ALGORITHMS_DEPTH_FIRST_TREE_SEARCH_H
#define SB_ALGORITHMS_DEPTH_FIRST_TREE_SEARCH_H

#include "algorithms/depth_first/descent.h"
#include "kernel/walk.h"

typedef struct tree_search {
    walker walker;
    walk_node root;
    const puzzle *p;
    int heuristic;
    size_t mark_bytes; // The first byte of a mark is the situation on the way to the goal.
} tree_search;

// Also keeps the least amount by which an f has passed bound + 1.
SB_INLINE bool is_within(int f, int bound, unsigned *least_excess) {
    int excess = f - 1 - bound; // Negative within the bound, so huge as unsigned.
    *least_excess = (unsigned)excess < *least_excess ? (unsigned)excess : *least_excess;
    return excess < 0;
}

SB_OUTLINE bool is_goal_node(const tree_search *t, walk_node node) {
    uint64_t key[PUZZLE_MAX_WORDS];
    walk_key(&t->walker, &node, key);
    return puzzle_is_goal(t->p, key);
}

#endif
