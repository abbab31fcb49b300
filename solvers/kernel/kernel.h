// The kernel: one puzzle's packed search operations, as inline functions.
//
// Each algorithm is compiled once for each kernel, with SB_KERNEL_HEADER naming the puzzle's
// header and SB_KERNEL a unique suffix, so its loop makes no indirect call. A kernel defines:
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
//   int puzzle_heuristic(p, heuristic, key)         admissible; SB_DEAD_END if hopeless
//   void puzzle_unpack(p, key, board)
//
// No key may have all its bits set. A kernel may offer more, each announced by a macro:
//
//   PUZZLE_VARIES_IN_MOVES   puzzle_most_moves(p), this instance's stand-in for PUZZLE_MAX_MOVES
//   PUZZLE_MAX_PREDECESSORS  puzzle_goal(p, key) and puzzle_predecessors(p, key, parents), or
//   PUZZLE_BACKWARD_HEADER   a backward search of its own; `bidirectional` needs one of the two
//   PUZZLE_IS_TWO_WAY        puzzle_estimate_to_start(p, heuristic, key), for the heuristics with
//                            SB_TWO_WAY, once puzzle_aim_at_start(p, heuristic, start) has
//                            prepared p; needs predecessors
//   PUZZLE_HAS_COSTS         puzzle_least_cost(p); puzzle_expand() and puzzle_predecessors() also
//                            fill a last argument `int *costs`; a hopeless state is SB_NO_WAY
//   PUZZLE_PRUNES            puzzle_expand_pruned(p, rules, key, children, steps)
//   PUZZLE_MAX_STEPS         the most children of a pruned expansion, if more than it has moves;
//                            and puzzle_undoes_step(p, parent, key, child), which may say that the
//                            step from `parent` to `key` passed through `child`
//   PUZZLE_IS_ACYCLIC        no play returns to a state, so `lean` may forget; needs predecessors
//   PUZZLE_WALK_HEADER       incremental nodes for an `idastar` that needs no table; see walk.h
//   PUZZLE_HAS_RULES         numbered rules, of which `idastar` skips some; see rules.h
#ifndef SB_KERNEL_KERNEL_H
#define SB_KERNEL_KERNEL_H

#include "base/run.h"
#include "containers/key.h"
#include "kernel/guidance.h"

// What a pruned expansion plays to reach a child: usually one move.
enum { STEP_MAX_MOVES = 7 };
typedef struct search_step {
    uint8_t length;
    sb_move moves[STEP_MAX_MOVES];
} search_step;

#include SB_KERNEL_HEADER

#ifndef PUZZLE_VARIES_IN_MOVES
SB_INLINE size_t puzzle_most_moves(const puzzle *p) {
    (void)p;
    return PUZZLE_MAX_MOVES;
}
#endif

#ifndef PUZZLE_MAX_STEPS
#define PUZZLE_MAX_STEPS PUZZLE_MAX_MOVES

SB_INLINE bool puzzle_undoes_step(const puzzle *p, const uint64_t *parent, const uint64_t *key,
                                  const uint64_t *child) {
    (void)key;
    return key_equal(child, parent, puzzle_words(p));
}
#endif

SB_INLINE size_t most_steps(const puzzle *p, const sb_run *run) {
    return run->pruning != 0 ? PUZZLE_MAX_STEPS : puzzle_most_moves(p);
}

enum {
    SUCCESSOR_WORDS = PUZZLE_MAX_MOVES * PUZZLE_MAX_WORDS,
    STEP_WORDS = PUZZLE_MAX_STEPS * PUZZLE_MAX_WORDS,
};
_Static_assert(PUZZLE_MAX_STEPS <= (int)MOST_SUCCESSORS,
               "a batch must hold one state's successors");

#include "kernel/costs.h"

SB_OUTLINE int plugin_estimate(const puzzle *p, const sb_run *run, bool to_start,
                               const uint64_t *key) {
    uint8_t board[SB_MAX_CELLS];
    puzzle_unpack(p, key, board);
    const sb_heuristic_spec *plugin = run->plugin_heuristic;
    int value = (to_start ? plugin->estimate_to_start : plugin->estimate)(run->instance, board,
                                                                          &run->guide);
    return min_int(max_int(value, 0), DEAD_END);
}

// The heuristic that the run asked for, wherever it comes from.
SB_INLINE int estimate(const puzzle *p, const sb_run *run, const uint64_t *key) {
    if (run->heuristic >= 0) {
        return puzzle_heuristic(p, run->heuristic, key);
    }
    return run->plugin_heuristic != NULL ? plugin_estimate(p, run, false, key) : 0;
}

#ifdef PUZZLE_IS_TWO_WAY
SB_INLINE int estimate_to_start(const puzzle *p, const sb_run *run, const uint64_t *key) {
    if (run->heuristic >= 0) {
        return puzzle_estimate_to_start(p, run->heuristic, key);
    }
    return run->plugin_heuristic != NULL ? plugin_estimate(p, run, true, key) : 0;
}
#endif

// Records the estimate at the start; false if that is a dead end.
SB_INLINE bool estimate_start(const puzzle *p, sb_run *run, const uint64_t *start) {
    int h = estimate(p, run, start);
    run->initial_h = h != DEAD_END ? h : SB_UNKNOWN;
    run->stored = 1;
    return h != DEAD_END;
}

SB_INLINE void open_puzzle(puzzle *p, const sb_run *run, uint64_t *start) {
    puzzle_open(p, run, start);
#ifdef PUZZLE_IS_TWO_WAY
    if (run->two_way && run->heuristic >= 0) {
        puzzle_aim_at_start(p, run->heuristic, start);
    }
#endif
}

typedef sb_status kernel_search(sb_run *run, const puzzle *p, const uint64_t *start);

// What every algorithm does first, so that `search` never starts on a goal.
SB_INLINE sb_status open_and_search(sb_run *run, kernel_search *search) {
    puzzle p;
    uint64_t start[PUZZLE_MAX_WORDS];
    open_puzzle(&p, run, start);
    if (!puzzle_is_goal(&p, start)) {
        return search(run, &p, start);
    }
    run->stored = 1;
    return sb_solution(run, 0) != NULL ? SB_SOLVED : SB_MEMOUT;
}

#endif
