// One job's rows on their way to a file. A small solve takes less time than a system call is
// worth, so rows wait here until there are many, or until another thread sends them.
#ifndef BENCH_RUN_OUTBOX_H
#define BENCH_RUN_OUTBOX_H

#include "run/writer.h"

typedef struct outbox {
    row_file *file;
    pthread_mutex_t lock;
    char *rows;
    size_t length;
    size_t capacity;
    size_t row_count;
} outbox;

void outbox_init(outbox *box, row_file *file);
void outbox_put(outbox *box, const run_record *row);
// Writes what is waiting, from any thread. Returns how many rows were ever put.
size_t outbox_send(outbox *box);
// Writes what is waiting.
void outbox_close(outbox *box);

#endif
