// The inside of an sb_queue, for the loops that inline a push.
//
// Searches have many items and few ranks. So each rank is a stack of cache-line chunks from one
// pool, where an item costs little over 4 bytes. A hash table finds a rank's bucket, and only the
// ranks in use stand in a heap. A search that dives makes one new least rank after another; those
// stand on a stack instead, which grows down from the heap's far end. If the ranks are nearly as
// many as the items, those beyond a horizon wait in far_items.h.
#ifndef SB_CONTAINERS_QUEUE_H
#define SB_CONTAINERS_QUEUE_H

#include "base/run.h"
#include "containers/far_items.h"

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

// A bucket that holds something, in the heap or the dive.
typedef struct queue_entry {
    sb_rank rank;
    queue_bucket *bucket;
} queue_entry;

// Makes spare slots, by dropping the empty buckets and if need be by growing.
bool sb_queue_rehash(sb_queue *queue);
bool sb_queue_add_chunk(sb_queue *queue);

// The rank's bucket, which it takes now if it had none. There must be a spare one.
SB_INLINE queue_bucket *queue_bucket_of(sb_queue *queue, sb_rank rank) {
    uint64_t hash =
        (uint64_t)rank.priority * 0x9E3779B97F4A7C15U + (uint64_t)rank.tie * 0xD6E8FEB86659FD93U;
    for (size_t slot = hash >> queue->slot_shift;; slot = (slot + 1) & (queue->slot_count - 1)) {
        queue_bucket *bucket = &queue->buckets[slot];
        if (!bucket->is_taken) {
            *bucket = (queue_bucket){.rank = rank, .is_taken = true};
            queue->spare_slots--;
            return bucket;
        }
        if (!SB_RARELY((bucket->rank.priority ^ rank.priority) | (bucket->rank.tie ^ rank.tie))) {
            return bucket;
        }
    }
}

// Puts an entry into the heap at `hole` or above it.
SB_INLINE void queue_sift_up(queue_entry *heap, size_t hole, queue_entry entry) {
    for (; hole > 0 && sb_ranks_before(entry.rank, heap[(hole - 1) / 2].rank);
         hole = (hole - 1) / 2) {
        heap[hole] = heap[(hole - 1) / 2];
    }
    heap[hole] = entry;
}

SB_INLINE void queue_enter(sb_queue *queue, queue_entry entry) {
    if (sb_ranks_before(entry.rank, queue->least)) {
        *--queue->dive = entry;
        queue->dive_count++;
        queue->least = entry.rank;
        queue->least_bucket = entry.bucket;
    } else {
        queue_sift_up(queue->heap, queue->heap_count++, entry);
    }
}

SB_INLINE bool queue_push_near(sb_queue *queue, sb_rank rank, uint32_t item) {
    queue_bucket *bucket = queue_bucket_of(queue, rank);
    if (bucket->vacant == 0) {
        if (queue->spare_chunk == 0 && !sb_queue_add_chunk(queue)) {
            return false;
        }
        if (bucket->top == 0) {
            queue_enter(queue, (queue_entry){rank, bucket});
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

SB_INLINE bool queue_push(sb_queue *queue, sb_rank rank, uint32_t item) {
    if (SB_RARELY(queue->spare_slots == 0) && !sb_queue_rehash(queue)) {
        return false;
    }
    if (SB_RARELY(sb_ranks_before(queue->horizon, rank))) {
        bool added = sb_far_add(queue->far, queue->run, rank, item);
        queue->count += added;
        return added;
    }
    return queue_push_near(queue, rank, item);
}

#endif
