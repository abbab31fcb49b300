// BFS over exact packed keys. It tests for the goal as it generates, and prunes nothing.
#include "algorithms/breadth_first/bfs.h"

enum { CACHED_BATCH = 16 };

void sb_bfs_open(bfs_shard *shard, sb_run *run, const sb_problem *problem) {
    *shard = (bfs_shard){problem, sb_store_open(run, problem->key_words, 0),
                         .batch = STORE_BATCH_KEYS / (unsigned)max_size(problem->most_moves, 1)};
}

bool sb_bfs_start(bfs_shard *shard, const uint64_t *start) {
    shard->layer_end = 1;
    return sb_store_add(&shard->store, start) != SB_ABSENT;
}

void sb_bfs_close(bfs_shard *shard) {
    sb_free(shard->store.run, shard->trail, shard->trail_capacity * sizeof *shard->trail);
    sb_store_close(&shard->store);
}

// The first of the shard's states from `number` on that has this child, and its move.
static size_t find_parent(const bfs_shard *shard, size_t number, const uint64_t *child,
                          sb_move *move) {
    sb_step step;
    while (!shard->problem->find_step(shard->problem, sb_store_key(&shard->store, number), child,
                                      &step)) {
        number++;
    }
    *move = step.moves[0];
    return number;
}

bool sb_bfs_expand(bfs_shard *shard, bool stop_at_goal, size_t *parents, uint64_t *children,
                   size_t *count) {
    const sb_problem *problem = shard->problem;
    size_t made =
        problem->expand_keys(problem, sb_store_key(&shard->store, shard->head), *parents, children);
    size_t goal = stop_at_goal ? problem->find_goal(problem, children, made) : made;
    if (SB_RARELY(goal < made)) {
        *parents =
            find_parent(shard, shard->head, children + goal * problem->key_words, &(sb_move){0}) +
            1 - shard->head;
    }
    shard->head += *parents;
    *count = min_size(goal + 1, made);
    return goal < made;
}

bool sb_bfs_add(bfs_shard *shard, size_t parent_shard, size_t first_parent,
                const uint64_t *children, size_t count) {
    trail_mark *trail = sb_reserve(shard->store.run, shard->trail, &shard->trail_capacity,
                                   shard->trail_length + 1, sizeof *trail);
    if (trail == NULL) {
        return false;
    }
    shard->trail = trail;
    trail[shard->trail_length++] =
        (trail_mark){(uint32_t)shard->store.count, (uint32_t)first_parent, (uint32_t)parent_shard};
    return sb_store_add_all(&shard->store, children, count, NULL);
}

bool sb_bfs_advance(bfs_shard *shard, bool *found) {
    sb_run *run = shard->store.run;
    size_t batch =
        min_size(shard->batch, shard->store.count < STORE_CACHED_STATES ? CACHED_BATCH : SIZE_MAX);
    size_t claimed = run_claim(run, min_size(batch, shard->layer_end - shard->head));
    if (claimed == 0) {
        return false;
    }
    uint64_t children[BFS_BATCH_WORDS];
    size_t first_parent = shard->head;
    size_t parents = claimed;
    size_t count = 0;
    if (sb_bfs_expand(shard, found != NULL, &parents, children, &count)) {
        *found = true;
    }
    run->expanded -= claimed - parents;
    run->generated += count;
    return sb_bfs_add(shard, 0, first_parent, children, count);
}

void sb_bfs_moves(const bfs_shard *shards, size_t shard, size_t number, int depth, sb_move *moves) {
    while (depth-- > 0) {
        const trail_mark *mark = shards[shard].trail;
        for (size_t span = shards[shard].trail_length; span > 1; span -= span / 2) {
            mark += mark[span / 2].first_child <= number ? span / 2 : 0;
        }
        const uint64_t *key = sb_store_key(&shards[shard].store, number);
        shard = mark->parent_shard;
        number = find_parent(&shards[shard], mark->first_parent, key, &moves[depth]);
    }
}

sb_status sb_bfs_solution(const bfs_shard *shards, size_t shard, int depth) {
    sb_move *moves = sb_solution(shards->store.run, depth);
    if (moves == NULL) {
        return SB_MEMOUT;
    }
    sb_bfs_moves(shards, shard, shards[shard].store.count - 1, depth, moves);
    return SB_SOLVED;
}

static sb_status search_layers(bfs_shard *bfs, sb_run *run) {
    for (int depth = 1; bfs->head < bfs->layer_end; depth++) {
        run->lower_bound = depth;
        while (bfs->head < bfs->layer_end) {
            bool found = false;
            if (!sb_bfs_advance(bfs, &found)) {
                return run->failure;
            }
            if (found) {
                return sb_bfs_solution(bfs, 0, depth);
            }
        }
        bfs->layer_end = bfs->store.count;
    }
    return SB_UNSOLVABLE;
}

static sb_status search(sb_run *run, const sb_problem *problem, const sb_context *context) {
    (void)context;
    bfs_shard bfs;
    sb_bfs_open(&bfs, run, problem);
    sb_status status = sb_bfs_start(&bfs, problem->start) ? search_layers(&bfs, run) : run->failure;
    run->stored = bfs.store.count;
    sb_bfs_close(&bfs);
    return status;
}

const sb_solver_spec sb_packed_bfs = {
    .name = "packed-bfs",
    .summary = "BFS over exact packed keys, with no pruning",
    .traits = STANDARD,
    .search = search,
};
