#include "render/page/html_table.h"

#include "render/figure.h"
#include "render/text.h"

#include <inttypes.h>

void html_write_marker(FILE *out, uint32_t number) {
    series_style style = numbered_style(number);
    fprintf(out, "<svg class=\"marker\" style=\"--c:%s\"><use href=\"#marker%d\"/></svg>",
            style.colour, style.marker);
}

static void write_cell(FILE *out, const table_cell *cell, unit u) {
    const char *best = cell->is_best ? " class=\"best\"" : "";
    if (u == UNIT_TEXT) {
        fputs("<td class=\"text\">", out);
    } else if (isfinite(cell->figure.value)) {
        fprintf(out, "<td data-v=\"%.*g\"%s>", u == UNIT_COUNT ? 15 : 4, cell->figure.value, best);
    } else {
        fputs("<td class=\"void\">", out);
    }
    if (cell->series != 0) {
        html_write_marker(out, cell->series - 1);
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

static void write_row(FILE *out, const table *t, const table_cell *cells) {
    fputs("<tr", out);
    bool owned = false;
    for (size_t col = 0; col < t->key_columns; col++) {
        if (cells[col].series != 0) {
            fprintf(out, "%s%" PRIu32, owned ? " " : " data-owners=\"", cells[col].series);
            owned = true;
        }
    }
    fputs(owned ? "\">" : ">", out);
    for (size_t col = 0; col < t->column_count; col++) {
        write_cell(out, &cells[col], t->columns[col].unit);
    }
    fputs("</tr>\n", out);
}

static void write_heading(FILE *out, const table_column *heading) {
    fprintf(out, "<th%s data-key=\"", heading->unit == UNIT_TEXT ? " class=\"text\"" : "");
    write_html(out, heading->series == 0 ? heading->key : "");
    fputs("\"", out);
    if (heading->series != 0) {
        fprintf(out, " data-owner=\"%" PRIu32 "\">", heading->series);
        html_write_marker(out, heading->series - 1);
    }
    fputs(heading->series != 0 ? "<button>" : "><button>", out);
    write_html(out, heading->title);
    fputs("</button></th>", out);
}

void html_write_table(FILE *out, table *t) {
    fprintf(out, "<table id=\"%s\" data-keys=\"%zu\"><thead><tr>", t->name, t->key_columns);
    for (size_t col = 0; col < t->column_count; col++) {
        write_heading(out, &t->columns[col]);
    }
    fputs("</tr></thead><tbody>\n", out);
    for (size_t row = 0; row < table_row_count(t); row++) {
        write_row(out, t, table_row(t, row));
    }
    fputs("</tbody></table>", out);
}
