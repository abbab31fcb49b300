// A table of text and figures, which can be written for a terminal, a page, a paper or a program.
#ifndef BENCH_RENDER_TABLE_H
#define BENCH_RENDER_TABLE_H

#include "render/quantity.h"

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

typedef struct table_column {
    char *key; // Its name in CSV.
    char *title;
    unit unit;
} table_column;

typedef struct table_cell {
    char *text;      // Stands in place of the figure, if set.
    ratio figure;    // Only a column of UNIT_RATIO uses more than the value.
    uint32_t series; // Whose colour the cell shows, from 1; or 0.
} table_cell;

typedef struct table {
    char *name; // Of its files.
    char *title;
    char *caption;
    table_column *columns;
    size_t column_count;
    table_cell *cells; // Row by row.
    size_t cell_count;
    bool folded;   // The page shows it on request.
    bool csv_only; // Too long for a paper.
} table;

// `prefix` may be NULL. The caption starts empty; add to it with text_append().
table *table_new(const char *prefix, const char *name, const char *title);
void table_free(table *t);

// Add all the columns, and then the cells.
void table_add_column(table *t, const char *key, const char *title, unit u);
void table_add_text(table *t, const char *text);
// Text beside the colour of the series with this number.
void table_add_series(table *t, const char *name, uint32_t number);
void table_add_value(table *t, double value);
void table_add_ratio(table *t, ratio r);

size_t table_row_count(const table *t);
// What a reader sees in a cell; `buffer` may hold it.
const char *table_cell_text(const table *t, size_t row, size_t col, short_text *buffer);

void table_write_terminal(FILE *out, const table *t);
void table_write_markdown(FILE *out, const table *t);
void table_write_csv(FILE *out, const table *t);

#endif
