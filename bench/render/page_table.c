#include "render/page_table.h"

#include "base/memory.h"
#include "render/figure.h"
#include "render/text.h"

#include <stdlib.h>

#define MAX_CELLS 16000
#define MAX_ROWS 1000

static void write_cell(FILE *out, const table *t, size_t row, size_t col) {
    const table_cell *cell = &t->cells[row * t->column_count + col];
    if (t->columns[col].unit == UNIT_TEXT) {
        fputs("<td class=\"text\">", out);
    } else if (isfinite(cell->figure.value)) {
        fprintf(out, "<td data-v=\"%.9g\">", cell->figure.value);
    } else {
        fputs("<td class=\"void\">", out);
    }
    if (cell->series != 0) {
        fprintf(out, "<i style=\"background:%s\"></i>", numbered_style(cell->series - 1).colour);
    }
    short_text buffer;
    write_html(out, table_cell_text(t, row, col, &buffer));
}

// The largest figure in the row's last columns of one unit, where a status outweighs any figure.
// For a table of instances that is how hard the instance is.
static double row_weight(const table *t, size_t row) {
    unit last = t->columns[t->column_count - 1].unit;
    double weight = 0;
    for (size_t col = t->column_count; col-- > 0 && last != UNIT_TEXT;) {
        const table_cell *cell = &t->cells[row * t->column_count + col];
        if (t->columns[col].unit == last) {
            weight = fmax(weight, cell->text != NULL ? INFINITY : cell->figure.value);
        }
    }
    return weight;
}

// Marks the `wanted` heaviest rows, and among equals the first. The caller frees the marks.
static bool *choose_rows(const table *t, size_t wanted) {
    size_t count = table_row_count(t);
    sample weights = {0};
    for (size_t row = 0; row < count; row++) {
        sample_add(&weights, row_weight(t, row));
    }
    sample_sort(&weights);
    double least = wanted > 0 ? weights.values[count - wanted] : INFINITY;
    size_t equals_left = 0;
    for (size_t i = count - wanted; i < count; i++) {
        equals_left += weights.values[i] == least;
    }
    bool *chosen = checked_calloc(count, sizeof *chosen);
    for (size_t row = 0; row < count; row++) {
        double weight = row_weight(t, row);
        chosen[row] = weight > least || (weight == least && equals_left > 0);
        equals_left -= chosen[row] && weight == least;
    }
    free(weights.values);
    return chosen;
}

static size_t smaller(size_t a, size_t b) {
    return a < b ? a : b;
}

void page_write_table(FILE *out, const table *t) {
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
    bool *chosen = choose_rows(t, shown);
    for (size_t row = 0; row < count; row++) {
        for (size_t col = 0; col < t->column_count && chosen[row]; col++) {
            fputs(col == 0 ? "<tr>" : "", out);
            write_cell(out, t, row, col);
            fputs(col + 1 == t->column_count ? "</td></tr>\n" : "</td>", out);
        }
    }
    free(chosen);
    fputs("</tbody></table></div>\n<p class=\"note\">", out);
    write_html(out, t->caption);
    if (shown < count) {
        fprintf(out, " <b>Only %s of %s rows are shown%s; the file has all.</b>",
                quantity((double)shown, UNIT_COUNT).text, quantity((double)count, UNIT_COUNT).text,
                t->columns[t->column_count - 1].unit == UNIT_TEXT ? "" : ", the hardest ones");
    }
    fprintf(out, " <span class=\"file\">tables/%s.%s</span></p></details>\n", t->name,
            t->csv_only ? "csv" : "{csv,md,tex}");
}
