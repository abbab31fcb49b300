#include "results/row_buffer.h"

#include "base/memory.h"

#include <stdlib.h>

#define USUAL_CAPACITY ((size_t)64 << 10)

void row_buffer_init(row_buffer *buffer, row_file *file) {
    *buffer = (row_buffer){.file = file, .lock = PTHREAD_MUTEX_INITIALIZER};
}

static void send_locked(row_buffer *buffer) {
    if (buffer->length > 0) {
        row_file_append(buffer->file, buffer->rows, buffer->length);
        buffer->length = 0;
    }
}

void row_buffer_put(row_buffer *buffer, const run_record *row) {
    size_t bound = row_size_bound(&record_layout, row);
    pthread_mutex_lock(&buffer->lock);
    if (buffer->length + bound > buffer->capacity) {
        send_locked(buffer);
    }
    if (bound > buffer->capacity) {
        buffer->capacity = bound + USUAL_CAPACITY;
        buffer->rows = checked_realloc(buffer->rows, buffer->capacity, 1);
    }
    buffer->length += row_format(&record_layout, row, buffer->rows + buffer->length);
    buffer->row_count++;
    pthread_mutex_unlock(&buffer->lock);
}

size_t row_buffer_send(row_buffer *buffer) {
    pthread_mutex_lock(&buffer->lock);
    send_locked(buffer);
    size_t row_count = buffer->row_count;
    pthread_mutex_unlock(&buffer->lock);
    return row_count;
}

void row_buffer_close(row_buffer *buffer) {
    row_buffer_send(buffer);
    free(buffer->rows);
}
