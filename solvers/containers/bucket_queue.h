// A*'s open list: lowest f first, then lowest h, then the newest. Every step takes constant time.
//
// A bucket is a stack of cache-line chunks from one pool, so an entry costs little over 4 bytes.
#ifndef SB_CONTAINERS_BUCKET_QUEUE_H
#define SB_CONTAINERS_BUCKET_QUEUE_H

#include "base/run.h"

enum { CHUNK_ITEMS = 15 };

typedef struct queue_chunk {
    uint32_t items[CHUNK_ITEMS];
    uint32_t below; // The chunk under this one; chunk 0 stands for none.
} queue_chunk;

typedef struct queue_stack {
    uint32_t top;
    uint32_t vacant; // Unused items in the top chunk; 0 too for an empty stack.
} queue_stack;

typedef struct queue_row {
    queue_stack *by_h; // f + 1 stacks, made on first use.
    int lowest_h;
} queue_row;

typedef struct bucket_queue {
    sb_run *run;
    int first_f;
    int f; // Never falls: nothing may be pushed below it.
    size_t count;
    queue_row *rows; // By f - first_f.
    size_t row_capacity;
    queue_chunk *chunks;
    size_t chunk_count;
    size_t chunk_capacity;
    uint32_t spare_chunk;
} bucket_queue;

SB_INLINE bucket_queue queue_open(sb_run *run, int first_f) {
    return (bucket_queue){.run = run, .first_f = first_f, .f = first_f, .chunk_count = 1};
}

void sb_queue_close(bucket_queue *queue);
bool sb_queue_add_row(bucket_queue *queue, int f);
bool sb_queue_add_chunk(bucket_queue *queue);
// Raises f to the next value that has entries. The queue must not be empty.
void sb_queue_advance(bucket_queue *queue);

SB_INLINE bool queue_push(bucket_queue *queue, int f, int h, uint32_t item) {
    size_t offset = (size_t)(f - queue->first_f);
    if (SB_RARELY(offset >= queue->row_capacity || queue->rows[offset].by_h == NULL) &&
        !sb_queue_add_row(queue, f)) {
        return false;
    }
    queue_row *row = &queue->rows[offset];
    queue_stack *stack = &row->by_h[h];
    if (stack->vacant == 0) {
        if (queue->spare_chunk == 0 && !sb_queue_add_chunk(queue)) {
            return false;
        }
        uint32_t fresh = queue->spare_chunk;
        queue->spare_chunk = queue->chunks[fresh].below;
        queue->chunks[fresh].below = stack->top;
        *stack = (queue_stack){fresh, CHUNK_ITEMS};
    }
    queue->chunks[stack->top].items[--stack->vacant] = item;
    row->lowest_h = min_int(row->lowest_h, h);
    queue->count++;
    return true;
}

// Takes the best entry with the current f; false if there is none.
SB_INLINE bool queue_pop(bucket_queue *queue, int *h, uint32_t *item) {
    queue_row *row = &queue->rows[queue->f - queue->first_f];
    while (row->lowest_h <= queue->f && row->by_h[row->lowest_h].top == 0) {
        row->lowest_h++;
    }
    if (row->lowest_h > queue->f) {
        return false;
    }
    queue_stack *stack = &row->by_h[row->lowest_h];
    queue_chunk *chunk = &queue->chunks[stack->top];
    *h = row->lowest_h;
    *item = chunk->items[stack->vacant++];
    if (stack->vacant == CHUNK_ITEMS) {
        uint32_t emptied = stack->top;
        *stack = (queue_stack){chunk->below, 0};
        chunk->below = queue->spare_chunk;
        queue->spare_chunk = emptied;
    }
    queue->count--;
    return true;
}

#endif
