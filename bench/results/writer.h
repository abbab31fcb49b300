// A result folder while it is written. Its files only ever hold whole rows, unless the process
// dies in the middle of a write, and a lock on runs.csv keeps a second writer out.
#ifndef BENCH_RESULTS_WRITER_H
#define BENCH_RESULTS_WRITER_H

#include "results/row_copier.h"

#include <pthread.h>
#include <sys/types.h>

typedef struct row_file {
    char *path; // NULL until it is opened.
    int descriptor;
    off_t size;
    bool failed;
    pthread_mutex_t lock;
} row_file;

typedef struct folder_writer {
    const char *path;
    row_file runs;
    row_file memory;
} folder_writer;

bool folder_has_results(const char *path);
// False for the empty runs.csv of a run that died before it wrote its manifest.
bool folder_has_rows(const char *path);

// Makes the folder if need be and takes its lock. Ends the program if another process holds that,
// or if the folder has results and `may_exist` is false.
void writer_open(folder_writer *folder, const char *path, bool may_exist);
// Keeps the first `kept_bytes` of runs.csv; an empty one gets its header.
void writer_begin_runs(folder_writer *folder, const name_table *columns, size_t kept_bytes);
// Keeps all of memory.csv, which must end with a whole row.
void writer_begin_memory(folder_writer *folder);
// Closes the copier, whose rows take the place of runs.csv in one step. The lock is held
// throughout.
void writer_replace_runs(folder_writer *folder, row_copier *copier);
// Sends what was written to the disk, which may only now tell of a failure. That stops the
// experiment.
void writer_sync(folder_writer *folder);
void writer_close(folder_writer *folder);

// Appends whole rows, from any thread. A failure stops the experiment.
void row_file_append(row_file *file, const char *rows, size_t length);

#endif
