#include "containers/bucket_queue.h"

#include <string.h>

static size_t row_bytes(int f) {
    return ((size_t)f + 1) * sizeof(queue_stack);
}

static void free_row(bucket_queue *queue, size_t offset) {
    sb_free(queue->run, queue->rows[offset].by_h, row_bytes(queue->first_f + (int)offset));
    queue->rows[offset].by_h = NULL;
}

void sb_queue_close(bucket_queue *queue) {
    for (size_t offset = 0; offset < queue->row_capacity; offset++) {
        free_row(queue, offset);
    }
    sb_free(queue->run, queue->rows, queue->row_capacity * sizeof *queue->rows);
    sb_free(queue->run, queue->chunks, queue->chunk_capacity * sizeof *queue->chunks);
}

bool sb_queue_add_row(bucket_queue *queue, int f) {
    size_t offset = (size_t)(f - queue->first_f);
    size_t old_capacity = queue->row_capacity;
    queue_row *rows =
        run_reserve(queue->run, queue->rows, &queue->row_capacity, offset + 1, sizeof *rows);
    if (rows == NULL) {
        return false;
    }
    memset(rows + old_capacity, 0, (queue->row_capacity - old_capacity) * sizeof *rows);
    queue->rows = rows;
    rows[offset] = (queue_row){sb_alloc_zeroed(queue->run, row_bytes(f)), f + 1};
    return rows[offset].by_h != NULL;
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

void sb_queue_advance(bucket_queue *queue) {
    size_t offset = (size_t)(queue->f - queue->first_f);
    free_row(queue, offset);
    while (queue->rows[offset].by_h == NULL) {
        offset++;
    }
    queue->f = queue->first_f + (int)offset;
}
