// A puzzle as a tree of nodes that update their heuristic move by move, for `idastar`. Its
// instances must be solvable unless the start is a dead end, and its moves must cost at least 1.
//
// PUZZLE_WALK_HEADER defines the following. `heuristic` is a constant wherever speed matters.
//
//   walker                                  what one run knows, read by all its threads
//   walk_node                               a state, with at least these members:
//     h          its estimate
//     depth      16 bits or more, which the search fills
//     situation  a byte that tells it from its siblings
//     g          only with PUZZLE_HAS_COSTS: the cost from the root
//   void walk_open(w, p, heuristic)
//   void walk_root(w, heuristic, key, node)
//   size_t walk_child_count(w, node)        best without the move that undoes the last
//   void walk_child(w, heuristic, node, index, child)
//   sb_move walk_last_move(w, node)
//   void walk_key(w, node, key)
//   WALK_USUAL_CHILDREN                     so many children are made without a look at the count;
//                                           one past the last must have an h of 20000 or more
//   WALK_SIFTS                              optional: uint64_t walk_sift(w, node, slack) has a bit
//                                           for each child whose f is at most `slack` higher, and
//                                           for one of the cheapest others; the rest are not made
//
// For a heuristic whose tables miss the cache, WALK_PROBED_HEURISTIC names it, and there is also:
//
//   unsigned walk_wanted_children(w, node)  a bit for each child that is not a known repeat
//   walk_probe                              a child's f in the making
//   void walk_begin_probe(w, node, index, probe)   starts the fetches
//   int walk_end_probe(probe)               the child's f
//   walk_node.parent                        a byte, which the search fills
#ifndef SB_KERNEL_WALK_H
#define SB_KERNEL_WALK_H

#include "kernel/kernel.h"

#include PUZZLE_WALK_HEADER

SB_INLINE int walk_cost(const walk_node *node) {
#ifdef PUZZLE_HAS_COSTS
    return node->g;
#else
    return node->depth;
#endif
}

#endif
