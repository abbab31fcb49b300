// The header of a file that is being read: which cell holds which column.
#ifndef BENCH_RESULTS_HEADER_H
#define BENCH_RESULTS_HEADER_H

#include "results/columns.h"

#define MAX_COLUMNS 64
#define ABSENT SIZE_MAX

typedef struct file_header {
    size_t width;  // 0 until it has been read.
    bool in_order; // As header_format() would write it.
    size_t cell_of_column[MAX_COLUMNS];
    size_t extra_count;
    size_t *cell_of_extra;
    char **extra_names;
    const char **extra_texts; // Room for one row's.
} file_header;

// Fills a zeroed header, which is to be freed either way.
bool header_read(file_header *header, const row_layout *layout, const char *const *cells,
                 size_t count, sb_error *error);
void header_free(file_header *header);

// Whether an extra column is a parameter or a counter.
bool is_declared_column(const char *name);

#endif
