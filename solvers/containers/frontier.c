// A block is sifted before it is estimated, so that no estimate is spent on a known state, and is
// added only after that, so that no memory is spent on a state that the algorithm drops.
#include "containers/frontier.h"

#include "containers/queue.h"
#include "containers/store.h"

#define NO_PARENT UINT32_MAX

// The word after each key. A second word has the cost, where that can be too large for this one.
typedef struct frontier_node {
    uint32_t parent;
    uint32_t cost_and_open; // Twice the cost of the way here, and 1 more while the state is open.
} __attribute__((may_alias)) frontier_node;

SB_INLINE bool is_wide(const sb_store *store, size_t words) {
    return store->record_words > words + 1;
}

SB_INLINE frontier_node *node_of(const sb_store *store, size_t number, size_t words) {
    return (frontier_node *)(sb_store_key(store, number) + words);
}

SB_INLINE sb_cost cost_of(const sb_store *store, const frontier_node *node, size_t words) {
    return is_wide(store, words) ? *(const sb_cost *)(node + 1) : node->cost_and_open >> 1;
}

// Where a parent's name leads.
SB_INLINE const uint64_t *named_key(const sb_frontier *f, uint32_t name) {
    return f->peers != NULL ? sb_store_key(&f->peers[name % f->peer_count], name / f->peer_count)
                            : sb_store_key(&f->store, name);
}

sb_frontier sb_frontier_open(sb_run *run, const sb_problem *problem) {
    size_t node_words = has_wide_costs(problem) ? 2 : 1;
    return (sb_frontier){.store = sb_store_open(run, problem->key_words, node_words),
                         .problem = problem,
                         .reopens = true,
                         .cost_limit = cost_limit_of(problem),
                         .peer_count = 1};
}

void sb_frontier_close(sb_frontier *frontier) {
    sb_store_close(&frontier->store);
}

sb_cost sb_frontier_cost(const sb_frontier *frontier, uint32_t number) {
    const sb_store *store = &frontier->store;
    return cost_of(store, node_of(store, number, store->key_words), store->key_words);
}

bool sb_frontier_is_open(const sb_frontier *frontier, uint32_t number) {
    return node_of(&frontier->store, number, frontier->store.key_words)->cost_and_open & 1;
}

bool sb_frontier_skip_closed(const sb_frontier *frontier, sb_queue *queue) {
    while (queue->count > 0 && !sb_frontier_is_open(frontier, sb_queue_peek(queue))) {
        sb_queue_pop(queue);
    }
    return queue->count > 0;
}

SB_INLINE size_t close_states(const sb_frontier *f, const uint32_t *numbers, size_t count,
                              sb_parent *restrict parents) {
    const sb_store *store = &f->store;
    size_t words = store->key_words;
    bool may_return = !f->problem->is_acyclic;
    size_t kept = 0;
    for (size_t i = 1; i < count; i++) {
        __builtin_prefetch(node_of(store, numbers[i], words));
    }
    for (size_t i = 0; i < count; i++) {
        frontier_node *node = node_of(store, numbers[i], words);
        if (SB_RARELY((node->cost_and_open & 1) == 0)) {
            continue;
        }
        node->cost_and_open--;
        const uint64_t *back =
            may_return && node->parent != NO_PARENT ? named_key(f, node->parent) : NULL;
        if (may_return) {
            __builtin_prefetch(back);
        }
        parents[kept++] =
            (sb_parent){sb_store_key(store, numbers[i]), back, cost_of(store, node, words),
                        .name = numbers[i] * f->peer_count + f->place};
    }
    return kept;
}

size_t sb_frontier_close_states(const sb_frontier *frontier, const uint32_t *numbers, size_t count,
                                sb_parent *parents) {
    return close_states(frontier, numbers, count, parents);
}

SB_INLINE bool improves(const sb_store *store, uint32_t number, sb_cost cost, bool reopens,
                        size_t words) {
    const frontier_node *old = node_of(store, number, words);
    return (cost < cost_of(store, old, words)) & (reopens | (old->cost_and_open & 1));
}

// Returns the dearest cost that is left.
SB_INLINE sb_cost keep_improvements(const sb_frontier *f, sb_block *restrict block, size_t words) {
    const sb_store store = f->store;
    const size_t count = block->count;
    const bool is_large = store.count >= STORE_CACHED_STATES;
    for (size_t i = 0; is_large && i < count; i += STORE_BATCH_KEYS) {
        store_prefetch(&store, block->keys + i * words, min_size(STORE_BATCH_KEYS, count - i),
                       block->hashes + i, words);
    }
    size_t kept = 0;
    sb_cost dearest = 0;
    for (size_t i = 0; i < count; i++) {
        const uint64_t *key = block->keys + i * words;
        uint64_t hash = is_large ? block->hashes[i] : key_hash(key, words);
        uint32_t *vacancy = NULL;
        uint32_t number = store_probe(&store, key, hash, &vacancy, words);
        sb_cost cost = block->states[i].cost;
        if (vacancy != NULL || improves(&store, number, cost, f->reopens, words)) {
            dearest = max_cost(dearest, cost);
            block->vacancies[kept] = vacancy;
            block->hashes[kept] = hash;
            block->states[kept].cost = cost;
            block->states[kept].parent = block->states[i].parent;
            block->states[kept].history = block->states[i].history;
            key_copy(block->keys + kept++ * words, key, words);
        }
    }
    block->count = kept;
    return dearest;
}

