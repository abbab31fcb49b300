// A* with a bucket queue. States with the same f are expanded in batches, so that their look-ups
// overlap. A state is reopened if a shorter way to it turns up, so a heuristic need only be
// admissible.
//
// Every state but a goal is at least one move away, and f never passes the optimum. So a goal that
// is generated within the current f ends the search at once.
#include "algorithms/dispatch.h"
#include "containers/bucket_queue.h"
#include "containers/state_store.h"
#include "kernel/kernel.h"

#include <string.h>

enum { BATCH = STORE_BATCH_KEYS / PUZZLE_MAX_MOVES, CACHED_BATCH = 4 };

// The word after each key.
typedef struct astar_node {
    uint32_t parent;
    uint16_t g;
    uint16_t h;
} __attribute__((may_alias)) astar_node;

typedef struct astar {
    sb_run *run;
    state_store store;
    bucket_queue open;
    uint32_t goal;
} astar;

typedef struct successors {
    size_t count;
    uint64_t keys[STORE_BATCH_KEYS * PUZZLE_MAX_WORDS];
    astar_node nodes[STORE_BATCH_KEYS];
} successors;

SB_INLINE store_layout layout_of(const puzzle *p) {
    return (store_layout){puzzle_words(p), puzzle_words(p) + 1};
}

SB_INLINE uint64_t *key_of(const astar *a, const puzzle *p, size_t number) {
    return store_record(&a->store, layout_of(p), number);
}

SB_INLINE astar_node *node_of(const astar *a, const puzzle *p, size_t number) {
    return (astar_node *)(key_of(a, p, number) + puzzle_words(p));
}

SB_INLINE bool enqueue(astar *a, uint32_t number, astar_node node) {
    if (node.g + node.h <= a->open.f && node.h == 0) {
        a->goal = number;
    }
    int f = max_int(node.g + node.h, a->open.f);
    return queue_push(&a->open, f, f - node.g, number);
}

SB_INLINE void append_successors(const astar *a, const puzzle *p, uint32_t parent, int g,
                                 successors *out) {
    search_step steps[PUZZLE_MAX_MOVES];
    uint64_t *children = out->keys + out->count * puzzle_words(p);
    size_t count = expand_pruned(p, a->run, key_of(a, p, parent), children, steps);
    for (size_t i = 0; i < count; i++) {
        out->nodes[out->count++] = (astar_node){parent, (uint16_t)(g + steps[i].length), 0};
    }
}

// Expands the best states of the current f. False if the run has failed.
SB_INLINE bool expand_batch(astar *a, const puzzle *p, successors *out, bool *exhausted) {
    uint32_t numbers[BATCH];
    int h[BATCH];
    size_t wanted = a->store.count < STORE_CACHED_STATES ? CACHED_BATCH : BATCH;
    size_t taken = 0;
    for (; taken < wanted && queue_pop(&a->open, &h[taken], &numbers[taken]); taken++) {
        __builtin_prefetch(node_of(a, p, numbers[taken]));
    }
    *exhausted = taken == 0;
    out->count = 0;
    for (size_t i = 0; i < taken && a->goal == STORE_ABSENT; i++) {
        int g = a->open.f - h[i];
        if (node_of(a, p, numbers[i])->g != g) {
            continue; // It has been queued again since, with a smaller g.
        }
        if (h[i] == 0) {
            a->goal = numbers[i];
        } else if (run_claim(a->run, 1) == 0) {
            return false;
        } else {
            append_successors(a, p, numbers[i], g, out);
        }
    }
    a->run->generated += out->count;
    return true;
}

