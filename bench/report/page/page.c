#include "report/page/page.h"

#include "base/files.h"

#include <inttypes.h>
#include <stdlib.h>

#define PAGE_BUDGET 2800000 // Bytes of data, past which files stay in the report's folder alone.

extern const char embedded_page_css[], embedded_print_css[], embedded_data_js[],
    embedded_choices_js[], embedded_tables_js[], embedded_marks_js[], embedded_drawing_js[],
    embedded_plots_js[], embedded_views_js[], embedded_main_js[];

// An option's value is the puzzle and the number of its part, or 0 for all of it.
static void write_scopes(FILE *out, const chapter *c) {
    write_element(out, "<optgroup label=\"", c->puzzle->name, "\">");
    fprintf(out, "<option value=\"%s/0\">", c->slug);
    write_element(out, "All of ", c->puzzle->name, "</option>");
    for (int sizes = 0; sizes <= 1; sizes++) {
        for (size_t i = 0; i < c->parts.count; i++) {
            const chapter *part = &c->parts.items[i];
            if (sizes && !isnan(part->size)) {
                fprintf(out, "<option value=\"%s/%zu/size\">Size %.9g</option>", c->slug, i + 1,
                        part->size);
            } else if (!sizes && part->corpus != NULL) {
                fprintf(out, "<option value=\"%s/%zu\">", c->slug, i + 1);
                write_element(out, "", part->corpus, "</option>");
            }
        }
    }
    fputs("</optgroup>\n", out);
}

// The bar that stays in view, with the reader's choices.
static void write_navigation(FILE *out, const report *r) {
    const study *s = r->study;
    const chapter *end = r->chapters + s->puzzle_count;
    fputs("<nav><div class=\"links\"><a href=\"#answer\">Answer</a><a href=\"#setup\">Setup</a>",
          out);
    for (const chapter *c = r->chapters; c < end; c++) {
        fprintf(out, "<a href=\"#puzzle-%s\" data-puzzle=\"%s\">", c->slug, c->slug);
        write_element(out, "", c->puzzle->name, "</a>");
    }
    fputs("</div>\n<select id=\"scope\" aria-label=\"Corpus or size\" autocomplete=\"off\">"
          "<option value=\"\">All instances</option>\n",
          out);
    for (const chapter *c = r->chapters; c < end; c++) {
        write_scopes(out, c);
    }
    fputs("</select>\n<details id=\"solvers\"><summary>Solvers</summary><div><p>"
          "<button id=\"all\">All</button> <button id=\"none\">None</button></p>\n",
          out);
    for (const study_solver *solver = s->solvers; solver < s->solvers + s->solver_count; solver++) {
        if (solver->chosen) {
            fprintf(out,
                    "<label><input type=\"checkbox\" value=\"%" PRIu32
                    "\" checked autocomplete=\"off\"><span>",
                    solver->number + 1);
            write_solver_name(out, solver);
            fputs("</span></label>\n", out);
        }
    }
    fputs("</div></details></nav>\n", out);
}

static void write_header(FILE *out, const report *r) {
    const study *s = r->study;
    write_element(out, "<main><header><h1>", r->options->title, "</h1>");
    fprintf(out, "<p class=\"note\">%s run%s", count_text(s->chosen_run_count).text,
            plural(s->chosen_run_count));
    char day[sizeof "2000-01-01"];
    const char *started = s->folder_count == 1 ? s->folders->manifest.started : NULL;
    snprintf(day, sizeof day, "%.10s", started != NULL ? started : "");
    write_element(out, *day != '\0' ? ", " : "", day, "</p></header>\n");
    fputs("<p id=\"lack\" class=\"banner notice\">Plots, tables and filters need a browser of 2023 "
          "or later, "
          "with JavaScript. They are also in the folders plots and tables.</p>\n"
          "<p id=\"filters\" class=\"banner notice\" hidden></p>\n",
          out);
}

static void write_banner(FILE *out, const char *attributes, const char *text) {
    if (text != NULL && *text != '\0') {
        fprintf(out, "<div %s>", attributes);
        write_element(out, "<p>", text, "</p></div>\n");
    }
}

static void write_answers(FILE *out, const report *r) {
    fputs("<section id=\"answer\">\n", out);
    write_banner(out,
                 table_row_count(r->faults) > 0 ? "id=\"faulty\" class=\"banner alarm\""
                                                : "class=\"banner sound\"",
                 r->faults->caption);
    write_banner(out, "id=\"limited\" class=\"banner caution\"", r->unfinished->caption);
    write_banner(out, "class=\"banner notice\"", r->filter);
    for (const chapter *c = r->chapters; c < r->chapters + r->study->puzzle_count; c++) {
        fprintf(out, "<article class=\"card\" data-puzzle=\"%s\">", c->slug);
        write_element(out, "<h3>", c->puzzle->name, "</h3>\n<div>");
        write_answer(out, c);
        fputs("</div></article>\n", out);
    }
    if (r->warnings.count > 0) {
        fputs("<div class=\"banner caution\"><p>Warnings on the whole report</p>\n", out);
        write_sentences(out, &r->warnings);
        fputs("</div>\n", out);
    }
    fputs("<div id=\"setup\">", out);
    write_conditions(out, r->study);
    fputs("</div>\n</section>\n<div id=\"views\"></div>\n", out);
}

static void carry_file(archive *a, const report *r, const char *folder, const char *name,
                       const char *extension) {
    g_autofree char *path = checked_format("%s/%s/%s.%s", r->options->out, folder, name, extension);
    g_autofree char *bytes = NULL;
    gsize size = 0;
    if (g_file_get_contents(path, &bytes, &size, NULL) &&
        archive_page_bytes(a) + size < PAGE_BUDGET) {
        fwrite(bytes, 1, size, archive_begin_file(a));
        archive_end_file(a, folder, name, extension);
    }
}

// So that a page that is sent alone still has the files for a paper.
static void carry_files(archive *a, const report *r) {
    for (size_t i = 0; i < r->table_count; i++) {
        if (!r->tables[i]->csv_only && r->tables[i]->maker.add_cells == NULL) {
            carry_file(a, r, TABLE_FOLDER, r->tables[i]->name, "tex");
        }
    }
    for (int headlines = 1; headlines >= 0 && r->plots_drawn; headlines--) {
        for (size_t i = 0; i < r->plot_count; i++) {
            for (const char *const *kind = (const char *const[]){"pdf", "gp", "dat", NULL};
                 *kind != NULL && r->plots[i]->is_headline == headlines; kind++) {
                carry_file(a, r, PLOT_FOLDER, r->plots[i]->name, *kind);
            }
        }
    }
}

void page_write(FILE *out, const report *r) {
    write_element(out,
                  "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
                  "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
                  "<link rel=\"icon\" href=\"data:,\">\n<title>",
                  r->options->title, "</title>\n");
    fprintf(out, "<style>\n%s%s</style>\n</head>\n<body>\n", embedded_page_css, embedded_print_css);
    write_navigation(out, r);
    write_header(out, r);
    write_answers(out, r);
    write_setup(out, r->study);
    fputs("</main>\n<div id=\"tip\" role=\"tooltip\" hidden></div>\n", out);
    archive *a = archive_new();
    carry_views(a, r);
    carry_files(a, r);
    archive_close(a, out);
    fprintf(out, "<script>\n\"use strict\";\n%s%s%s%s%s%s%s%s</script>\n</body>\n</html>\n",
            embedded_data_js, embedded_choices_js, embedded_tables_js, embedded_marks_js,
            embedded_drawing_js, embedded_plots_js, embedded_views_js, embedded_main_js);
}
