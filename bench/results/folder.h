// The files of a result folder. Bad input ends the program with EXIT_USAGE and file, line and
// cause; a failed write ends it with EXIT_FAILED.
#ifndef BENCH_RESULTS_FOLDER_H
#define BENCH_RESULTS_FOLDER_H

#include "results/record.h"

#define DRAFT_ENDING ".part"

bool folder_has(const char *folder, const char *name);

// A torn last row is left out, with a message unless the reader is quiet.
void folder_read_rows(const char *folder, const char *name, const row_layout *layout,
                      row_reader *reader);

// Makes the folder and those above it, unless they exist.
void folder_create(const char *path);
// Makes the names of its files outlast a power cut.
void folder_sync(const char *path);

// Appears whole or not at all: until it is closed it is a draft, which a failure or a signal
// removes. For the main thread only.
typedef struct output_file {
    FILE *stream;
    char *path;
    char *draft;
} output_file;

output_file output_open(const char *folder, const char *name, const char *extension);
void output_close(output_file *file);

#endif
