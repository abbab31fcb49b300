// The backward side of a puzzle with one goal state: BFS over predecessors.
#include "algorithms/breadth_first/bfs.h"

static bool open_side(void *side, const sb_problem *problem) {
    sb_bfs_open(side, opened_of(problem)->run, problem->backward);
    return sb_bfs_start(side, problem->backward->start);
}

static void close_side(void *side) {
    sb_bfs_close(side);
}

static size_t count_states(const void *side) {
    return ((const bfs_shard *)side)->store.count;
}

// States have far fewer predecessors than the most there can be, so batches are filled by count.
static bool grow(void *side, const sb_problem *problem) {
    bfs_shard *back = side;
    sb_run *run = back->store.run;
    uint64_t parents[BFS_BATCH_WORDS + STORE_BATCH_KEYS / 2 * SB_MAX_KEY_WORDS];
    while (back->head < back->layer_end) {
        size_t count = 0;
        while (back->head < back->layer_end && count < STORE_BATCH_KEYS / 2) {
            size_t states = run_claim(run, min_size(back->batch, back->layer_end - back->head));
            if (states == 0) {
                return false;
            }
            count +=
                back->problem->expand_keys(back->problem, sb_store_key(&back->store, back->head),
                                           states, parents + count * problem->key_words);
            back->head += states;
        }
        run->generated += count;
        if (!sb_store_add_all(&back->store, parents, count, NULL)) {
            return false;
        }
    }
    back->layer_end = back->store.count;
    return true;
}

static size_t first_met(const void *side, const sb_problem *problem, const uint64_t *keys,
                        size_t count) {
    (void)problem;
    uint32_t numbers[STORE_BATCH_KEYS];
    sb_store_find_all(&((const bfs_shard *)side)->store, keys, count, numbers);
    size_t first = 0;
    while (first < count && numbers[first] == SB_ABSENT) {
        first++;
    }
    return first;
}

// The successor that was stored first is always one layer nearer.
static void write_moves(const void *side, const sb_problem *problem, const uint64_t *key, int depth,
                        sb_move *moves) {
    const sb_store *store = &((const bfs_shard *)side)->store;
    for (int step = 0; step < depth; step++) {
        uint64_t children[MOST_SUCCESSORS * SB_MAX_KEY_WORDS];
        sb_move options[MOST_SUCCESSORS];
        sb_cost costs[MOST_SUCCESSORS];
        uint32_t numbers[MOST_SUCCESSORS];
        size_t count = problem->list_moves(problem, key, children, options, costs);
        sb_store_find_all(store, children, count, numbers);
        uint32_t nearest = SB_ABSENT;
        for (size_t i = 0; i < count; i++) {
            moves[step] = numbers[i] < nearest ? options[i] : moves[step];
            nearest = numbers[i] < nearest ? numbers[i] : nearest;
        }
        key = sb_store_key(store, nearest);
    }
}

const backward_search sb_backward_states = {sizeof(bfs_shard), 1,    open_side, close_side,
                                            count_states,      grow, first_met, write_moves};