SB_INLINE bool add_successors(astar *a, const puzzle *p, successors *in) {
    size_t count = in->count;
    if (!store_reserve(&a->store, layout_of(p), count)) {
        return false;
    }
    uint64_t hashes[STORE_BATCH_KEYS];
    store_prefetch(&a->store, layout_of(p), in->keys, count, hashes);
    for (size_t i = 0; i < count && a->goal == STORE_ABSENT; i++) {
        const uint64_t *key = in->keys + i * puzzle_words(p);
        astar_node node = in->nodes[i];
        uint32_t *vacancy = NULL;
        uint32_t number = store_probe(&a->store, layout_of(p), key, hashes[i], &vacancy);
        if (vacancy != NULL) {
            int h = puzzle_is_goal(p, key) ? 0 : max_int(estimate(p, a->run, key), 1);
            if (h == SB_DEAD_END) {
                continue;
            }
            node.h = (uint16_t)h;
            number = (uint32_t)a->store.count;
            store_append(&a->store, layout_of(p), key, hashes[i], vacancy);
        } else if (node.g < node_of(a, p, number)->g) {
            node.h = node_of(a, p, number)->h;
        } else {
            continue;
        }
        *node_of(a, p, number) = node;
        if (!enqueue(a, number, node)) {
            return false;
        }
    }
    return true;
}

// The step that the pruned expansion of a state's parent takes to it.
SB_OUTLINE search_step step_into(const astar *a, const puzzle *p, size_t number) {
    uint64_t children[SUCCESSOR_WORDS];
    search_step steps[PUZZLE_MAX_MOVES];
    const uint64_t *parent = key_of(a, p, node_of(a, p, number)->parent);
    size_t count = expand_pruned(p, a->run, parent, children, steps);
    return steps[key_position(children, count, key_of(a, p, number), puzzle_words(p))];
}

static sb_status write_solution(const astar *a, const puzzle *p) {
    int length = node_of(a, p, a->goal)->g;
    sb_move *moves = sb_solution(a->run, length);
    if (moves == NULL) {
        return SB_MEMOUT;
    }
    int first = length;
    for (size_t number = a->goal; number != 0; number = node_of(a, p, number)->parent) {
        search_step step = step_into(a, p, number);
        first -= step.length;
        memcpy(moves + first, step.moves, step.length);
    }
    // Under a heuristic that overestimates, the way to an ancestor may have been shortened since.
    memmove(moves, moves + first, (size_t)(length - first));
    a->run->answer.length -= first;
    return SB_SOLVED;
}

static sb_status search_open_list(astar *a, const puzzle *p) {
    successors batch;
    while (a->goal == STORE_ABSENT) {
        if (a->open.count == 0) {
            return SB_UNSOLVABLE;
        }
        a->run->lower_bound = a->open.f;
        bool exhausted = false;
        if (a->open.f > UINT16_MAX - STEP_MAX_MOVES) {
            return SB_MEMOUT; // A node has no room for a longer way.
        }
        if (!expand_batch(a, p, &batch, &exhausted) || !add_successors(a, p, &batch)) {
            return a->run->failure;
        }
        if (exhausted) {
            sb_queue_advance(&a->open);
        }
    }
    return write_solution(a, p);
}

static sb_status search(sb_run *run, const puzzle *p, const uint64_t *start) {
    run->initial_h = estimate(p, run, start);
    run->stored = 1;
    if (run->initial_h == SB_DEAD_END) {
        return SB_UNSOLVABLE;
    }
    astar_node root = {.h = (uint16_t)max_int(run->initial_h, 1)};
    astar a = {run, store_open(run, layout_of(p)), queue_open(run, root.h), STORE_ABSENT};
    sb_status status = SB_MEMOUT;
    if (store_put(&a.store, layout_of(p), start) != STORE_ABSENT && enqueue(&a, 0, root)) {
        *node_of(&a, p, 0) = root;
        status = search_open_list(&a, p);
    }
    run->stored = a.store.count;
    sb_queue_close(&a.open);
    sb_store_close(&a.store);
    return status;
}

sb_status KERNEL_NAME(sb_astar)(sb_run *run) {
    return open_and_search(run, search);
}
