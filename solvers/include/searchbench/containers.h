// The containers of the built-in solvers, in a run's counted memory.
//
// Opening one allocates nothing and cannot fail. A function that returns false or SB_ABSENT for a
// failure has met a limit: close everything and return sb_failure(). Callers allocate these
// structs, so their sizes are fixed; their private members may change with any release.
#ifndef SEARCHBENCH_CONTAINERS_H
#define SEARCHBENCH_CONTAINERS_H

#include "problem.h"

#ifdef __cplusplus
extern "C" {
#endif

#define SB_ABSENT UINT32_MAX

// Grows an array of counted memory to hold `needed` items. Small arrays double; large ones are
// remapped in small steps, which copies nothing and wastes little. NULL leaves the array as it was.
void *sb_grow(sb_run *run, void *items, size_t *capacity, size_t needed, size_t item_bytes);

static inline void *sb_reserve(sb_run *run, void *items, size_t *capacity, size_t needed,
                               size_t item_bytes) {
    return needed > *capacity || !items ? sb_grow(run, items, capacity, needed, item_bytes) : items;
}

// A set of exact keys, which numbers them from 0 in order of arrival. They lie in one array, each
// followed by words of the caller's own, and move when the store grows.
typedef struct sb_store {
    uint64_t *records;
    size_t count;
    size_t key_words;
    size_t record_words;
    size_t siblings; // Stores that share the memory limit and grow together, this one included.

    // Private.
    struct store_bucket *buckets;
    size_t bucket_count;
    uint32_t number_mask;
    unsigned block_bits;
    size_t room;
    size_t record_capacity;
    size_t index_capacity;
    size_t huge_from;
    sb_run *run;
    uint64_t reserved[3];
} sb_store;

sb_store sb_store_open(sb_run *run, size_t key_words, size_t own_words);
void sb_store_close(sb_store *store);
// Makes room for so many more keys ahead of time.
bool sb_store_reserve(sb_store *store, size_t extra);
// The key's number. It is new if `count` has risen, and its own words are then yours to fill.
uint32_t sb_store_add(sb_store *store, const uint64_t *key);
// The key's number, or SB_ABSENT.
uint32_t sb_store_find(const sb_store *store, const uint64_t *key);
// The same for keys laid end to end, whose cache misses overlap. Adding is fastest when `numbers`
// is NULL.
bool sb_store_add_all(sb_store *store, const uint64_t *keys, size_t count, uint32_t *numbers);
void sb_store_find_all(const sb_store *store, const uint64_t *keys, size_t count,
                       uint32_t *numbers);

static inline uint64_t *sb_store_key(const sb_store *store, size_t number) {
    return store->records + number * store->record_words;
}

static inline uint64_t *sb_store_own(const sb_store *store, size_t number) {
    return sb_store_key(store, number) + store->key_words;
}

static inline bool sb_ranks_before(sb_rank a, sb_rank b) {
    return a.priority < b.priority + (a.tie < b.tie);
}

// An open list: the least priority first, then the least tie, and then the newest item. Every
// priority must be below SB_NEVER. Where over a thousand ranks have only a few items each, those of
// one rank come in another order, which is the same from run to run.
typedef struct sb_queue {
    size_t count;
    sb_rank least; // Its priority is SB_NEVER while the queue is empty.

    // Private.
    struct queue_bucket *buckets;
    size_t slot_count;
    size_t spare_slots;
    struct queue_bucket *least_bucket;
    struct queue_entry *heap;
    size_t heap_count;
    struct queue_entry *dive;
    size_t dive_count;
    struct queue_chunk *chunks;
    size_t chunk_count;
    size_t chunk_capacity;
    uint32_t spare_chunk;
    unsigned slot_shift;
    sb_run *run;
    sb_rank horizon;
    struct far_items *far;
} sb_queue;

sb_queue sb_queue_open(sb_run *run);
void sb_queue_close(sb_queue *queue);
bool sb_queue_push(sb_queue *queue, sb_rank rank, uint32_t item);
// The queue must not be empty.
uint32_t sb_queue_pop(sb_queue *queue);
uint32_t sb_queue_peek(const sb_queue *queue);
// Pops up to `wanted` items whose priority is at most `most`, and returns how many.
size_t sb_queue_take(sb_queue *queue, sb_cost most, size_t wanted, uint32_t *items);
// The ranks of the items, in no order. Few of them repeat.
size_t sb_queue_rank_count(const sb_queue *queue);
sb_rank sb_queue_rank_at(const sb_queue *queue, size_t index);

// The states that a best-first search has reached, each with the cheapest way to it so far. A state
// is open from when it is added until it is expanded. One whose way gets cheaper is added again,
// and its older entry in a queue does no harm: only open states are expanded.
typedef struct sb_frontier {
    sb_store store; // It numbers the states.
    const sb_problem *problem;
    bool reopens; // At first true: a cheaper way to a state that was expanded is followed too.
    uint64_t reopened;
    sb_cost cost_limit; // A dearer way ends the run at the limit `cost`. It may be lowered.

    // Private.
    const sb_store *peers;
    uint32_t peer_count;
    uint32_t place;
    uint64_t reserved[3];
} sb_frontier;

sb_frontier sb_frontier_open(sb_run *run, const sb_problem *problem);
void sb_frontier_close(sb_frontier *frontier);
// Fills the block with the start, as if it were a child.
bool sb_frontier_start(sb_frontier *frontier, sb_block *block);
// Expands those of at most `block_parents` states that are open, and counts them. The block gets
// the children that are new or cheaper than before, with their estimates.
bool sb_frontier_expand(sb_frontier *frontier, const uint32_t *numbers, size_t count,
                        sb_block *block);
// Adds the states of the latest block, and pushes their numbers by their `ranks`. It
// leaves out those whose priority is SB_NEVER or more, and those that an earlier twin makes
// needless.
bool sb_frontier_push(sb_frontier *frontier, const sb_block *block, sb_queue *queue);
// Adds one of them, to no queue. It cannot fail, and returns its number, or SB_ABSENT for a twin.
uint32_t sb_frontier_add(sb_frontier *frontier, const sb_block *block, size_t index);
sb_cost sb_frontier_cost(const sb_frontier *frontier, uint32_t number);
bool sb_frontier_is_open(const sb_frontier *frontier, uint32_t number);
// Pops the states at the head of a queue that are no longer open. False if that leaves it empty.
bool sb_frontier_skip_closed(const sb_frontier *frontier, sb_queue *queue);

// Makes the run's solution of the way to a goal. Return the result.
sb_status sb_frontier_solution(const sb_frontier *frontier, uint32_t goal);
// The same for a state that a frontier of the backward problem has reached too.
sb_status sb_frontier_meeting(const sb_frontier *forward, uint32_t number,
                              const sb_frontier *backward, uint32_t twin);

#ifdef __cplusplus
}
#endif

#endif
