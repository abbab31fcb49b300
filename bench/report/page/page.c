#include "report/page/page.h"

#include "render/embedded.h"
#include "report/page/sections.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#define OPEN_GROUPS 2 // Of a chapter's plots; the others start folded.

static void write_sentences(FILE *out, const text_list *list) {
    for (size_t i = 0; i < list->count; i++) {
        write_element(out, i == 0 ? "<ul><li>" : "<li>", list->items[i],
                      i + 1 == list->count ? "</li></ul>\n" : "</li>\n");
    }
}

static void write_header(FILE *out, const report *r) {
    const study *s = r->study;
    write_element(out, "<main><header><h1>", r->options->title, "</h1>");
    fprintf(out, "<p class=\"note\">%s run%s",
            quantity((double)s->chosen_run_count, UNIT_COUNT).text, plural(s->chosen_run_count));
    char day[sizeof "2000-01-01"];
    snprintf(day, sizeof day, "%.10s",
             s->folder_count == 1 && s->folders->manifest.started ? s->folders->manifest.started
                                                                  : "");
    write_element(out, *day != '\0' ? ", " : "", day, "</p></header>\n");
    fputs("<noscript><p class=\"banner notice\">Plots, long tables and downloads need JavaScript. "
          "They are also in the folders plots and tables.</p></noscript>\n",
          out);
}

static void write_banner(const page *p, const char *kind, const char *text, table *details) {
    if (text != NULL && *text != '\0') {
        fprintf(p->out, "<div class=\"banner %s\">", kind);
        write_element(p->out, "<p>", text, "</p>\n");
        if (details != NULL) {
            write_table_block(p, details);
        }
        fputs("</div>\n", p->out);
    }
}

static void write_plots(const page *p, const chapter *c, size_t first, size_t end) {
    fputs("<div class=\"plots\">\n", p->out);
    for (size_t i = first; i < end; i++) {
        write_plot_place(p, c->figures[i]);
    }
    fputs("</div>\n", p->out);
}

// choices.js shows it in place of the whole puzzle's picture.
static void carry_part(const page *p, const chapter *c, size_t number) {
    const chapter *part = &c->parts[number];
    page inside = {archive_begin_file(p->carried), p->report, NULL};
    write_picture(inside.out, part);
    write_plots(&inside, part, 0, part->figure_count);
    char name[24];
    snprintf(name, sizeof name, "%zu", number);
    archive_end_file(p->carried, c->slug, name, "html");
    carry_table(p, part->summary);
}

static void write_card(const page *p, const chapter *c) {
    fprintf(p->out, "<article class=\"card\" data-puzzle=\"%s\">", c->slug);
    write_element(p->out, "<h3>", c->puzzle->name, "</h3>\n<div class=\"whole\">");
    for (size_t i = 0; i < c->answer_tables; i++) {
        if (!c->tables[i]->folded) {
            write_table_block(p, c->tables[i]);
        }
    }
    write_plots(p, c, 0, c->answer_figures);
    if (!c->study->is_stress) {
        write_picture(p->out, c);
    }
    fprintf(p->out, "<details class=\"verdict\"%s><summary>In words</summary>",
            c->study->is_stress ? " open" : "");
    write_sentences(p->out, &c->verdict);
    fputs("</details></div></article>\n", p->out);
    for (size_t i = 0; i < c->part_count; i++) {
        carry_part(p, c, i);
    }
}

static void write_answer(const page *p) {
    const report *r = p->report;
    fputs("<section id=\"answer\"><div class=\"banners\">\n", p->out);
    write_banner(p, table_row_count(r->faults) > 0 ? "alarm" : "sound", r->faults->caption,
                 r->faults);
    write_banner(p, "caution", r->unfinished->caption, r->unfinished);
    write_banner(p, "notice", r->filter, NULL);
    fputs("</div>\n", p->out);
    for (size_t i = 0; i < r->study->puzzle_count; i++) {
        write_card(p, &r->chapters[i]);
    }
    if (r->warnings.count > 0) {
        fputs("<div class=\"banner caution\"><p>Warnings</p>\n", p->out);
        write_sentences(p->out, &r->warnings);
        fputs("</div>\n", p->out);
    }
    fputs("<div id=\"setup\">", p->out);
    write_conditions(p->out, r->study);
    fputs("</div>\n", p->out);
    write_table_block(p, r->winners.optimal);
    write_table_block(p, r->winners.bounded);
    write_table_block(p, r->kept_runs);
    fputs("</section>\n", p->out);
}

static void write_plot_groups(const page *p, const chapter *c) {
    size_t groups = 0;
    for (size_t first = c->answer_figures, end; first < c->figure_count; first = end) {
        const char *group = c->figures[first]->group;
        bool listed = false;
        for (end = first; end < c->figure_count && strcmp(c->figures[end]->group, group) == 0;
             end++) {
            listed |= !c->figures[end]->unlisted;
        }
        if (listed) {
            bool open = !c->figures[first]->optional && groups++ < OPEN_GROUPS;
            fprintf(p->out, "<details class=\"group\"%s>", open ? " open" : "");
            write_element(p->out, "<summary>", group, "</summary>");
            write_plots(p, c, first, end);
            fputs("</details>\n", p->out);
        }
    }
}

static void write_chapter(const page *p, const chapter *c) {
    fprintf(p->out, "<section id=\"puzzle-%s\" data-puzzle=\"%s\">", c->slug, c->slug);
    write_element(p->out, "<h2>", c->puzzle->name, "</h2>\n");
    if (p->report->plots_drawn) {
        write_plot_groups(p, c);
    }
    fputs("<h3>Tables</h3>\n", p->out);
    for (size_t i = 0; i < c->table_count; i++) {
        table shown = *c->tables[i];
        shown.folded |= c->tables[i] == c->summary; // The picture shows as much.
        if (i >= c->answer_tables || shown.folded) {
            write_table_block(p, c->tables[i] == c->summary ? &shown : c->tables[i]);
        }
    }
    fputs("</section>\n", p->out);
}

// Links to kept output hold only in this folder. main.js knows it by this number.
static uint32_t folder_hash(const char *folder) {
    char *path = realpath(folder, NULL);
    uint32_t hash = 0;
    for (const char *at = path; at != NULL && *at != '\0'; at++) {
        hash = hash * 31 + (unsigned char)*at;
    }
    free(path);
    return hash;
}

void page_write(FILE *out, const report *r) {
    const study *s = r->study;
    page p = {out, r, archive_new()};
    write_element(out,
                  "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
                  "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
                  "<link rel=\"icon\" href=\"data:,\">\n<title>",
                  r->options->title, "</title>\n");
    fprintf(out, "<style>\n%s%s</style>\n</head>\n<body data-home=\"%" PRIu32 "\">\n%s",
            embedded_page_css, embedded_print_css,
            s->texts != NULL ? folder_hash(r->options->out) : 0, embedded_markers_svg);
    write_navigation(out, r);
    write_header(out, r);
    write_answer(&p);
    for (size_t i = 0; i < s->puzzle_count; i++) {
        write_chapter(&p, &r->chapters[i]);
    }
    write_setup(out, s);
    fputs("</main>\n<div id=\"tip\" role=\"tooltip\" hidden></div>\n", out);
    carry_plots(&p);
    archive_close(p.carried, out);
    fprintf(out, "<script>\n\"use strict\";\n%s%s%s%s%s%s%s</script>\n</body>\n</html>\n",
            embedded_archive_js, embedded_choices_js, embedded_tables_js, embedded_drawing_js,
            embedded_plots_js, embedded_pointing_js, embedded_main_js);
}
