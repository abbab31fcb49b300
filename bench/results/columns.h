// A CSV file whose rows are C structs. One table of columns drives both writing and reading.
#ifndef BENCH_RESULTS_COLUMNS_H
#define BENCH_RESULTS_COLUMNS_H

#include <searchbench/solver.h>

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

typedef enum column_kind {
    COLUMN_TEXT,    // const char *; NULL or "" is written empty, and empty is read as "".
    COLUMN_COUNT,   // int64_t; a negative is written empty, and empty is read as SB_UNKNOWN.
    COLUMN_SECONDS, // double, kept to the nanosecond; unknown as for a count.
    COLUMN_CHOICE,  // An enum, written as one of `choices`.
} column_kind;

typedef struct column {
    const char *name;
    size_t offset;
    column_kind kind;
    bool required;              // It must be in the header, and filled in every row.
    const char *const *choices; // Ends with NULL.
} column;

typedef struct row_layout {
    const column *columns;
    size_t column_count;
    size_t row_size;
} row_layout;

// These write one line, with its newline and no NUL, and return its length.
#define HEADER_MAX_BYTES 1024
size_t header_format(const row_layout *layout, char buffer[HEADER_MAX_BYTES]);
size_t row_format(const row_layout *layout, const void *row, char *buffer);
// The room that row_format() needs for this row.
size_t row_size_bound(const row_layout *layout, const void *row);

// Writes one text cell, in at most TEXT_CELL_BOUND(strlen(text)) bytes, and returns its end.
#define TEXT_CELL_BOUND(length) (2 * (length) + 3)
char *text_cell_format(const char *text, char *out);

// A spreadsheet would run such text as a formula, so its cell starts with an added apostrophe.
bool text_needs_guard(const char *text);

// Gets each row, whose strings last until it returns. To stop, it fills error->cause and returns
// false; error->line already holds the row's line.
typedef bool (*row_visitor)(const void *row, void *context, sb_error *error);

typedef struct row_reader {
    row_visitor visit;
    void *context;
    // A last row with no line end is accepted if it parses, since editors save files that way.
    // Set this before appending to the file: such a row then counts as torn.
    bool require_line_end;

    // Filled in by rows_read().
    size_t torn_line;   // The line of a last row that was cut short and not visited, or 0.
    size_t whole_bytes; // Where the torn row starts, else the file's size. 0 if there is no header.
    bool appendable;    // The header is header_format()'s, so rows from row_format() fit under it.
} row_reader;

// Reads by column name, ignoring unknown columns, from a file or from fmemopen(). Takes what
// spreadsheets save: a byte-order mark, any line end, blank rows, semicolons or tabs.
bool rows_read(const row_layout *layout, FILE *in, row_reader *reader, sb_error *error);

#endif
