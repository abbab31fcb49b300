#include "containers/bucket_queue.h"

#include <string.h>

enum { FIRST_SLOTS = 128 };

// At most half the slots are in use, and the heap and the dive need no more entries than that.
static size_t table_bytes(size_t slots) {
    return slots * sizeof(queue_bucket) + slots / 2 * sizeof(uint32_t);
}

void sb_queue_close(bucket_queue *queue) {
    sb_free(queue->run, queue->buckets, table_bytes(queue->slot_count));
    sb_free(queue->run, queue->chunks, queue->chunk_capacity * sizeof *queue->chunks);
}

static void move_buckets(bucket_queue *queue, uint32_t *slots, const queue_bucket *old_buckets,
                         const uint32_t *old_slots, size_t count) {
    for (size_t i = 0; i < count; i++) {
        slots[i] = (uint32_t)queue_slot(queue, old_buckets[old_slots[i]].rank);
        queue->buckets[slots[i]] = old_buckets[old_slots[i]];
    }
}

bool sb_queue_rehash(bucket_queue *queue) {
    const bucket_queue old = *queue;
    size_t slots = max_size(old.slot_count, FIRST_SLOTS);
    slots *= queue_rank_count(&old) > slots / 8 ? 2 : 1;
    queue_bucket *buckets = sb_alloc(queue->run, table_bytes(slots));
    if (buckets == NULL) {
        return false;
    }
    memset(buckets, 0xFF, table_bytes(slots));
    queue->buckets = buckets;
    queue->slot_count = slots;
    queue->spare_slots = slots / 2;
    queue->heap = (uint32_t *)(buckets + slots);
    queue->dive = queue->heap + slots / 2 - old.dive_count;
    move_buckets(queue, queue->heap, old.buckets, old.heap, old.heap_count);
    move_buckets(queue, queue->dive, old.buckets, old.dive, old.dive_count);
    queue_find_least(queue);
    sb_free(queue->run, old.buckets, table_bytes(old.slot_count));
    return true;
}

bool sb_queue_add_chunk(bucket_queue *queue) {
    queue_chunk *chunks = run_reserve(queue->run, queue->chunks, &queue->chunk_capacity,
                                      queue->chunk_count + 1, sizeof *chunks);
    if (chunks == NULL) {
        return false;
    }
    queue->chunks = chunks;
    queue->spare_chunk = (uint32_t)queue->chunk_count++;
    chunks[queue->spare_chunk].below = 0;
    return true;
}
