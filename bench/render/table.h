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
    uint32_t owner;      // The series that its figure is about, if its row and column do not say.
    uint32_t unfinished; // Runs that the figure leaves out.
    uint32_t out_of;     // For a count that is shown as "3 of 5".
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
    const char *metric; // If its rows are the instances: the key of the figure that it shows.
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
    bool is_headline;   // Most papers print it.
    bool compares;      // Its figures or its marks depend on which other solvers there are.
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
void table_write_markdown(FILE *out, table *t);
void table_write_csv(FILE *out, table *t);

// A tabular to \input. It needs no package, and uses booktabs' rules if the paper loads them.
void latex_write_table(FILE *out, table *t);

// A document that shows the tables, each of which is in NAME.tex beside it.
void latex_begin_document(FILE *out);
void latex_include_table(FILE *out, const table *t);
void latex_end_document(FILE *out);

#endif
