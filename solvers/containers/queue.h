// The inside of an sb_queue, for the loops that inline a push.
//
// Searches have many items and few ranks. So each rank is a stack of cache-line chunks from one
// pool, where an item costs little over 4 bytes. A hash table finds a rank's bucket, and only the
// ranks in use stand in a heap. A search that dives makes one new least rank after another; those
// stand on a stack instead, which grows down from the heap's far end.
#ifndef SB_CONTAINERS_QUEUE_H
#define SB_CONTAINERS_QUEUE_H

#include "base/run.h"

#include <searchbench/containers.h>

enum { CHUNK_ITEMS = 15 };

typedef struct queue_chunk {
    uint32_t items[CHUNK_ITEMS];
    uint32_t below; // The chunk under this one; chunk 0 stands for none.
} queue_chunk;

typedef struct queue_bucket {
    sb_rank rank;
    uint32_t top;
    uint16_t vacant; // Unused items in the top chunk; 0 too for an empty stack.
    bool is_taken;
} queue_bucket;

// Makes spare slots, by dropping the empty buckets and if need be by growing.
bool sb_queue_rehash(sb_queue *queue);
bool sb_queue_add_chunk(sb_queue *queue);

SB_INLINE sb_rank heap_rank(const sb_queue *queue, size_t index) {
    return queue->buckets[queue->heap[index]].rank;
}

// The rank's slot, which it takes now if it had none. There must be a spare one.
SB_INLINE size_t queue_slot(sb_queue *queue, sb_rank rank) {
    uint64_t hash =
        (((uint64_t)rank.priority << 20) + ((uint64_t)rank.priority >> 44) + (uint64_t)rank.tie) *
        0x9E3779B97F4A7C15U;
    size_t slot = (size_t)((hash >> 32) * queue->slot_count >> 32);
    for (;; slot = (slot + 1) & (queue->slot_count - 1)) {
        queue_bucket *bucket = &queue->buckets[slot];
        if (!bucket->is_taken) {
            *bucket = (queue_bucket){.rank = rank, .is_taken = true};
            queue->spare_slots--;
            return slot;
        }
        if (!SB_RARELY((bucket->rank.priority ^ rank.priority) | (bucket->rank.tie ^ rank.tie))) {
            return slot;
        }
    }
}

// Puts a slot into the heap at `hole` or above it.
SB_INLINE void queue_sift_up(sb_queue *queue, size_t hole, size_t slot, sb_rank rank) {
    for (; hole > 0 && sb_ranks_before(rank, heap_rank(queue, (hole - 1) / 2));
         hole = (hole - 1) / 2) {
        queue->heap[hole] = queue->heap[(hole - 1) / 2];
    }
    queue->heap[hole] = (uint32_t)slot;
}

SB_INLINE void queue_enter_bucket(sb_queue *queue, size_t slot, sb_rank rank) {
    if (sb_ranks_before(rank, queue->least)) {
        *--queue->dive = (uint32_t)slot;
        queue->dive_count++;
        queue->least = rank;
        queue->least_slot = slot;
    } else {
        queue_sift_up(queue, queue->heap_count++, slot, rank);
    }
}

SB_INLINE bool queue_push(sb_queue *queue, sb_rank rank, uint32_t item) {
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
        bucket->top = fresh;
        bucket->vacant = CHUNK_ITEMS;
    }
    queue->chunks[bucket->top].items[--bucket->vacant] = item;
    queue->count++;
    return true;
}

#endif
