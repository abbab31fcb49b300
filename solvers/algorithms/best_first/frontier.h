// The states that one side of a best-first search has reached, and its open list.
//
// A state whose way gets cheaper is queued again. Its older entry ranks no better, so it comes up
// when the state is closed, and is dropped then.
#ifndef SB_ALGORITHMS_BEST_FIRST_FRONTIER_H
#define SB_ALGORITHMS_BEST_FIRST_FRONTIER_H

#include "algorithms/parameters.h"
#include "containers/bucket_queue.h"
#include "containers/state_store.h"
#include "kernel/kernel.h"

#include <string.h>

#define NO_PARENT UINT32_MAX

#ifdef PUZZLE_IS_ACYCLIC
enum { MAY_RETURN = false };
#else
enum { MAY_RETURN = true };
#endif

// The word after each key.
typedef struct frontier_node {
    uint32_t parent;
    int32_t g_and_open; // Twice the cost of the way here, and 1 more while the state is open.
} __attribute__((may_alias)) frontier_node;

typedef struct frontier {
    state_store store;
    bucket_queue open;
    uint64_t reopened;
} frontier;

// States on their way into a frontier.
typedef struct successors {
    size_t count;
    frontier_node nodes[STORE_BATCH_KEYS];
    uint64_t keys[(STORE_BATCH_KEYS + PUZZLE_MAX_STEPS) * PUZZLE_MAX_WORDS];
} successors;

SB_INLINE store_layout noted_keys(const puzzle *p) {
    return noted_layout(puzzle_words(p));
}

SB_INLINE frontier frontier_open(sb_run *run, const puzzle *p) {
    return (frontier){store_open(run, noted_keys(p)), queue_open(run), 0};
}

// Adds its share to the run's counts.
SB_OUTLINE void frontier_close(frontier *f) {
    f->store.run->stored += f->store.count;
    f->store.run->own.counters[COUNTER_REOPENED] += f->reopened;
    sb_queue_close(&f->open);
    sb_store_close(&f->store);
}

SB_INLINE uint64_t *key_of(const frontier *f, const puzzle *p, size_t number) {
    return store_record(&f->store, noted_keys(p), number);
}

SB_INLINE frontier_node *node_of(const frontier *f, const puzzle *p, size_t number) {
    return (frontier_node *)(key_of(f, p, number) + puzzle_words(p));
}

SB_INLINE frontier_node open_node(uint32_t parent, int g) {
    return (frontier_node){parent, 2 * g + 1};
}

SB_INLINE int node_cost(frontier_node node) {
    return node.g_and_open >> 1;
}

// Batches let look-ups overlap, but stray from the best-first order. So they grow only as the
// square root of the search so far.
SB_INLINE size_t batch_size(const sb_run *run, size_t largest) {
    return min_size(1 + bit_at(highest_bit(run->expanded | 1) / 2) / 8, largest);
}

SB_INLINE size_t largest_batch(const sb_run *run, size_t children) {
    return min_size((size_t)run->own.parameters[PARAMETER_BATCH], STORE_BATCH_KEYS / children);
}

// Closes those of the states that are open, and keeps only them. Returns how many they are.
SB_INLINE size_t close_states(const frontier *f, const puzzle *p, uint32_t *numbers, size_t count) {
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        frontier_node *node = node_of(f, p, numbers[i]);
        numbers[kept] = numbers[i];
        kept += (size_t)(node->g_and_open & 1);
        node->g_and_open &= ~1;
    }
    return kept;
}

// Closes up to `wanted` of the best states whose rank is below `limit`.
SB_INLINE size_t frontier_take(frontier *f, const puzzle *p, uint64_t limit, size_t wanted,
                               uint32_t *numbers) {
    size_t count = 0;
    for (; count < wanted && queue_least(&f->open) < limit; count++) {
        numbers[count] = queue_pop(&f->open);
        __builtin_prefetch(node_of(f, p, numbers[count]));
    }
    return close_states(f, p, numbers, count);
}

// A frontier's place among those that share a search, and all their stores.
typedef struct frontier_peers {
    const state_store *stores;
    uint32_t count;
    uint32_t own;
} frontier_peers;

SB_INLINE frontier_peers no_peers(const frontier *f) {
    return (frontier_peers){&f->store, 1, 0};
}

// The key from which a state was reached, which is no use as its child. Where that cannot happen,
// the state's own key stands in.
SB_INLINE const uint64_t *way_back(const frontier *f, const puzzle *p, frontier_peers peers,
                                   uint32_t number) {
    uint32_t parent = node_of(f, p, number)->parent;
    return parent != NO_PARENT && MAY_RETURN ? store_record(&peers.stores[parent % peers.count],
                                                            noted_keys(p), parent / peers.count)
                                             : key_of(f, p, number);
}

SB_INLINE void append_child(successors *out, size_t *count, const uint64_t *key, frontier_node node,
                            bool returns, size_t words) {
    for (size_t word = 0; word < words; word++) {
        out->keys[*count * words + word] = key[word];
    }
    out->nodes[*count] = node;
    *count += !MAY_RETURN || !returns;
}

