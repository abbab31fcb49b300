// An open list: the least rank first, and within a rank the newest item.
//
// Searches have many items and few ranks. So each rank is a stack of cache-line chunks from one
// pool, where an item costs little over 4 bytes, and only the ranks in use stand in a heap. A
// search that dives makes one new least rank after another; those stand on a stack instead.
#ifndef SB_CONTAINERS_BUCKET_QUEUE_H
#define SB_CONTAINERS_BUCKET_QUEUE_H

#include "base/run.h"

enum { CHUNK_ITEMS = 15 };
#define NO_RANK UINT64_MAX

typedef struct queue_chunk {
    uint32_t items[CHUNK_ITEMS];
    uint32_t below; // The chunk under this one; chunk 0 stands for none.
} queue_chunk;

typedef struct queue_bucket {
    uint64_t rank; // NO_RANK in a slot that is not in use.
    uint32_t top;
    uint32_t vacant; // Unused items in the top chunk; 0 too for an empty stack.
} queue_bucket;

typedef struct bucket_queue {
    sb_run *run;
    size_t count;
    queue_bucket *buckets; // A hash table by rank, followed by the heap.
    size_t slot_count;     // A power of two.
    size_t spare_slots;
    // The slots of the buckets that hold something: the heap from the start, the dive from the end.
    uint32_t *heap;
    size_t heap_count;
    uint32_t *dive;
    size_t dive_count;
    uint64_t least;
    size_t least_slot;
    queue_chunk *chunks;
    size_t chunk_count;
    size_t chunk_capacity;
    uint32_t spare_chunk;
} bucket_queue;

SB_INLINE bucket_queue queue_open(sb_run *run) {
    return (bucket_queue){.run = run, .least = NO_RANK, .chunk_count = 1};
}

void sb_queue_close(bucket_queue *queue);
// Makes spare slots, by dropping the empty buckets and if need be by growing.
bool sb_queue_rehash(bucket_queue *queue);
bool sb_queue_add_chunk(bucket_queue *queue);

SB_INLINE uint64_t queue_least(const bucket_queue *queue) {
    return queue->least;
}

SB_INLINE size_t queue_rank_count(const bucket_queue *queue) {
    return queue->heap_count + queue->dive_count;
}

// The ranks that have items, in no order.
SB_INLINE uint64_t queue_rank_at(const bucket_queue *queue, size_t index) {
    bool heaped = index < queue->heap_count;
    return queue->buckets[heaped ? queue->heap[index] : queue->dive[index - queue->heap_count]]
        .rank;
}

SB_INLINE uint64_t heap_rank(const bucket_queue *queue, size_t index) {
    return queue->buckets[queue->heap[index]].rank;
}

SB_INLINE void queue_find_least(bucket_queue *queue) {
    uint64_t heaped = queue->heap_count > 0 ? heap_rank(queue, 0) : NO_RANK;
    uint64_t dived = queue->dive_count > 0 ? queue->buckets[*queue->dive].rank : NO_RANK;
    queue->least = min_size(heaped, dived);
    queue->least_slot = *(dived < heaped ? queue->dive : queue->heap);
}

// The rank's slot, which it takes now if it had none. There must be a spare one.
SB_INLINE size_t queue_slot(bucket_queue *queue, uint64_t rank) {
    size_t slot =
        (size_t)(rank * 0x9E3779B97F4A7C15U >> (63 - highest_bit(queue->slot_count)) >> 1);
    while (SB_RARELY(queue->buckets[slot].rank != rank)) {
        if (queue->buckets[slot].rank == NO_RANK) {
            queue->buckets[slot] = (queue_bucket){rank, 0, 0};
            queue->spare_slots--;
        } else {
            slot = (slot + 1) & (queue->slot_count - 1);
        }
    }
    return slot;
}

// Puts a slot into the heap at `hole` or above it.
SB_INLINE void queue_sift_up(bucket_queue *queue, size_t hole, size_t slot) {
    uint64_t rank = queue->buckets[slot].rank;
    for (; hole > 0 && rank < heap_rank(queue, (hole - 1) / 2); hole = (hole - 1) / 2) {
        queue->heap[hole] = queue->heap[(hole - 1) / 2];
    }
    queue->heap[hole] = (uint32_t)slot;
}

// The hole sinks to the bottom with no branch to mispredict, and the last slot rises from there.
SB_INLINE void heap_drop_least(bucket_queue *queue) {
    size_t last = --queue->heap_count;
    size_t hole = 0;
    for (size_t child = 1; child < last; hole = child, child = 2 * hole + 1) {
        child += heap_rank(queue, child + 1) < heap_rank(queue, child);
        queue->heap[hole] = queue->heap[child];
    }
    if (hole != last) {
        queue_sift_up(queue, hole, queue->heap[last]);
    }
}

SB_INLINE void queue_enter_bucket(bucket_queue *queue, size_t slot, uint64_t rank) {
    if (rank < queue->least) {
        *--queue->dive = (uint32_t)slot;
        queue->dive_count++;
        queue->least = rank;
        queue->least_slot = slot;
    } else {
        queue_sift_up(queue, queue->heap_count++, slot);
    }
}

SB_INLINE void queue_drop_least(bucket_queue *queue) {
    if (queue->dive_count > 0 && *queue->dive == queue->least_slot) {
        queue->dive++;
        queue->dive_count--;
    } else {
        heap_drop_least(queue);
    }
    queue_find_least(queue);
}

SB_INLINE bool queue_push(bucket_queue *queue, uint64_t rank, uint32_t item) {
    if (SB_RARELY(queue->spare_slots == 0) && !sb_queue_rehash(queue)) {
        return false;
    }
    size_t slot = queue_slot(queue, rank);
    queue_bucket *bucket = &queue->buckets[slot];
    if (bucket->vacant == 0) {
        if (queue->spare_chunk == 0 && !sb_queue_add_chunk(queue)) {
            return false;
        }
        if (bucket->top == 0) {
            queue_enter_bucket(queue, slot, rank);
        }
        uint32_t fresh = queue->spare_chunk;
        queue->spare_chunk = queue->chunks[fresh].below;
        queue->chunks[fresh].below = bucket->top;
        *bucket = (queue_bucket){rank, fresh, CHUNK_ITEMS};
    }
    queue->chunks[bucket->top].items[--bucket->vacant] = item;
    queue->count++;
    return true;
}

// The queue must not be empty.
SB_INLINE uint32_t queue_pop(bucket_queue *queue) {
    queue_bucket *bucket = &queue->buckets[queue->least_slot];
    // NOLINTNEXTLINE(clang-analyzer-core.NullDereference): a queue with items has buckets
    queue_chunk *chunk = &queue->chunks[bucket->top];
    uint32_t item = chunk->items[bucket->vacant++];
    if (bucket->vacant == CHUNK_ITEMS) {
        uint32_t emptied = bucket->top;
        bucket->top = chunk->below;
        bucket->vacant = 0;
        chunk->below = queue->spare_chunk;
        queue->spare_chunk = emptied;
        if (bucket->top == 0) {
            queue_drop_least(queue);
        }
    }
    queue->count--;
    return item;
}

#endif
