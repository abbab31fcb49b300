#include "report/page.h"

#include "base/memory.h"
#include "render/embedded.h"
#include "render/page_table.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static void write_element(FILE *out, const char *opening, const char *text, const char *closing) {
    fputs(opening, out);
    write_html(out, text);
    fputs(closing, out);
}

static void write_sentences(FILE *out, const sentence_list *list) {
    fputs("<ul>\n", out);
    for (size_t i = 0; i < list->count; i++) {
        write_element(out, "<li>", list->items[i], "</li>\n");
    }
    fputs("</ul>\n", out);
}

// As an image rather than inline, so that the plots' ids do not clash and nothing in them can run.
static void write_data_url(FILE *out, const char *path) {
    FILE *in = fopen(path, "r");
    if (in == NULL) {
        die_at(EXIT_FAILED, path, 0, "gnuplot did not write this: %s", strerror(errno));
    }
    fputs("data:image/svg+xml,", out);
    for (int c = getc_unlocked(in); c != EOF; c = getc_unlocked(in)) {
        if (c < ' ') {
            putc_unlocked(' ', out);
        } else if (c > '~' || c == '"' || c == '%' || c == '#' || c == '&' || c == '<' ||
                   c == '>') {
            fprintf(out, "%%%02X", (unsigned)c);
        } else {
            putc_unlocked(c, out);
        }
    }
    fclose(in);
}

static void write_figure(FILE *out, const figure *f, const char *plot_folder) {
    char *path = checked_format("%s/%s.svg", plot_folder, f->name);
    write_element(out, "<figure><img alt=\"", f->title, "\" src=\"");
    write_data_url(out, path);
    write_element(out, "\"><figcaption class=\"note\">", f->caption, "");
    fprintf(out,
            " <span class=\"file\">plots/%s.{svg,png,pdf,gp,dat}</span></figcaption></figure>\n",
            f->name);
    free(path);
}

static void write_figures(FILE *out, const chapter *c, const char *plot_folder) {
    for (size_t i = 0; i < c->figure_count; i++) {
        const char *group = c->figures[i]->group;
        if (i == 0 || strcmp(group, c->figures[i - 1]->group) != 0) {
            write_element(out, "<h3>", group, "</h3>\n<div class=\"plots\">\n");
        }
        write_figure(out, c->figures[i], plot_folder);
        if (i + 1 == c->figure_count || strcmp(group, c->figures[i + 1]->group) != 0) {
            fputs("</div>\n", out);
        }
    }
}

static void write_tables(FILE *out, const chapter *c, bool per_instance) {
    for (size_t i = c->answer_tables; i < c->table_count; i++) {
        if (c->tables[i]->csv_only == per_instance && !c->tables[i]->unlisted) {
            page_write_table(out, c->tables[i]);
        }
    }
}

static void write_chapter(FILE *out, const report *r, const chapter *c, const char *plot_folder) {
    fprintf(out, "<section id=\"puzzle-%s\">", c->slug);
    write_element(out, "<h2>", c->puzzle->name, "</h2>\n");
    write_tables(out, c, false);
    if (r->plots_drawn) {
        write_figures(out, c, plot_folder);
    }
    fputs("<h3>Instances</h3>\n", out);
    write_tables(out, c, true);
    fputs("</section>\n", out);
}

static void write_facts(FILE *out, const study_folder *folder, bool named) {
    write_element(out, named ? "<br>" : "", named ? folder->label : "", "");
    static const char *const facts[] = {"started", "machine.cpu", "build.compiler"};
    for (size_t i = 0; i < sizeof facts / sizeof *facts; i++) {
        const char *fact = manifest_text(folder->manifest, facts[i]);
        write_element(out, *fact != '\0' ? " · " : "", fact, "");
    }
}

static bool has_manifest(const study *s) {
    bool any = false;
    for (size_t i = 0; i < s->folder_count; i++) {
        any |= s->folders[i].manifest != NULL;
    }
    return any && !s->hides_solvers;
}

static void write_heading(FILE *out, const report *r) {
    const study *s = r->study;
    fprintf(out, "<header><h1>searchbench report</h1>\n<p class=\"note\">%s run%s",
            quantity((double)s->chosen_run_count, UNIT_COUNT).text, plural(s->chosen_run_count));
    for (size_t i = 0; i < s->folder_count; i++) {
        write_facts(out, &s->folders[i], s->folder_count > 1);
    }
    fputs("</p>\n<nav><a href=\"#answer\">Answer</a>", out);
    for (size_t i = 0; i < s->puzzle_count; i++) {
        fprintf(out, "<a href=\"#puzzle-%s\">", r->chapters[i].slug);
        write_element(out, "", s->puzzles[i].name, "</a>");
    }
    fprintf(out, "%s</nav></header>\n",
            has_manifest(s) ? "<a href=\"#manifest\">Manifest</a>" : "");
}

static void write_unless_empty(FILE *out, table *t) {
    if (table_row_count(t) > 0 && !t->unlisted) {
        page_write_table(out, t);
    }
}

static void write_answer(FILE *out, const report *r) {
    bool faulty = table_row_count(r->faults) > 0;
    fprintf(out, "<section id=\"answer\">\n<div class=\"%s\">", faulty ? "alarm" : "sound");
    write_element(out, "<p><b>", r->faults->caption, "</b></p>\n");
    write_unless_empty(out, r->faults);
    fputs("</div>\n<dl>\n", out);
    for (size_t i = 0; i < r->study->puzzle_count; i++) {
        write_element(out, "<dt>", r->study->puzzles[i].name, "</dt><dd>");
        write_sentences(out, &r->chapters[i].verdict);
        fputs("</dd>\n", out);
    }
    fputs("</dl>\n", out);
    for (const chapter *c = r->chapters; c < r->chapters + r->study->puzzle_count; c++) {
        for (size_t i = 0; i < c->answer_tables; i++) {
            write_unless_empty(out, c->tables[i]);
        }
    }
    write_unless_empty(out, r->winners.optimal);
    write_unless_empty(out, r->winners.bounded);
    write_unless_empty(out, r->kept_runs);
    if (r->warnings.count > 0) {
        fputs("<div class=\"caution\"><p><b>Warnings</b></p>\n", out);
        write_sentences(out, &r->warnings);
        fputs("</div>\n", out);
    }
    fputs("</section>\n", out);
}

static void write_manifests(FILE *out, const study *s) {
    fputs("<section id=\"manifest\"><h2>Manifest</h2>\n", out);
    for (const study_folder *folder = s->folders; folder < s->folders + s->folder_count; folder++) {
        if (folder->manifest == NULL) {
            continue;
        }
        if (s->folder_count > 1) {
            write_element(out, "<h3>", folder->label, "</h3>\n");
        }
        char *text =
            checked(json_dumps(folder->manifest, JSON_INDENT(2) | JSON_REAL_PRECISION(15)));
        write_element(out, "<pre>", text, "</pre>\n");
        free(text);
    }
    fputs("</section>\n", out);
}

void page_write(FILE *out, const report *r, const char *plot_folder) {
    fprintf(out,
            "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
            "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
            "<title>searchbench report</title>\n<style>\n%s</style>\n</head>\n<body>\n",
            embedded_page_css);
    write_heading(out, r);
    write_answer(out, r);
    for (size_t i = 0; i < r->study->puzzle_count; i++) {
        write_chapter(out, r, &r->chapters[i], plot_folder);
    }
    if (has_manifest(r->study)) {
        write_manifests(out, r->study);
    }
    fprintf(out, "<script>\n%s</script>\n</body>\n</html>\n", embedded_page_js);
}