bool sb_frontier_sift(sb_frontier *frontier, sb_block *block) {
    sb_store *store = &frontier->store;
    if (!store_reserve(store, block->count)) {
        return false;
    }
    if (BY_WIDTH(store->key_words, keep_improvements, frontier, block) > frontier->cost_limit) {
        return sb_run_overflow(store->run, frontier->cost_limit);
    }
    const sb_problem *problem = frontier->problem;
    problem->estimate(problem, block->keys, block->states, block->count, SB_NEVER);
    return true;
}

bool sb_frontier_start(sb_frontier *frontier, sb_block *block) {
    block->count = 1;
    block->states[0] = (sb_state){.parent = NO_PARENT};
    key_copy(block->keys, frontier->problem->start, frontier->store.key_words);
    return sb_frontier_sift(frontier, block);
}

bool sb_frontier_expand(sb_frontier *frontier, const uint32_t *numbers, size_t count,
                        sb_block *block) {
    sb_run *run = frontier->store.run;
    sb_parent parents[SB_BLOCK_PARENTS];
    count = close_states(frontier, numbers, count, parents);
    size_t granted = run_claim(run, count);
    if (SB_RARELY(granted < count)) {
        run->failure = granted > 0 ? SB_TIMEOUT : run->failure;
        return false;
    }
    run->generated += frontier->problem->expand(frontier->problem, parents, count, block);
    return sb_frontier_sift(frontier, block);
}

// The states that were added since the sifting may have taken this one's slot, or have its key.
SB_INLINE uint32_t add(sb_frontier *f, sb_store *store, const sb_block *block, size_t index,
                       size_t words) {
    const sb_state *state = &block->states[index];
    const uint64_t *key = block->keys + index * words;
    uint32_t *vacancy = block->vacancies[index];
    uint64_t hash = block->hashes[index];
    sb_cost cost = state->cost;
    frontier_node node = {state->parent, (uint32_t)cost * 2 + 1};
    uint32_t number = SB_ABSENT;
    if (SB_RARELY(vacancy == NULL || *vacancy != 0)) {
        number = store_probe(store, key, hash, &vacancy, words);
    }
    if (number == SB_ABSENT) {
        number = store_append(store, key, hash, vacancy, words);
    } else if (improves(store, number, cost, f->reopens, words)) {
        f->reopened += (node_of(store, number, words)->cost_and_open & 1) == 0;
    } else {
        return SB_ABSENT;
    }
    *node_of(store, number, words) = node;
    if (is_wide(store, words)) {
        *(sb_cost *)(node_of(store, number, words) + 1) = cost;
    }
    return number;
}

uint32_t sb_frontier_add(sb_frontier *frontier, const sb_block *block, size_t index) {
    return add(frontier, &frontier->store, block, index, frontier->store.key_words);
}

SB_INLINE bool push_all(sb_frontier *f, const sb_block *restrict block, sb_queue *restrict queue,
                        size_t words) {
    sb_store store = f->store;
    bool going = true;
    for (size_t i = 0, count = block->count; going && i < count; i++) {
        sb_rank rank = block->ranks[i];
        uint32_t number = rank.priority < SB_NEVER ? add(f, &store, block, i, words) : SB_ABSENT;
        going = number == SB_ABSENT || queue_push(queue, rank, number);
    }
    f->store.count = store.count;
    return going;
}

bool sb_frontier_push(sb_frontier *frontier, const sb_block *block, sb_queue *queue) {
    return BY_WIDTH(frontier->store.key_words, push_all, frontier, block, queue);
}

// Lists the keys from a state back to its root, `stride` apart, and returns how many they are.
static size_t list_way(const sb_frontier *f, uint32_t name, const uint64_t **keys,
                       ptrdiff_t stride) {
    size_t count = 0;
    for (; name != NO_PARENT; count++) {
        const uint64_t *key = named_key(f, name);
        if (keys != NULL) {
            keys[(ptrdiff_t)count * stride] = key;
        }
        name = ((const frontier_node *)(key + f->store.key_words))->parent;
    }
    return count;
}

sb_status sb_frontier_meeting(const sb_frontier *forward, uint32_t number,
                              const sb_frontier *backward, uint32_t twin) {
    sb_run *run = forward->store.run;
    uint32_t name = number * forward->peer_count + forward->place;
    size_t before = list_way(forward, name, NULL, 0) - 1;
    size_t count = before + max_size(list_way(backward, twin, NULL, 0), 1);
    const uint64_t **keys = sb_alloc(run, count * sizeof *keys);
    if (keys == NULL) {
        return SB_MEMOUT;
    }
    list_way(forward, name, keys + before, -1);
    list_way(backward, twin, keys + before, 1);
    sb_status status = sb_solution_through(run, forward->problem, keys, count);
    sb_free(run, keys, count * sizeof *keys);
    return status;
}

sb_status sb_frontier_solution(const sb_frontier *frontier, uint32_t goal) {
    return sb_frontier_meeting(frontier, goal, frontier, NO_PARENT);
}
