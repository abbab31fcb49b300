// What a kernel with PUZZLE_HAS_RULES defines. Its moves are numbered rules, some of which are
// needless after others.
//
//   size_t puzzle_expand_after(p, keys, count, latest, children, moves)
//       The successors of up to RULE_BATCH keys, key by key and rule by rule. `latest` has the move
//       that led to each key, or is NULL. It may scribble on SPARE_MOVES more of `moves`.
//   int puzzle_rule_cost(p, rule)
//   void puzzle_estimate_all(p, heuristic, keys, count, enough, estimates)
//       An estimate that has passed its entry in `enough` need not be raised further.
#ifndef SB_KERNEL_RULES_H
#define SB_KERNEL_RULES_H

#include "base/compiler.h"

enum { RULE_BATCH = 32, SPARE_MOVES = 4 };

// A rule, and the place in its batch of the key that it is applied to.
typedef uint32_t rule_move;
#define NO_MOVE UINT32_MAX // Every rule may follow it.

SB_INLINE rule_move move_by_rule(size_t rule, size_t parent) {
    return (rule_move)(rule * RULE_BATCH + parent);
}

SB_INLINE uint32_t rule_of(rule_move move) {
    return move / RULE_BATCH;
}

SB_INLINE size_t parent_of(rule_move move) {
    return move % RULE_BATCH;
}

#endif
