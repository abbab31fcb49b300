// Writes the rows of any runs.csv, however it was saved, under one set of extra columns.
#ifndef BENCH_RESULTS_ROW_COPIER_H
#define BENCH_RESULTS_ROW_COPIER_H

#include "base/names.h"
#include "results/folder.h"

typedef struct row_copier {
    output_file file;
    const name_table *columns;
    const char **texts;
    char *line;
    size_t capacity;
} row_copier;

// Adds the names of a row's extra cells.
void columns_gather(name_table *columns, const run_record *record);

// Starts a draft of the folder's runs.csv.
row_copier copier_open(const char *folder, const name_table *columns);
void copier_put(row_copier *copier, const run_record *record);
// Puts the draft in place.
void copier_close(row_copier *copier);

#endif
