// The backward side of `bidirectional` for a puzzle with one goal state: BFS over predecessors.
// A puzzle with PUZZLE_BACKWARD_HEADER defines the same names there instead.
#ifndef SB_ALGORITHMS_BREADTH_FIRST_BACKWARD_STATES_H
#define SB_ALGORITHMS_BREADTH_FIRST_BACKWARD_STATES_H

#include "algorithms/breadth_first/bfs.h"

typedef struct backward_side {
    state_store store;
    size_t layer_start;
} backward_side;

// What growing from one backward entry costs, in forward expansions.
enum { BACKWARD_WEIGHT = 1 };

// The side must be closed even if opening it fails.
SB_OUTLINE bool backward_open_at(backward_side *back, const puzzle *p, sb_run *run,
                                 const uint64_t *target) {
    *back = (backward_side){store_open(run, keys_only(p)), 0};
    return store_put(&back->store, keys_only(p), target) != STORE_ABSENT;
}

SB_INLINE bool backward_open(backward_side *back, const puzzle *p, sb_run *run) {
    uint64_t goal[PUZZLE_MAX_WORDS];
    puzzle_goal(p, goal);
    return backward_open_at(back, p, run, goal);
}

SB_INLINE void backward_close(backward_side *back) {
    sb_store_close(&back->store);
}

SB_INLINE size_t backward_count(const backward_side *back) {
    return back->store.count;
}

// Adds the layer that is one move farther from the goal.
SB_OUTLINE bool backward_grow(backward_side *back, const puzzle *p) {
    sb_run *run = back->store.run;
    uint64_t parents[(STORE_BATCH_KEYS + PUZZLE_MAX_PREDECESSORS + 1) * PUZZLE_MAX_WORDS];
    for (size_t layer_end = back->store.count; back->layer_start < layer_end;) {
        size_t count = 0;
        while (back->layer_start < layer_end && count < STORE_BATCH_KEYS / 2) {
            if (run_claim(run, 1) == 0) {
                return false;
            }
            const uint64_t *key = store_record(&back->store, keys_only(p), back->layer_start++);
            count += puzzle_predecessors(p, key, parents + count * puzzle_words(p));
        }
        run->generated += count;
        if (!store_reserve(&back->store, keys_only(p), count)) {
            return false;
        }
        store_add_all(&back->store, keys_only(p), parents, count);
    }
    return true;
}

// The first of at most STORE_BATCH_KEYS forward states that this side has reached, or `count`.
SB_OUTLINE size_t backward_first_met(const backward_side *back, const puzzle *p,
                                     const uint64_t *keys, size_t count) {
    uint64_t hashes[STORE_BATCH_KEYS];
    store_prefetch(&back->store, keys_only(p), keys, count, hashes);
    size_t first = 0;
    while (first < count && store_find(&back->store, keys_only(p), keys + first * puzzle_words(p),
                                       hashes[first]) == STORE_ABSENT) {
        first++;
    }
    return first;
}

// The moves to the goal from a state that this side reached in its layer `depth`. The successor
// that was stored first is always one layer nearer.
SB_OUTLINE void backward_moves(const backward_side *back, const puzzle *p, const uint64_t *key,
                               int depth, sb_move *moves) {
    for (int step = 0; step < depth; step++) {
        uint64_t children[SUCCESSOR_WORDS];
        sb_move options[PUZZLE_MAX_MOVES];
        size_t count = puzzle_expand(p, key, children, options);
        uint32_t nearest = STORE_ABSENT;
        for (size_t i = 0; i < count; i++) {
            const uint64_t *child = children + i * puzzle_words(p);
            uint32_t number =
                store_find(&back->store, keys_only(p), child, key_hash(child, puzzle_words(p)));
            moves[step] = number < nearest ? options[i] : moves[step];
            nearest = number < nearest ? number : nearest;
        }
        key = store_record(&back->store, keys_only(p), nearest);
    }
}

#endif
