// Breadth-first search over a store, a batch at a time.
//
// No state points to its parent. A trail notes only where each batch's children begin; expanding
// that one batch again finds the parent, for a fraction of a byte per state.
#ifndef SB_ALGORITHMS_BREADTH_FIRST_BFS_H
#define SB_ALGORITHMS_BREADTH_FIRST_BFS_H

#include "algorithms/algorithm.h"
#include "containers/store.h"
#include "kernel/dispatch.h"

// Room for one batch of children, and for a kernel to scribble on.
enum { BFS_BATCH_WORDS = (STORE_BATCH_KEYS + MOST_SUCCESSORS + 1) * SB_MAX_KEY_WORDS };

typedef struct trail_mark {
    uint32_t first_child;
    uint32_t first_parent;
    uint32_t parent_shard;
} trail_mark;

// All of a search, or one thread's share of it.
typedef struct bfs_shard {
    const sb_problem *problem;
    sb_store store;
    size_t batch; // Parents whose children fill one batch of the store.
    trail_mark *trail;
    size_t trail_length;
    size_t trail_capacity;
    size_t head; // The next state to expand.
    size_t layer_end;
} bfs_shard;

void sb_bfs_open(bfs_shard *shard, sb_run *run, const sb_problem *problem);
bool sb_bfs_start(bfs_shard *shard, const uint64_t *start);
void sb_bfs_close(bfs_shard *shard);

// Writes the children of up to `parents` states from the head. With `stop_at_goal` it ends on the
// first goal and returns true. Both counts are updated to what was done.
bool sb_bfs_expand(bfs_shard *shard, bool stop_at_goal, size_t *parents, uint64_t *children,
                   size_t *count);
bool sb_bfs_add(bfs_shard *shard, size_t parent_shard, size_t first_parent,
                const uint64_t *children, size_t count);
// Expands and stores one batch of the current layer. If `found` is given, it tells whether that
// ended on a goal, which is then the last state stored.
bool sb_bfs_advance(bfs_shard *shard, bool *found);

// Writes the moves from the start to a state of `shards[shard]` that lies `depth` moves from it.
void sb_bfs_moves(const bfs_shard *shards, size_t shard, size_t number, int depth, sb_move *moves);
// For a goal that is the shard's last state.
sb_status sb_bfs_solution(const bfs_shard *shards, size_t shard, int depth);

// backward_side.c. Its side is a bfs_shard of the problem's `backward`.
extern const backward_search sb_backward_states;

#endif
