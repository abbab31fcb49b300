#include "render/page_table.h"

#include "base/memory.h"
#include "render/figure.h"
#include "render/text.h"

#include <stdlib.h>

#define MAX_CELLS 16000
#define MAX_ROWS 1000

static void write_cell(FILE *out, const table_cell *cell, unit u) {
    if (u == UNIT_TEXT) {
        fputs("<td class=\"text\">", out);
    } else if (isfinite(cell->figure.value)) {
        fprintf(out, "<td data-v=\"%.9g\">", cell->figure.value);
    } else {
        fputs("<td class=\"void\">", out);
    }
    if (cell->series != 0) {
        fprintf(out, "<i style=\"background:%s\"></i>", numbered_style(cell->series - 1).colour);
    }
    if (cell->is_link) {
        fputs("<a href=\"", out);
        write_url_path(out, cell->text);
        fputs("\">", out);
    }
    short_text buffer;
    write_html(out, table_cell_text(cell, u, &buffer));
    fputs(cell->is_link ? "</a></td>" : "</td>", out);
}

static void write_row(FILE *out, table *t, size_t row) {
    const table_cell *cells = table_row(t, row);
    fputs("<tr>", out);
    for (size_t col = 0; col < t->column_count; col++) {
        write_cell(out, &cells[col], t->columns[col].unit);
    }
    fputs("</tr>\n", out);
}

// Among equals, the first. There are more rows than `wanted`.
static void write_heaviest_rows(FILE *out, table *t, size_t wanted) {
    const row_maker *maker = &t->maker;
    double *weights = checked_calloc(maker->count, sizeof *weights);
    for (size_t row = 0; row < maker->count; row++) {
        weights[row] = maker->weigh(maker->context, row);
    }
    sample_sort(&(sample){weights, maker->count});
    double least = wanted > 0 ? weights[maker->count - wanted] : INFINITY;
    size_t equals_left = 0;
    for (size_t i = maker->count - wanted; i < maker->count; i++) {
        equals_left += weights[i] == least;
    }
    free(weights);
    for (size_t row = 0; row < maker->count; row++) {
        double weight = maker->weigh(maker->context, row);
        if (weight > least || (weight == least && equals_left > 0)) {
            equals_left -= weight == least;
            write_row(out, t, row);
        }
    }
}

static void write_rows(FILE *out, table *t, size_t wanted) {
    if (wanted < table_row_count(t) && t->maker.weigh != NULL) {
        write_heaviest_rows(out, t, wanted);
        return;
    }
    for (size_t row = 0; row < wanted; row++) {
        write_row(out, t, row);
    }
}

static size_t smaller(size_t a, size_t b) {
    return a < b ? a : b;
}

void page_write_table(FILE *out, table *t) {
    size_t count = table_row_count(t);
    size_t shown = smaller(count, smaller(MAX_ROWS, MAX_CELLS / t->column_count));
    fprintf(out, "<details%s><summary>", t->folded ? "" : " open");
    write_html(out, t->title);
    fprintf(out, "</summary>\n<div class=\"scroll\"><table id=\"%s\"><thead><tr>", t->name);
    for (size_t col = 0; col < t->column_count; col++) {
        fprintf(out, "<th%s><button>", t->columns[col].unit == UNIT_TEXT ? " class=\"text\"" : "");
        write_html(out, t->columns[col].title);
        fputs("</button></th>", out);
    }
    fputs("</tr></thead><tbody>\n", out);
    write_rows(out, t, shown);
    fputs("</tbody></table></div>\n<p class=\"note\">", out);
    write_html(out, t->caption);
    if (shown < count) {
        fprintf(out, " <b>Only %s of %s rows are shown, the %s ones; the file has all.</b>",
                quantity((double)shown, UNIT_COUNT).text, quantity((double)count, UNIT_COUNT).text,
                t->maker.weigh != NULL ? t->maker.heaviest : "first");
    }
    fprintf(out, " <span class=\"file\">tables/%s.%s</span></p></details>\n", t->name,
            t->csv_only ? "csv" : "{csv,md,tex}");
}
