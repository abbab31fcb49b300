#include "containers/queue.h"

enum { FIRST_SLOTS = 128 };

static const sb_rank no_rank = {SB_NEVER, 0};

// At most half the slots are in use, and the heap and the dive need no more entries than that.
static size_t table_bytes(size_t slots) {
    return slots * sizeof(queue_bucket) + slots / 2 * sizeof(uint32_t);
}

sb_queue sb_queue_open(sb_run *run) {
    return (sb_queue){.least = no_rank, .chunk_count = 1, .run = run};
}

void sb_queue_close(sb_queue *queue) {
    sb_free(queue->run, queue->buckets, table_bytes(queue->slot_count));
    sb_free(queue->run, queue->chunks, queue->chunk_capacity * sizeof *queue->chunks);
    queue->buckets = NULL;
    queue->chunks = NULL;
}

size_t sb_queue_rank_count(const sb_queue *queue) {
    return queue->heap_count + queue->dive_count;
}

sb_rank sb_queue_rank_at(const sb_queue *queue, size_t index) {
    bool heaped = index < queue->heap_count;
    return queue->buckets[heaped ? queue->heap[index] : queue->dive[index - queue->heap_count]]
        .rank;
}

SB_INLINE void find_least(sb_queue *queue) {
    sb_rank heaped = queue->heap_count > 0 ? heap_rank(queue, 0) : no_rank;
    sb_rank dived = queue->dive_count > 0 ? queue->buckets[*queue->dive].rank : no_rank;
    bool is_dived = sb_ranks_before(dived, heaped);
    queue->least = is_dived ? dived : heaped;
    queue->least_slot = *(is_dived ? queue->dive : queue->heap);
}

static void move_buckets(sb_queue *queue, uint32_t *slots, const queue_bucket *old_buckets,
                         const uint32_t *old_slots, size_t count) {
    for (size_t i = 0; i < count; i++) {
        slots[i] = (uint32_t)queue_slot(queue, old_buckets[old_slots[i]].rank);
        queue->buckets[slots[i]] = old_buckets[old_slots[i]];
    }
}

bool sb_queue_rehash(sb_queue *queue) {
    const sb_queue old = *queue;
    size_t slots = max_size(old.slot_count, FIRST_SLOTS);
    slots *= sb_queue_rank_count(&old) > slots / 8 ? 2 : 1;
    queue_bucket *buckets = sb_alloc_zeroed(queue->run, table_bytes(slots));
    if (buckets == NULL) {
        return false;
    }
    queue->buckets = buckets;
    queue->slot_count = slots;
    queue->spare_slots = slots / 2;
    queue->heap = (uint32_t *)(buckets + slots);
    queue->dive = queue->heap + slots / 2 - old.dive_count;
    move_buckets(queue, queue->heap, old.buckets, old.heap, old.heap_count);
    move_buckets(queue, queue->dive, old.buckets, old.dive, old.dive_count);
    find_least(queue);
    sb_free(queue->run, old.buckets, table_bytes(old.slot_count));
    return true;
}

bool sb_queue_add_chunk(sb_queue *queue) {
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

bool sb_queue_push(sb_queue *queue, sb_rank rank, uint32_t item) {
    return queue_push(queue, rank, item);
}

// The hole sinks to the bottom with no branch to mispredict, and the last slot rises from there.
SB_INLINE void heap_drop_least(sb_queue *queue) {
    size_t last = --queue->heap_count;
    size_t hole = 0;
    for (size_t child = 1; child < last; hole = child, child = 2 * hole + 1) {
        child += sb_ranks_before(heap_rank(queue, child + 1), heap_rank(queue, child));
        queue->heap[hole] = queue->heap[child];
    }
    if (hole != last) {
        queue_sift_up(queue, hole, queue->heap[last], heap_rank(queue, last));
    }
}

SB_INLINE void drop_least(sb_queue *queue) {
    if (queue->dive_count > 0 && *queue->dive == queue->least_slot) {
        queue->dive++;
        queue->dive_count--;
    } else {
        heap_drop_least(queue);
    }
    find_least(queue);
}

SB_INLINE uint32_t pop(sb_queue *queue) {
    queue_bucket *bucket = &queue->buckets[queue->least_slot];
    queue_chunk *chunk = &queue->chunks[bucket->top];
    uint32_t item = chunk->items[bucket->vacant++];
    if (bucket->vacant == CHUNK_ITEMS) {
        uint32_t emptied = bucket->top;
        bucket->top = chunk->below;
        bucket->vacant = 0;
        chunk->below = queue->spare_chunk;
        queue->spare_chunk = emptied;
        if (bucket->top == 0) {
            drop_least(queue);
        }
    }
    queue->count--;
    return item;
}

uint32_t sb_queue_pop(sb_queue *queue) {
    return pop(queue);
}

size_t sb_queue_take(sb_queue *queue, sb_cost most, size_t wanted, uint32_t *items) {
    size_t count = 0;
    for (most = min_cost(most, SB_NEVER - 1); count < wanted && queue->least.priority <= most;) {
        items[count++] = pop(queue);
    }
    return count;
}
