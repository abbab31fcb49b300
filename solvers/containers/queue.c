#include "containers/queue.h"

#include <string.h>

enum { FIRST_SLOTS = 128, MOST_NEAR_RANKS = 1024, FEW_ITEMS = 3 };

static const sb_rank no_rank = {SB_NEVER, 0};

// At most half the slots are in use, and the heap and the dive need no more entries than that.
static size_t table_bytes(size_t slots) {
    return slots * sizeof(queue_bucket) + slots / 2 * sizeof(queue_entry);
}

sb_queue sb_queue_open(sb_run *run) {
    return (sb_queue){.least = no_rank, .chunk_count = 1, .run = run, .horizon = no_rank};
}

void sb_queue_close(sb_queue *queue) {
    sb_free(queue->run, queue->buckets, table_bytes(queue->slot_count));
    sb_free(queue->run, queue->chunks, queue->chunk_capacity * sizeof *queue->chunks);
    if (queue->far != NULL) {
        sb_free(queue->run, queue->far->items, queue->far->capacity * sizeof(far_item));
        sb_free(queue->run, queue->far, sizeof *queue->far);
    }
    queue->far = NULL;
    queue->buckets = NULL;
    queue->chunks = NULL;
}

static size_t near_ranks(const sb_queue *queue) {
    return queue->heap_count + queue->dive_count;
}

static size_t far_count(const sb_queue *queue) {
    return queue->far != NULL ? queue->far->end - queue->far->head : 0;
}

size_t sb_queue_rank_count(const sb_queue *queue) {
    return near_ranks(queue) + far_count(queue);
}

sb_rank sb_queue_rank_at(const sb_queue *queue, size_t index) {
    if (index >= near_ranks(queue)) {
        return far_rank(&queue->far->items[queue->far->head + index - near_ranks(queue)]);
    }
    return (index < queue->heap_count ? queue->heap[index] : queue->dive[index - queue->heap_count])
        .rank;
}

SB_INLINE void find_least(sb_queue *queue) {
    queue_entry least = queue->heap_count > 0 ? *queue->heap : (queue_entry){no_rank, NULL};
    if (queue->dive_count > 0 && sb_ranks_before(queue->dive->rank, least.rank)) {
        least = *queue->dive;
    }
    queue->least = least.rank;
    queue->least_bucket = least.bucket;
}

static void move_buckets(sb_queue *queue, queue_entry *entries, const queue_entry *old,
                         size_t count) {
    for (size_t i = 0; i < count; i++) {
        entries[i] = (queue_entry){old[i].rank, queue_bucket_of(queue, old[i].rank)};
        *entries[i].bucket = *old[i].bucket;
    }
}

static bool rehash(sb_queue *queue) {
    const sb_queue old = *queue;
    size_t slots = max_size(old.slot_count, FIRST_SLOTS);
    slots *= near_ranks(&old) > slots / 8 ? 2 : 1;
    queue_bucket *buckets = sb_alloc(queue->run, table_bytes(slots));
    if (buckets == NULL) {
        return false;
    }
    queue->buckets = memset(buckets, 0, slots * sizeof *buckets);
    queue->slot_count = slots;
    queue->slot_shift = 64 - highest_bit(slots);
    queue->spare_slots = slots / 2;
    queue->heap = (queue_entry *)(buckets + slots);
    queue->dive = queue->heap + slots / 2 - old.dive_count;
    move_buckets(queue, queue->heap, old.heap, old.heap_count);
    move_buckets(queue, queue->dive, old.dive, old.dive_count);
    find_least(queue);
    sb_free(queue->run, old.buckets, table_bytes(old.slot_count));
    return true;
}

bool sb_queue_add_chunk(sb_queue *queue) {
    queue_chunk *chunks = sb_reserve(queue->run, queue->chunks, &queue->chunk_capacity,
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

// The hole sinks to the bottom with no branch to mispredict, and the last entry rises from there.
SB_INLINE void heap_drop_least(sb_queue *queue) {
    queue_entry *heap = queue->heap;
    size_t last = --queue->heap_count;
    size_t hole = 0;
    for (size_t child = 1; child < last; hole = child, child = 2 * hole + 1) {
        child += sb_ranks_before(heap[child + 1].rank, heap[child].rank);
        heap[hole] = heap[child];
    }
    if (hole != last) {
        queue_sift_up(heap, hole, heap[last]);
    }
}

SB_INLINE void drop_least(sb_queue *queue) {
    if (queue->dive_count > 0 && queue->dive->bucket == queue->least_bucket) {
        queue->dive++;
        queue->dive_count--;
    } else {
        heap_drop_least(queue);
    }
    find_least(queue);
}

SB_INLINE uint32_t pop_near(sb_queue *queue) {
    queue_bucket *bucket = queue->least_bucket;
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

// It cannot fail: the table and the pool have held more ranks than it brings.
static void bring_near(sb_queue *queue) {
    far_items *far = queue->far;
    size_t first = far->head;
    while (far->head == first) {
        queue->horizon = sb_far_take(far, MOST_NEAR_RANKS / 2);
    }
    if (queue->spare_slots <= MOST_NEAR_RANKS / 2) {
        memset(queue->buckets, 0, queue->slot_count * sizeof *queue->buckets);
        queue->spare_slots = queue->slot_count / 2;
    }
    queue->count -= far->head - first;
    for (const far_item *item = far->items + first; item < far->items + far->head; item++) {
        queue_push_near(queue, far_rank(item), item->item);
    }
}

SB_INLINE uint32_t pop(sb_queue *queue) {
    uint32_t item = pop_near(queue);
    if (SB_RARELY(queue->least_bucket == NULL && queue->count > 0)) {
        bring_near(queue);
    }
    return item;
}

static bool send_far(sb_queue *queue) {
    if (queue->far == NULL && (queue->far = sb_alloc(queue->run, sizeof *queue->far)) != NULL) {
        *queue->far = (far_items){0};
    }
    while (queue->far != NULL && queue->least_bucket != NULL &&
           sb_far_add(queue->far, queue->run, queue->least, sb_queue_peek(queue))) {
        pop_near(queue);
        queue->count++;
    }
    if (queue->least_bucket == NULL) {
        bring_near(queue);
        return true;
    }
    return false;
}

bool sb_queue_rehash(sb_queue *queue) {
    size_t ranks = near_ranks(queue);
    bool is_sparse = ranks > MOST_NEAR_RANKS && queue->count - far_count(queue) < FEW_ITEMS * ranks;
    return is_sparse ? send_far(queue) : rehash(queue);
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

uint32_t sb_queue_peek(const sb_queue *queue) {
    return queue->chunks[queue->least_bucket->top].items[queue->least_bucket->vacant];
}