// Fills `out` with the children of states of one shard, and returns how many were generated. The
// children name their parent as a frontier_chain does.
SB_INLINE size_t list_successors(const frontier *f, const puzzle *p, const uint32_t *numbers,
                                 size_t parents, frontier_peers peers, successors *out) {
    size_t words = puzzle_words(p);
    size_t generated = 0;
    size_t kept = 0;
    for (const uint32_t *number = numbers; number < numbers + parents; number++) {
        __builtin_prefetch(way_back(f, p, peers, *number));
    }
    for (const uint32_t *number = numbers; number < numbers + parents; number++) {
        search_step steps[PUZZLE_MAX_STEPS];
        int costs[PUZZLE_MAX_STEPS];
        uint64_t *children = out->keys + kept * words;
        size_t count =
            expand_pruned(p, f->store.run, key_of(f, p, *number), children, steps, costs);
        const uint64_t *back = way_back(f, p, peers, *number);
        uint32_t name = *number * peers.count + peers.own;
        int g = node_cost(*node_of(f, p, *number));
        for (size_t i = 0; i < count; i++) {
            const uint64_t *child = children + i * words;
            append_child(out, &kept, child, open_node(name, g + costs[i]),
                         puzzle_undoes_step(p, back, key_of(f, p, *number), child), words);
        }
        generated += count;
    }
    out->count = kept;
    return generated;
}

// Where a key is in a frontier, or where it would go.
typedef struct frontier_place {
    uint32_t number;
    uint32_t *vacancy; // NULL if it is there.
} frontier_place;

// Whether the key is new, or `node` a cheaper way to it that is worth following.
SB_INLINE bool frontier_improves(const frontier *f, const puzzle *p, const uint64_t *key,
                                 uint64_t hash, frontier_node node, bool reopen,
                                 frontier_place *place) {
    place->vacancy = NULL;
    place->number = store_probe(&f->store, noted_keys(p), key, hash, &place->vacancy);
    if (place->vacancy != NULL) {
        return true;
    }
    frontier_node old = *node_of(f, p, place->number);
    return node_cost(node) < node_cost(old) && (reopen || (old.g_and_open & 1) != 0);
}

// Returns the state's number. Room must have been reserved in the store.
SB_INLINE uint32_t frontier_record(frontier *f, const puzzle *p, const uint64_t *key, uint64_t hash,
                                   frontier_node node, frontier_place place) {
    if (place.vacancy != NULL) {
        place.number = (uint32_t)f->store.count;
        store_append(&f->store, noted_keys(p), key, hash, place.vacancy);
    } else {
        f->reopened += (node_of(f, p, place.number)->g_and_open & 1) == 0;
    }
    *node_of(f, p, place.number) = node;
    return place.number;
}

SB_INLINE void begin_with(successors *root, const puzzle *p, const uint64_t *key) {
    root->count = 1;
    root->nodes[0] = open_node(NO_PARENT, 0);
    key_copy(root->keys, key, puzzle_words(p));
}

// The cheapest step from one state to the next.
SB_OUTLINE search_step step_between(const puzzle *p, const sb_run *run, const uint64_t *from,
                                    const uint64_t *to) {
    search_step cheapest = {.length = 1};
#ifndef PUZZLE_HAS_COSTS
    if (find_move(p, from, to, cheapest.moves)) {
        return cheapest;
    }
#endif
    uint64_t children[STEP_WORDS];
    search_step steps[PUZZLE_MAX_STEPS];
    int costs[PUZZLE_MAX_STEPS];
    size_t count = expand_pruned(p, run, from, children, steps, costs);
    int least = SB_NO_WAY;
    for (size_t i = 0; i < count; i++) {
        if (costs[i] < least && key_equal(children + i * puzzle_words(p), to, puzzle_words(p))) {
            least = costs[i];
            cheapest = steps[i];
        }
    }
    return cheapest;
}

// Frontiers that share a search name a state as number * count + the place of its frontier.
typedef struct frontier_chain {
    const frontier *const *shards;
    uint32_t count;
    uint32_t name;
} frontier_chain;

SB_INLINE const uint64_t *chain_key(frontier_chain at, const puzzle *p) {
    return key_of(at.shards[at.name % at.count], p, at.name / at.count);
}

SB_INLINE frontier_node chain_node(frontier_chain at, const puzzle *p) {
    return *(const frontier_node *)(chain_key(at, p) + puzzle_words(p));
}

// Moves on to the parent; false at the root.
SB_INLINE bool chain_rise(frontier_chain *at, const puzzle *p) {
    at->name = chain_node(*at, p).parent;
    return at->name != NO_PARENT;
}

// At least as many as there are moves between the state and its root.
SB_OUTLINE int chain_room(frontier_chain at, const puzzle *p) {
    if (!HAS_COSTS) {
        return node_cost(chain_node(at, p));
    }
    int length = 0;
    while (chain_rise(&at, p)) {
        length++;
    }
    return length;
}

// Writes the moves from the root to a state, and returns how many. They can be fewer than `room`,
// since the way to an ancestor may have been shortened.
SB_OUTLINE int chain_moves(frontier_chain at, const puzzle *p, int room, sb_move *moves) {
    int first = room;
    for (const uint64_t *to = chain_key(at, p); chain_rise(&at, p); to = chain_key(at, p)) {
        search_step step = step_between(p, at.shards[0]->store.run, chain_key(at, p), to);
        first -= step.length;
        memcpy(moves + first, step.moves, step.length);
    }
    memmove(moves, moves + first, (size_t)(room - first));
    return room - first;
}

#endif
