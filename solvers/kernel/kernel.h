// The kernel: one puzzle's packed search operations, as inline functions on one state.
//
// blocks.c turns it into an sb_problem, and is compiled once for each kernel, with SB_KERNEL_HEADER
// naming the puzzle's header and SB_KERNEL a unique suffix. A kernel defines:
//
//   PUZZLE_DOMAIN                          its sb_domain; the kernel is offered the variants too
//   PUZZLE_MAX_WORDS, PUZZLE_MAX_MOVES     the widest key; the most successors of a state
//   puzzle                                 what one run knows of its instance
//   bool puzzle_accepts(instance)          whether this kernel can pack the instance
//   void puzzle_open(p, run, start)        fills p and the start's key; run->guide holds the
//                                          heuristic's table and parameters
//   size_t puzzle_words(p)                 the width of a key, a constant if possible
//   size_t puzzle_expand(p, key, children, moves)   may scribble on PUZZLE_MAX_MOVES of each
//   bool puzzle_is_goal(p, key)
//   int puzzle_heuristic(p, heuristic, key)         admissible; SB_NO_WAY if hopeless
//   void puzzle_unpack(p, key, board)
//
// A kernel may offer more, each announced by a macro:
//
//   PUZZLE_VARIES_IN_MOVES   puzzle_most_moves(p), this instance's stand-in for PUZZLE_MAX_MOVES
//   PUZZLE_MAX_PREDECESSORS  puzzle_goal(p, key) and puzzle_predecessors(p, key, parents), or
//   PUZZLE_BACKWARD_HEADER   a backward search of its own, as in domains/slider/backward.h;
//                            `bidirectional` needs one of the two
//   PUZZLE_MOST_PREDECESSORS(p)   this instance's stand-in for PUZZLE_MAX_PREDECESSORS
//   PUZZLE_IS_TWO_WAY        puzzle_estimate_to_start(p, heuristic, key), for the heuristics with
//                            SB_TWO_WAY, once puzzle_aim_at_start(p, heuristic, start) has
//                            prepared p; needs predecessors
//   PUZZLE_HAS_COSTS         puzzle_least_cost(p); puzzle_expand() and puzzle_predecessors() also
//                            fill a last argument `int *costs`
//   PUZZLE_HAS_FINE_COSTS    with that: costs and estimates are sb_costs, and no way is SB_NEVER
//   PUZZLE_COUNTS_MOVES      puzzle_count_moves(p, key), the distance to go; negative if unknown
//   PUZZLE_MOST_COST(p)      of one move; a small one lets searches keep smaller nodes
//   PUZZLE_PRUNES            puzzle_expand_pruned(p, rules, key, children, steps)
//   PUZZLE_MAX_STEPS         the most children of a pruned expansion, if more than it has moves;
//                            and puzzle_undoes_step(p, parent, key, child), which may say that the
//                            step from `parent` to `key` passed through `child`
//   PUZZLE_ESTIMATES_BLOCKS  puzzle_estimate_block(p, heuristic, keys, states, count), which
//                            does as an sb_problem's estimate(), or returns false. A state's
//                            `history` is then its last move plus 1, or 0
//   PUZZLE_ADJUSTS           puzzle_adjust(problem, run), to replace functions of the sb_problem
//   PUZZLE_ASTAR             names a function that stands in for `astar`; see dispatch.h
//   PUZZLE_IS_ACYCLIC        no play returns to a state, so `lean` may forget; needs predecessors
//   PUZZLE_WALK_HEADER       incremental nodes for an `idastar` that needs no table; see walk.h
//   PUZZLE_HAS_RULES         numbered rules, of which `idastar` skips some; see rules.h, or else
//   PUZZLE_HAS_HISTORIES     puzzle_follow(p, key, history, move), the history after a move, or 0
//                            if that move is needless; the history 0 starts afresh
#ifndef SB_KERNEL_KERNEL_H
#define SB_KERNEL_KERNEL_H

#include "containers/key.h"
#include "kernel/dispatch.h"

// Kernels of release 1.1 use these names. An estimate of 30,000 must not read as a dead end.
#undef SB_DEAD_END
#define SB_DEAD_END SB_NO_WAY
enum { STEP_MAX_MOVES = SB_STEP_MOVES };
typedef sb_step search_step;

#include SB_KERNEL_HEADER

#ifndef PUZZLE_VARIES_IN_MOVES
SB_INLINE size_t puzzle_most_moves(const puzzle *p) {
    (void)p;
    return PUZZLE_MAX_MOVES;
}
#endif

#ifndef PUZZLE_MOST_PREDECESSORS
#define PUZZLE_MOST_PREDECESSORS(p) PUZZLE_MAX_PREDECESSORS
#endif

#ifndef PUZZLE_MAX_STEPS
#define PUZZLE_MAX_STEPS PUZZLE_MAX_MOVES

SB_INLINE bool puzzle_undoes_step(const puzzle *p, const uint64_t *parent, const uint64_t *key,
                                  const uint64_t *child) {
    (void)key;
    return key_equal(child, parent, puzzle_words(p));
}
#endif
_Static_assert(PUZZLE_MAX_STEPS <= (int)MOST_SUCCESSORS, "a move is one byte");

// At unit cost the costs are constants, which the compiler folds away.
#ifdef PUZZLE_HAS_COSTS
enum { HAS_COSTS = true };
#define AND_COSTS(costs) , costs
#else
enum { HAS_COSTS = false };
#define AND_COSTS(costs)

SB_INLINE int puzzle_least_cost(const puzzle *p) {
    (void)p;
    return 1;
}
#endif

#ifdef PUZZLE_HAS_FINE_COSTS
typedef sb_cost puzzle_cost;
#define WIDE_ESTIMATE(estimate) (estimate)
#else
typedef int puzzle_cost;
#define WIDE_ESTIMATE(estimate) widen_estimate(estimate)
#endif

#ifndef PUZZLE_MOST_COST
#define PUZZLE_MOST_COST(p) (HAS_COSTS ? SB_MOST_COST : 1)
#endif

SB_INLINE const puzzle *puzzle_of(const sb_problem *problem) {
    return opened_of(problem)->puzzle;
}

#endif
