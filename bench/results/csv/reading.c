// libcsv splits the cells. It is fed a line at a time, so that each row's line and end are known.
#include "base/memory.h"
#include "base/typed.h"
#include "results/csv/cells.h"

#include <csv.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#define MAX_CELLS 16384 // A spreadsheet's widest row.

typedef struct reading {
    const row_layout *layout;
    row_reader *reader;
    sb_error *error;
    struct csv_parser parser;
    bool failed;
    bool row_open;    // Part of a row has been fed, and not yet its end.
    bool edited;      // Its header ends in a CR, which searchbench never writes.
    bool zero_filled; // The file ends in NUL bytes, as a power cut can leave it.

    file_header header;
    void *row;

    char *text; // The current row's cells, each ended by a NUL.
    size_t text_length;
    size_t text_capacity;
    size_t cell_count;
    size_t filled_count; // Up to the last cell that is not empty.
    size_t cell_starts[MAX_CELLS];
} reading;

static const char *cell_text(const reading *r, size_t cell) {
    return cell == ABSENT ? "" : r->text + r->cell_starts[cell];
}

static bool keep_cell(reading *r, const char *text, size_t length) {
    if (r->cell_count == MAX_CELLS) {
        return refuse(r->error, "the row has more than %d cells", MAX_CELLS);
    }
    if (r->text_length + length + 1 > r->text_capacity) {
        size_t capacity = 2 * (r->text_length + length + 1);
        char *grown = realloc(r->text, capacity);
        if (grown == NULL) {
            return refuse(r->error, "out of memory");
        }
        r->text = grown;
        r->text_capacity = capacity;
    }
    r->cell_starts[r->cell_count++] = r->text_length;
    if (length > 0) {
        memcpy(r->text + r->text_length, text, length);
        r->filled_count = r->cell_count;
    }
    r->text_length += length;
    r->text[r->text_length++] = '\0';
    return true;
}

static bool take_header(reading *r, int terminator) {
    const char **cells = checked_calloc(r->cell_count, sizeof *cells);
    for (size_t cell = 0; cell < r->cell_count; cell++) {
        cells[cell] = cell_text(r, cell);
    }
    bool sound = header_read(&r->header, r->layout, cells, r->cell_count, r->error);
    r->edited = terminator == '\r';
    r->reader->appendable = r->header.in_order && !r->edited && csv_get_delim(&r->parser) == ',';
    free(cells);
    return sound;
}

static bool take_extras(reading *r, bool decimal_comma) {
    const file_header *header = &r->header;
    for (size_t i = 0; i < header->extra_count; i++) {
        char *text = r->text + r->cell_starts[header->cell_of_extra[i]];
        bool declared = is_declared_column(header->extra_names[i]);
        if (declared && decimal_comma) {
            use_decimal_point(text);
        }
        header->extra_texts[i] = unguarded(text);
        if (declared && !is_utf8(text)) {
            return refuse(r->error, "column %.40s is not UTF-8; save the file as CSV UTF-8",
                          header->extra_names[i]);
        }
    }
    *(extra_cells *)(void *)((char *)r->row + r->layout->extras_offset) = (extra_cells){
        header->extra_count, (const char *const *)header->extra_names, header->extra_texts};
    return true;
}

static bool parse_row(reading *r) {
    if (r->cell_count < r->header.width || r->filled_count > r->header.width) {
        return refuse(r->error, "the row has %zu cells and the header has %zu", r->cell_count,
                      r->header.width);
    }
    bool decimal_comma = csv_get_delim(&r->parser) != ',';
    for (size_t i = 0; i < r->layout->column_count; i++) {
        const char *text = cell_text(r, r->header.cell_of_column[i]);
        if (!cell_parse(&r->layout->columns[i], text, decimal_comma, r->row, r->error)) {
            return false;
        }
    }
    return r->layout->extras_offset == 0 || take_extras(r, decimal_comma);
}

static void on_cell(void *text, size_t length, void *context) {
    reading *r = context;
    r->failed = r->failed || !keep_cell(r, text, length);
}

static void on_row_end(int terminator, void *context) {
    reading *r = context;
    bool cut_short = r->filled_count > 0 && r->cell_count < r->header.width;
    if (terminator == EOF && cut_short) {
        return; // The row stays open, which marks it as torn.
    }
    if (!r->failed && r->filled_count > 0) {
        r->failed = r->header.width == 0
                        ? !take_header(r, terminator)
                        : !parse_row(r) || !r->reader->visit(r->row, r->reader->context, r->error);
    }
    r->row_open = false;
    r->text_length = r->cell_count = r->filled_count = 0;
}

