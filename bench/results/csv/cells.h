// What the reader of rows needs: which cell holds which column, and the value of a cell.
#ifndef BENCH_RESULTS_CSV_CELLS_H
#define BENCH_RESULTS_CSV_CELLS_H

#include "results/csv/columns.h"

// Turning the text of one CSV cell into the value of a column.

// Stores the value in `row`; a text value points into `text`. Where commas do not separate cells,
// `decimal_comma` lets one mark decimals.
bool cell_parse(const column *col, const char *text, bool decimal_comma, void *row,
                sb_error *error);

// Changes the comma in a number such as "1,5". Other text stays as it is.
void use_decimal_point(char *text);

// Without the apostrophe that text_cell_format() may have added.
const char *unguarded(const char *text);

// The header of a file that is being read: which cell holds which column.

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
