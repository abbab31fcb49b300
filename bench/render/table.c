#include "render/table.h"

#include "base/memory.h"
#include "render/text.h"
#include "results/csv/columns.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

table *table_new(const char *prefix, const char *name, const char *title) {
    table *t = checked_calloc(1, sizeof *t);
    t->name = prefix != NULL ? checked_format("%s-%s", prefix, name) : checked_strdup(name);
    t->title = checked_strdup(title);
    t->caption = checked_strdup("");
    t->key_columns = 1;
    return t;
}

static void clear_cells(table *t) {
    for (size_t i = 0; i < t->cell_count; i++) {
        free(t->cells[i].text);
    }
    t->cell_count = 0;
}

void table_free(table *t) {
    for (size_t i = 0; i < t->column_count; i++) {
        free(t->columns[i].key);
        free(t->columns[i].title);
    }
    clear_cells(t);
    free(t->maker.context);
    free(t->columns);
    free(t->cells);
    free(t->name);
    free(t->title);
    free(t->caption);
    free(t);
}

table_column *table_add_column(table *t, const char *key, const char *title, unit u) {
    table_column *added = APPEND(t->columns, t->column_count);
    *added = (table_column){.key = checked_strdup(key), .title = checked_strdup(title), .unit = u};
    return added;
}

void table_add_ratio(table *t, ratio r) {
    *APPEND(t->cells, t->cell_count) = (table_cell){.figure = r};
}

void table_add_value(table *t, double value) {
    table_add_ratio(t, (ratio){value, NAN, NAN, 0});
}

void table_add_text(table *t, const char *text) {
    table_add_value(t, NAN);
    table_last_cell(t)->text = checked_strdup(text);
}

void table_add_series(table *t, const char *name, uint32_t number) {
    table_add_text(t, name);
    table_last_cell(t)->series = number + 1;
}

void table_add_link(table *t, const char *path) {
    table_add_text(t, path);
    table_last_cell(t)->is_link = true;
}

size_t table_row_count(const table *t) {
    if (t->maker.add_cells != NULL) {
        return t->maker.count;
    }
    return t->column_count > 0 ? t->cell_count / t->column_count : 0;
}

const table_cell *table_row(table *t, size_t row) {
    if (t->maker.add_cells == NULL) {
        return &t->cells[row * t->column_count];
    }
    clear_cells(t);
    t->maker.add_cells(t, t->maker.context, row);
    return t->cells;
}

const char *table_cell_text(const table_cell *cell, unit u, short_text *buffer) {
    if (cell->text != NULL) {
        return cell->text;
    }
    u = cell->unit != UNIT_TEXT ? cell->unit : u;
    *buffer = u == UNIT_RATIO ? ratio_text(cell->figure) : quantity(cell->figure.value, u);
    if (cell->unfinished > 0) {
        size_t length = strlen(buffer->text);
        snprintf(buffer->text + length, sizeof buffer->text - length, " (†%.20s)",
                 quantity(cell->unfinished, UNIT_COUNT).text);
    }
    if (cell->out_of > cell->figure.value) {
        size_t length = strlen(buffer->text);
        snprintf(buffer->text + length, sizeof buffer->text - length, " of %.20s",
                 count_text(cell->out_of).text);
    }
    return buffer->text;
}

// Line 0 holds the titles, and has no cells.
static const table_cell *line_cells(table *t, size_t line) {
    return line == 0 ? NULL : table_row(t, line - 1);
}

static const char *line_text(const table *t, const table_cell *cells, size_t col,
                             short_text *buffer) {
    return cells == NULL ? t->columns[col].title
                         : table_cell_text(&cells[col], t->columns[col].unit, buffer);
}

