// Breadth-first search over a state store, a batch at a time.
//
// No state points to its parent. A trail notes only where each batch's children begin; expanding
// that one batch again finds the parent, for a fraction of a byte per state.
#ifndef SB_ALGORITHMS_BREADTH_FIRST_BFS_H
#define SB_ALGORITHMS_BREADTH_FIRST_BFS_H

#include "containers/state_store.h"
#include "kernel/kernel.h"

enum { BFS_CACHED_BATCH = 16 };

typedef struct trail_mark {
    uint32_t first_child;
    uint32_t first_parent;
    uint32_t parent_shard;
} trail_mark;

// All of a search, or one thread's share of it.
typedef struct bfs_shard {
    state_store store;
    trail_mark *trail;
    size_t trail_length;
    size_t trail_capacity;
    size_t head; // The next state to expand.
    size_t layer_end;
} bfs_shard;

SB_INLINE store_layout keys_only(const puzzle *p) {
    return (store_layout){puzzle_words(p), puzzle_words(p)};
}

// Parents whose children fill one batch of the store.
SB_INLINE size_t bfs_batch(const puzzle *p) {
    return STORE_BATCH_KEYS / puzzle_most_moves(p);
}

SB_INLINE const uint64_t *bfs_key(const bfs_shard *shard, const puzzle *p, size_t number) {
    return store_record(&shard->store, keys_only(p), number);
}

SB_OUTLINE bool bfs_start(bfs_shard *shard, const puzzle *p, const uint64_t *start) {
    shard->layer_end = 1;
    return store_put(&shard->store, keys_only(p), start) != STORE_ABSENT;
}

SB_INLINE void bfs_close(bfs_shard *shard) {
    sb_free(shard->store.run, shard->trail, shard->trail_capacity * sizeof *shard->trail);
    sb_store_close(&shard->store);
}

SB_INLINE bool bfs_reserve_trail(bfs_shard *shard, size_t marks) {
    trail_mark *trail = run_reserve(shard->store.run, shard->trail, &shard->trail_capacity,
                                    shard->trail_length + marks, sizeof *trail);
    shard->trail = trail != NULL ? trail : shard->trail;
    return trail != NULL;
}

// Appends the successors of up to `parents` states from the head to `children`. With `stop_at_goal`
// it ends on the first goal and returns true. Both counts are updated to what was done.
SB_INLINE bool bfs_expand(bfs_shard *shard, const puzzle *p, bool stop_at_goal, size_t *parents,
                          uint64_t *children, size_t *count) {
    size_t words = puzzle_words(p);
    const uint64_t *key = bfs_key(shard, p, shard->head);
    size_t made = 0;
    for (size_t i = 0; i < *parents; i++) {
        sb_move moves[PUZZLE_MAX_MOVES];
        made += puzzle_expand(p, key + i * words, children + made * words, moves);
    }
    // Goals are rare, so this loop has no early exit to mispredict.
    size_t goals = 0;
    for (size_t i = 0; stop_at_goal && i < made; i++) {
        goals += puzzle_is_goal(p, children + i * words);
    }
    if (SB_RARELY(goals != 0)) {
        for (made = 1; !puzzle_is_goal(p, children + (made - 1) * words);) {
            made++;
        }
        sb_move move = 0;
        for (*parents = 1; !find_move(p, key, children + (made - 1) * words, &move); key += words) {
            ++*parents;
        }
    }
    shard->head += *parents;
    *count = made;
    return goals != 0;
}

// Room must have been reserved in the store and the trail.
SB_INLINE void bfs_add(bfs_shard *shard, const puzzle *p, size_t parent_shard, size_t first_parent,
                       const uint64_t *children, size_t count) {
    shard->trail[shard->trail_length++] =
        (trail_mark){(uint32_t)shard->store.count, (uint32_t)first_parent, (uint32_t)parent_shard};
    store_add_all(&shard->store, keys_only(p), children, count);
}

// Expands and stores one batch of the current layer. `found` tells whether it ended on a goal,
// which is then the last state stored.
SB_INLINE bool bfs_advance(bfs_shard *shard, const puzzle *p, bool stop_at_goal, bool *found) {
    sb_run *run = shard->store.run;
    size_t batch = min_size(bfs_batch(p),
                            shard->store.count < STORE_CACHED_STATES ? BFS_CACHED_BATCH : SIZE_MAX);
    size_t claimed = run_claim(run, min_size(batch, shard->layer_end - shard->head));
    if (claimed == 0) {
        return false;
    }
    uint64_t children[(STORE_BATCH_KEYS + PUZZLE_MAX_MOVES) * PUZZLE_MAX_WORDS];
    size_t first_parent = shard->head;
    size_t parents = claimed;
    size_t count = 0;
    *found = bfs_expand(shard, p, stop_at_goal, &parents, children, &count);
    run->expanded -= claimed - parents;
    run->generated += count;
    if (!store_reserve(&shard->store, keys_only(p), count) || !bfs_reserve_trail(shard, 1)) {
        return false;
    }
    bfs_add(shard, p, 0, first_parent, children, count);
    return true;
}

// Writes the moves from the start to a state of `shards[shard]` that lies `depth` moves from it.
SB_OUTLINE void bfs_moves(const bfs_shard *shards, const puzzle *p, size_t shard, size_t number,
                          int depth, sb_move *moves) {
    while (depth-- > 0) {
        const trail_mark *mark = shards[shard].trail;
        for (size_t span = shards[shard].trail_length; span > 1; span -= span / 2) {
            mark += mark[span / 2].first_child <= number ? span / 2 : 0;
        }
        const uint64_t *key = bfs_key(&shards[shard], p, number);
        shard = mark->parent_shard;
        number = mark->first_parent;
        while (!find_move(p, bfs_key(&shards[shard], p, number), key, &moves[depth])) {
            number++;
        }
    }
}

SB_INLINE sb_status bfs_solution(const bfs_shard *shards, const puzzle *p, size_t shard,
                                 size_t goal, int depth) {
    sb_move *moves = sb_solution(shards->store.run, depth);
    if (moves == NULL) {
        return SB_MEMOUT;
    }
    bfs_moves(shards, p, shard, goal, depth, moves);
    return SB_SOLVED;
}

#endif
