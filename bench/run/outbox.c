#include "run/outbox.h"

#include "common/memory.h"

#include <stdlib.h>

#define USUAL_CAPACITY ((size_t)64 << 10)

void outbox_init(outbox *box, row_file *file) {
    *box = (outbox){.file = file, .lock = PTHREAD_MUTEX_INITIALIZER};
}

static void send_locked(outbox *box) {
    if (box->length > 0) {
        row_file_append(box->file, box->rows, box->length);
        box->length = 0;
    }
}

void outbox_put(outbox *box, const run_record *row) {
    size_t bound = row_size_bound(&record_layout, row);
    pthread_mutex_lock(&box->lock);
    if (box->length + bound > box->capacity) {
        send_locked(box);
    }
    if (bound > box->capacity) {
        box->capacity = bound + USUAL_CAPACITY;
        box->rows = checked_realloc(box->rows, box->capacity, 1);
    }
    box->length += row_format(&record_layout, row, box->rows + box->length);
    box->row_count++;
    pthread_mutex_unlock(&box->lock);
}

size_t outbox_send(outbox *box) {
    pthread_mutex_lock(&box->lock);
    send_locked(box);
    size_t row_count = box->row_count;
    pthread_mutex_unlock(&box->lock);
    return row_count;
}

void outbox_close(outbox *box) {
    outbox_send(box);
    free(box->rows);
}
