// A CSV file whose rows are C structs. One table of columns drives both writing and reading.
#ifndef BENCH_RESULTS_CSV_COLUMNS_H
#define BENCH_RESULTS_CSV_COLUMNS_H

#include "base/cost.h"
#include "base/messages.h"

#include <searchbench/solver.h>

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

typedef enum column_kind {
    COLUMN_TEXT,    // const char *; NULL or "" is written empty, and empty is read as "".
    COLUMN_COUNT,   // int64_t; a negative is written empty, and empty is read as SB_UNKNOWN.
    COLUMN_SECONDS, // double, kept to the nanosecond; unknown as for a count.
    COLUMN_COST,    // An sb_decimal. NO_COST is an empty cell.
    COLUMN_FACTOR,  // double from 1 to infinity; below 1 is written empty, and empty is read as 0.
    COLUMN_CHOICE,  // An enum, written as one of `choices`.
} column_kind;

typedef struct column {
    const char *name;
    size_t offset;
    column_kind kind;
    bool required;              // It must be in the header, and filled in every row.
    const char *const *choices; // Ends with NULL.
} column;

#define PARAMETER_PREFIX "param_"
#define COUNTER_PREFIX "counter_"

// The columns of a file that its layout does not list: param_KEY, counter_NAME and a user's own.
// Every row of one file has the same names in the same order.
typedef struct extra_cells {
    size_t count;
    const char *const *names; // A writer may leave this NULL.
    const char *const *texts; // NULL or "" is written empty, and empty is read as "".
} extra_cells;

// A parameter's or counter's value; NAN if the cell is empty or holds no number.
double extra_number(const extra_cells *extras, size_t index);

typedef struct row_layout {
    const column *columns;
    size_t column_count;
    size_t row_size;
    // Of the row's extra_cells, or 0 if it has none. They are written before the last column, so
    // that a row cut within a number lacks a cell.
    size_t extras_offset;
} row_layout;

// The header with its newline. The caller frees it.
char *header_format(const row_layout *layout, const char *const *extra_names, size_t extra_count);
// Writes one line, with its newline and no NUL, and returns its length.
size_t row_format(const row_layout *layout, const void *row, char *buffer);
// The room that row_format() needs for this row.
size_t row_size_bound(const row_layout *layout, const void *row);

// Writes one text cell, in at most TEXT_CELL_BOUND(strlen(text)) bytes, and returns its end.
#define TEXT_CELL_BOUND(length) (2 * (length) + 3)
char *text_cell_format(const char *text, char *out);

// Writes at most 19 digits, or nothing for a negative, and returns their end.
char *count_format(int64_t value, char *out);

// A spreadsheet would run such text as a formula, so its cell starts with an added apostrophe.
bool text_needs_guard(const char *text);

// Gets each row, whose strings last until it returns. To stop, it fills error->cause and returns
// false; error->line already holds the row's line.
typedef bool (*row_visitor)(const void *row, void *context, sb_error *error);

typedef struct row_reader {
    row_visitor visit;
    void *context;
    // A last row with no line end is accepted if it parses, since editors save files that way.
    // Set this before appending to the file: such a row then counts as torn, unless a CR after the
    // header shows that an editor wrote the file.
    bool require_line_end;
    bool quiet; // For a second reading of one file.

    // Filled in by rows_read().
    size_t torn_line;   // The line of a last row that was cut short and not visited, or 0.
    size_t whole_bytes; // Where the torn row starts, else the file's size. 0 if there is no header.
    bool appendable;    // The header is header_format()'s with its extra names, if any.
} row_reader;

// Reads by column name, from a file or from fmemopen(). Takes what
// spreadsheets save: a byte-order mark, any line end, blank rows, semicolons or tabs.
bool rows_read(const row_layout *layout, FILE *in, row_reader *reader, sb_error *error);

// Fills error->cause and returns false.
PRINTF_LIKE(2) bool refuse(sb_error *error, const char *format, ...);

#endif
