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
    bool marked;     // Its cells count unfinished runs, which get a column of their own in CSV.
    uint32_t series; // That it is about, from 1; or 0.
} table_column;

typedef struct table_cell {
    char *text;          // Stands in place of the figure, if set.
    ratio figure;        // Only a column of UNIT_RATIO uses more than the value.
    uint32_t series;     // Whose colour the cell shows, from 1; or 0.
    uint32_t unfinished; // Runs that the figure leaves out.
    unit unit;           // In place of its column's, unless it is UNIT_TEXT.
    bool is_link;        // The text is a path from the page's folder.
    bool is_best;
} table_cell;

typedef struct table table;

// Makes rows as they are read, for a table too long to hold.
typedef struct row_maker {
    size_t count;
    void *context; // Freed with the table.
    void (*add_cells)(table *t, const void *context, size_t row);
    // A page with no room for all rows shows the heaviest, or without this the first.
    double (*weigh)(const void *context, size_t row);
    const char *heaviest; // What the page then calls them.
} row_maker;

struct table {
    char *name; // Of its files.
    char *title;
    char *caption;
    table_column *columns;
    size_t column_count;
    table_cell *cells; // Row by row; with a maker, only the row that was read last.
    size_t cell_count;
    row_maker maker;
    size_t key_columns; // The first so many say what a row is about; a table that is split repeats
                        // them.
    bool folded;        // The page shows it on request.
    bool unlisted;      // Only its files are written.
    bool csv_only;      // Too long for a paper.
};

// `prefix` may be NULL. The caption starts empty; add to it with text_append().
table *table_new(const char *prefix, const char *name, const char *title);
void table_free(table *t);

// Add all the columns, and then the cells or a maker.
// The column's pointer holds until the next is added.
table_column *table_add_column(table *t, const char *key, const char *title, unit u);
void table_add_text(table *t, const char *text);
// Text beside the colour of the series with this number.
void table_add_series(table *t, const char *name, uint32_t number);
void table_add_link(table *t, const char *path);
void table_add_value(table *t, double value);
void table_add_ratio(table *t, ratio r);

static inline table_cell *table_last_cell(table *t) {
    return &t->cells[t->cell_count - 1];
}

size_t table_row_count(const table *t);
// The cells of a row, which hold until the next is read.
const table_cell *table_row(table *t, size_t row);
// What a reader sees in a cell; `buffer` may hold it.
const char *table_cell_text(const table_cell *cell, unit u, short_text *buffer);

void table_write_terminal(FILE *out, table *t);
void table_write_first_rows(FILE *out, table *t, size_t most); // For a terminal too.
void table_write_markdown(FILE *out, table *t);
void table_write_csv(FILE *out, table *t);

#endif
