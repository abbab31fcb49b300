// The kernel: one puzzle's packed search operations, as inline functions.
//
// Each algorithm is compiled once for each kernel, with SB_KERNEL_HEADER naming the puzzle's
// header and SB_KERNEL a unique suffix, so its loop makes no indirect call. A kernel defines:
//
//   PUZZLE_DOMAIN                          its sb_domain
//   PUZZLE_MAX_WORDS, PUZZLE_MAX_MOVES     the widest key; the most successors of a state
//   puzzle                                 what one run knows of its instance
//   bool puzzle_accepts(instance)          whether this kernel can pack the instance
//   void puzzle_open(p, run, start)        fills p and the start's key
//   size_t puzzle_words(p)                 the width of a key, a constant if possible
//   size_t puzzle_expand(p, key, children, moves)   may scribble on PUZZLE_MAX_MOVES of each
//   bool puzzle_is_goal(p, key)
//   int puzzle_heuristic(p, heuristic, key)         admissible; SB_DEAD_END if hopeless
//   void puzzle_unpack(p, key, board)
//
// No key may have all its bits set. A kernel may offer more, each announced by a macro:
//
//   PUZZLE_MAX_PREDECESSORS  puzzle_goal(p, key) and puzzle_predecessors(p, key, parents), or
//   PUZZLE_BACKWARD_HEADER   a backward search of its own; `bidirectional` needs one of the two
//   PUZZLE_PRUNES            puzzle_expand_pruned(p, rules, key, children, steps)
//   PUZZLE_IS_ACYCLIC        no play returns to a state, so `lean` may forget; needs predecessors
//   PUZZLE_WALK_HEADER       incremental nodes for an `idastar` that needs no table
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

enum { SUCCESSOR_WORDS = PUZZLE_MAX_MOVES * PUZZLE_MAX_WORDS };

SB_OUTLINE int plugin_estimate(const puzzle *p, const sb_run *run, const uint64_t *key) {
    uint8_t board[SB_MAX_CELLS];
    puzzle_unpack(p, key, board);
    int value = run->solver->plugin_heuristic->estimate(run->instance, board, run->heuristic_data);
    return min_int(max_int(value, 0), SB_DEAD_END);
}

// The heuristic that the run asked for, wherever it comes from.
SB_INLINE int estimate(const puzzle *p, const sb_run *run, const uint64_t *key) {
    if (run->solver->heuristic >= 0) {
        return puzzle_heuristic(p, run->solver->heuristic, key);
    }
    return run->solver->plugin_heuristic != NULL ? plugin_estimate(p, run, key) : 0;
}

// The successors that the run's pruning rules leave.
SB_INLINE size_t expand_pruned(const puzzle *p, const sb_run *run, const uint64_t *key,
                               uint64_t *children, search_step *steps) {
#ifdef PUZZLE_PRUNES
    if (run->solver->pruning != 0) {
        return puzzle_expand_pruned(p, run->solver->pruning, key, children, steps);
    }
#else
    (void)run;
#endif
    sb_move moves[PUZZLE_MAX_MOVES];
    size_t count = puzzle_expand(p, key, children, moves);
    for (size_t i = 0; i < count; i++) {
        steps[i] = (search_step){1, {moves[i]}};
    }
    return count;
}

// Whether some move leads from `parent` to `child`, and if so the first.
SB_INLINE bool find_move(const puzzle *p, const uint64_t *parent, const uint64_t *child,
                         sb_move *move) {
    uint64_t children[SUCCESSOR_WORDS];
    sb_move moves[PUZZLE_MAX_MOVES];
    size_t count = puzzle_expand(p, parent, children, moves);
    size_t position = key_position(children, count, child, puzzle_words(p));
    if (position < count) {
        *move = moves[position];
    }
    return position < count;
}

typedef sb_status kernel_search(sb_run *run, const puzzle *p, const uint64_t *start);

// What every algorithm does first, so that `search` never starts on a goal.
SB_INLINE sb_status open_and_search(sb_run *run, kernel_search *search) {
    puzzle p;
    uint64_t start[PUZZLE_MAX_WORDS];
    puzzle_open(&p, run, start);
    if (!puzzle_is_goal(&p, start)) {
        return search(run, &p, start);
    }
    run->stored = 1;
    return sb_solution(run, 0) != NULL ? SB_SOLVED : SB_MEMOUT;
}

#endif
