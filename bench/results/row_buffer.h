// One job's rows on their way to a file. A small solve takes less time than a system call is
// worth, so rows wait here until there are many, or until another thread sends them.
#ifndef BENCH_RESULTS_ROW_BUFFER_H
#define BENCH_RESULTS_ROW_BUFFER_H

#include "results/writer.h"

typedef struct row_buffer {
    row_file *file;
    pthread_mutex_t lock;
    char *rows;
    size_t length;
    size_t capacity;
    size_t row_count;
} row_buffer;

void row_buffer_init(row_buffer *buffer, row_file *file);
void row_buffer_put(row_buffer *buffer, const run_record *row);
// Writes what is waiting, from any thread. Returns how many rows were ever put.
size_t row_buffer_send(row_buffer *buffer);
// Writes what is waiting.
void row_buffer_close(row_buffer *buffer);

#endif