void table_write_terminal(FILE *out, table *t) {
    size_t rows = table_row_count(t);
    short_text buffer;
    g_autofree size_t *widths = checked_calloc(t->column_count, sizeof *widths);
    for (size_t line = 0; line <= rows; line++) {
        const table_cell *cells = line_cells(t, line);
        for (size_t col = 0; col < t->column_count; col++) {
            size_t width = text_width(line_text(t, cells, col, &buffer));
            widths[col] = width > widths[col] ? width : widths[col];
        }
    }
    for (size_t line = 0; line <= rows; line++) {
        const table_cell *cells = line_cells(t, line);
        int owed = 0; // Padding waits for the next text, so that no line ends in spaces.
        for (size_t col = 0; col < t->column_count; col++) {
            const char *text = line_text(t, cells, col, &buffer);
            int padding = (int)(widths[col] - text_width(text));
            bool left = t->columns[col].unit == UNIT_TEXT;
            owed += left ? 0 : padding;
            if (*text != '\0') {
                fprintf(out, "%*s", owed, "");
                write_plain(out, text);
                owed = 0;
            }
            owed += 2 + (left ? padding : 0);
        }
        fputc('\n', out);
    }
}

void table_write_markdown(FILE *out, table *t) {
    short_text buffer;
    for (size_t line = 0; line <= table_row_count(t); line++) {
        const table_cell *cells = line_cells(t, line);
        for (size_t col = 0; col < t->column_count; col++) {
            const char *text = line_text(t, cells, col, &buffer);
            fputs("| ", out);
            if (line > 0 && text == buffer.text) {
                fprintf(out, cells[col].is_best ? "**%s**" : "%s", text);
            } else {
                write_markdown(out, text);
            }
            fputc(' ', out);
        }
        fputs("|\n", out);
        for (size_t col = 0; col < t->column_count && line == 0; col++) {
            fputs(t->columns[col].unit == UNIT_TEXT ? "|---" : "|--:", out);
            fputs(col + 1 == t->column_count ? "|\n" : "", out);
        }
    }
    fputc('\n', out);
    write_markdown(out, t->caption);
    fputc('\n', out);
}

static void write_csv_text(FILE *out, const char *text) {
    g_autofree char *cell = checked_calloc(TEXT_CELL_BOUND(strlen(text)), 1);
    fwrite(cell, 1, (size_t)(text_cell_format(text, cell) - cell), out);
}

static void write_csv_number(FILE *out, double value) {
    if (isfinite(value) && value == floor(value) && fabs(value) < 1e18) {
        fprintf(out, "%lld", (long long)value);
    } else if (isfinite(value)) {
        fprintf(out, "%.9g", value);
    }
}

static void write_csv_cell(FILE *out, const table_cell *cell, const table_column *heading) {
    if (cell->text != NULL) {
        write_csv_text(out, cell->text);
    } else {
        write_csv_number(out, cell->figure.value);
    }
    if (heading->marked) {
        fprintf(out, ",%" PRIu32, cell->unfinished);
    }
    if (heading->unit == UNIT_RATIO) {
        fputc(',', out);
        write_csv_number(out, cell->figure.low);
        fputc(',', out);
        write_csv_number(out, cell->figure.high);
        fprintf(out, ",%zu", cell->figure.count);
    }
}

void table_write_csv(FILE *out, table *t) {
    for (size_t col = 0; col < t->column_count; col++) {
        const char *key = t->columns[col].key;
        write_csv_text(out, key);
        if (t->columns[col].marked) {
            g_autofree char *marks = checked_format("%s_unfinished", key);
            fputc(',', out);
            write_csv_text(out, marks);
        }
        if (t->columns[col].unit == UNIT_RATIO) {
            fprintf(out, ",%s_low,%s_high,%s_instances", key, key, key);
        }
        fputc(col + 1 < t->column_count ? ',' : '\n', out);
    }
    for (size_t row = 0; row < table_row_count(t); row++) {
        const table_cell *cells = table_row(t, row);
        for (size_t col = 0; col < t->column_count; col++) {
            write_csv_cell(out, &cells[col], &t->columns[col]);
            fputc(col + 1 < t->column_count ? ',' : '\n', out);
        }
    }
}
