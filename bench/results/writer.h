// Writing the rows of a result folder.
#ifndef BENCH_RESULTS_WRITER_H
#define BENCH_RESULTS_WRITER_H

#include "base/typed.h"
#include "results/folder.h"

#include <pthread.h>
#include <sys/types.h>

// Writes the rows of any runs.csv, however it was saved, under one set of extra columns.

typedef struct row_copier {
    output_file file;
    const name_set *columns;
    const char **texts;
    char *line;
    size_t capacity;
} row_copier;

// Adds the names of a row's extra cells.
void columns_gather(name_set *columns, const run_record *record);

// Starts a draft of the folder's runs.csv.
row_copier copier_open(const char *folder, const name_set *columns);
void copier_put(row_copier *copier, const run_record *record);
// Puts the draft in place.
void copier_close(row_copier *copier);

// A result folder while it is written. Its files only ever hold whole rows, unless the process
// dies in the middle of a write, and a lock keeps a second writer out.

typedef struct row_file {
    char *path; // NULL until it is opened.
    int descriptor;
    off_t size;
    bool failed;
    pthread_mutex_t lock;
} row_file;

// Files with any number of rows for a run, which are written before the run's own.
typedef enum detail_kind { DETAIL_MEMORY, DETAIL_SOLUTIONS, DETAIL_KINDS } detail_kind;

// Writes the folder's file of that kind anew, from the rows of `sources` that `keeps` wants. It
// gets a row's id and the index of its source. No file is made if no source has one.
typedef bool detail_filter(const run_id *id, size_t source, void *context);
void details_gather(const char *folder, detail_kind kind, char *const *sources, size_t source_count,
                    detail_filter *keeps, void *context);

typedef struct folder_writer {
    const char *path;
    int lock; // Of a file of its own, since on SMB nobody else can read a locked one.
    row_file runs;
    row_file details[DETAIL_KINDS];
} folder_writer;

// Ends the program with EXIT_USAGE if another process holds the lock.
#define LOCK_FILE ".lock"
int folder_lock(const char *folder);
void folder_unlock(const char *folder, int lock);

bool folder_has_results(const char *path);
// False for the empty runs.csv of a run that died before it wrote its manifest.
bool folder_has_rows(const char *path);

// Makes the folder if need be and takes its lock. Ends the program if another process holds that,
// or if the folder has results and `may_exist` is false.
void writer_open(folder_writer *folder, const char *path, bool may_exist);
// Keeps the first `kept_bytes` of runs.csv; an empty one gets its header.
void writer_begin_runs(folder_writer *folder, const name_set *columns, size_t kept_bytes);
// Gives the rows their id, and appends them in one piece, from any thread. The first makes the
// file.
void writer_add_details(folder_writer *folder, detail_kind kind, run_id id, void *rows,
                        size_t count);
// Closes the copier, whose rows take the place of runs.csv in one step.
void writer_replace_runs(folder_writer *folder, row_copier *copier);
// Sends what was written to the disk, which may only now tell of a failure. That stops the
// experiment.
void writer_sync(folder_writer *folder);
void writer_close(folder_writer *folder);

// Appends whole rows, from any thread. A failure stops the experiment.
void row_file_append(row_file *file, const char *rows, size_t length);

// One job's rows on their way to a file. A small solve takes less time than a system call is
// worth, so rows wait here until there are many, or until another thread sends them.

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
