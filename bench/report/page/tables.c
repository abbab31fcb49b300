// A table's block in the page, and its files.
#include "report/page/sections.h"

#include "render/excerpt.h"
#include "render/latex.h"
#include "render/page/html_table.h"
#include "report/outputs.h"

#define MAX_ROWS 1000
#define MIN_ROWS 10
#define MAX_PAGE_CELLS 18000 // Of all long tables together.
#define LONG_CELLS 200

static bool is_long(const table *t) {
    return table_row_count(t) * t->column_count > LONG_CELLS;
}

// Only a table whose rows are made on demand grows with the runs.
static size_t room_for_rows(const report *r, const table *t) {
    if (t->maker.add_cells == NULL) {
        return MAX_ROWS;
    }
    double sharers = 0;
    for (size_t i = 0; i < r->table_count; i++) {
        sharers += r->tables[i]->maker.add_cells != NULL && is_long(r->tables[i]);
    }
    double cells = MAX_PAGE_CELLS / fmax(sharers, 1);
    return (size_t)fmax(MIN_ROWS,
                        fmin(MAX_ROWS, fmax(cells, LONG_CELLS) / (double)t->column_count));
}

static void carry(const page *p, table *t, const char *extension, void (*write)(FILE *, table *)) {
    write(archive_begin_file(p->carried), t);
    archive_end_file(p->carried, TABLE_FOLDER, t->name, extension);
}

void carry_table(const page *p, table *t) {
    carry(p, t, "md", table_write_markdown);
    carry(p, t, "tex", latex_write_table);
    carry(p, t, "csv", table_write_csv);
}

void write_downloads(FILE *out, const char *folder, const char *name) {
    fprintf(out, "<span class=\"downloads\" data-files=\"%s/%s\"></span>", folder, name);
}

void write_table_block(const page *p, table *t) {
    if (table_row_count(t) == 0 || t->unlisted) {
        return;
    }
    table *shown = table_excerpt(t, room_for_rows(p->report, t));
    fprintf(p->out, "<details class=\"table\"%s>", t->folded ? "" : " open");
    write_element(p->out, "<summary>", t->title, "</summary>\n");
    if (t->folded && is_long(shown)) {
        carry(p, shown, "html", html_write_table);
        fprintf(p->out, "<div class=\"scroll\" data-carried=\"" TABLE_FOLDER "/%s.html\">",
                t->name);
    } else {
        fputs("<div class=\"scroll\">", p->out);
        html_write_table(p->out, shown);
    }
    write_element(p->out, "</div>\n<p class=\"note\">", shown->caption, " ");
    write_downloads(p->out, TABLE_FOLDER, t->name);
    fputs("</p></details>\n", p->out);
    carry_table(p, shown);
    table_free(shown);
}