static size_t occurrences(const char *text, char wanted) {
    size_t count = 0;
    for (; *text != '\0'; text++) {
        count += *text == wanted;
    }
    return count;
}

static void choose_delimiter(reading *r, const char *line) {
    char delimiter = ',';
    for (const char *other = ";\t"; *other != '\0'; other++) {
        if (occurrences(line, *other) > occurrences(line, delimiter)) {
            delimiter = *other;
        }
    }
    csv_set_delim(&r->parser, (unsigned char)delimiter);
}

static bool feed_line(reading *r, const char *line, size_t length) {
    bool before_header = r->header.width == 0 && !r->row_open;
    r->row_open = true;
    if (memchr(line, '\0', length) != NULL) {
        r->zero_filled = r->header.width > 0 && line[length - 1] == '\0';
        return r->zero_filled ||
               refuse(r->error,
                      "a NUL byte, as in UTF-16 or a workbook; save the file as CSV UTF-8");
    }
    if (before_header) {
        size_t mark = strncmp(line, BYTE_ORDER_MARK, 3) == 0 ? 3 : 0;
        line += mark;
        length -= mark;
        choose_delimiter(r, line);
    }
    if (csv_parse(&r->parser, line, length, on_cell, on_row_end, r) != length && !r->failed) {
        return refuse(r->error, "%s",
                      csv_error(&r->parser) == CSV_EPARSE ? "a quote is misplaced or never closed"
                                                          : "out of memory");
    }
    return !r->failed;
}

// The file ends within a row. `one_line` says that no line end has come since the row began. If one
// has, a stray quote has swallowed other rows, which must not pass for a torn one.
static bool end_open_row(reading *r, bool one_line) {
    if (r->zero_filled || (one_line && r->reader->require_line_end && !r->edited)) {
        return true;
    }
    if (csv_fini(&r->parser, on_cell, on_row_end, r) != 0) {
        return one_line || refuse(r->error, "a quote is never closed");
    }
    r->row_open = r->cell_count > 0;
    return !r->failed;
}

// getline() for lines that end in LF, CRLF or CR.
static size_t read_line(FILE *in, char **line, size_t *capacity) {
    size_t length = 0;
    for (int c = 0; c != '\n' && c != '\r' && (c = getc_unlocked(in)) != EOF;) {
        if (length + sizeof "\r\n" > *capacity) {
            *capacity = 2 * *capacity + sizeof "\r\n";
            *line = checked_realloc(*line, *capacity, 1);
        }
        (*line)[length++] = (char)c;
        if (c == '\r' && ungetc(getc_unlocked(in), in) == '\n') {
            (*line)[length++] = (char)getc_unlocked(in);
        }
        (*line)[length] = '\0';
    }
    return length;
}

static bool feed_lines(reading *r, FILE *in) {
    g_autofree char *line = NULL;
    size_t capacity = 0;
    size_t offset = 0;
    bool ok = true;
    bool one_line = false;
    size_t length = 0;
    for (size_t number = 1; ok && (length = read_line(in, &line, &capacity)) > 0; number++) {
        one_line = !r->row_open && line[length - 1] != '\n' && line[length - 1] != '\r';
        if (!r->row_open) {
            r->error->line = number;
            r->reader->whole_bytes = offset;
        }
        ok = feed_line(r, line, length);
        offset += length;
    }
    ok = ok && (!ferror(in) || refuse(r->error, "%s", strerror(errno)));
    ok = ok && (!r->row_open || end_open_row(r, one_line));
    if (r->row_open) {
        r->reader->torn_line = r->error->line;
    } else {
        r->reader->whole_bytes = offset;
    }
    return ok;
}

bool rows_read(const row_layout *layout, FILE *in, row_reader *reader, sb_error *error) {
    reader->torn_line = reader->whole_bytes = 0;
    reader->appendable = false;
    error->line = 0;
    reading *r = calloc(1, sizeof *r);
    void *row = calloc(1, layout->row_size);
    bool ok = r != NULL && row != NULL;
    if (ok) {
        r->layout = layout;
        r->reader = reader;
        r->error = error;
        r->row = row;
        csv_init(&r->parser, CSV_STRICT | CSV_STRICT_FINI | CSV_REPALL_NL);
        csv_set_blk_size(&r->parser, 1 << 16);
        ok = feed_lines(r, in);
        if (r->header.width == 0) {
            reader->whole_bytes = 0;
        }
        header_free(&r->header);
        csv_free(&r->parser);
        free(r->text);
    } else {
        refuse(error, "out of memory");
    }
    free(row);
    free(r);
    return ok;
}
