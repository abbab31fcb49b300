#include "report/report.h"

#include "base/array.h"
#include "render/figure_files.h"
#include "render/gnuplot.h"
#include "render/latex.h"
#include "report/findings.h"
#include "report/page.h"
#include "results/folder.h"
#include "study/folder_warnings.h"

#include <stdlib.h>

#define MAX_PAPER_ROWS 1000 // TeX cannot measure a much longer table.
#define MAX_PRINTED_FAULTS 20

static void require_solver(const study *s, const char *name) {
    for (size_t i = 0; i < s->puzzle_count; i++) {
        if (puzzle_solver(&s->puzzles[i], name) < s->puzzles[i].solver_count) {
            return;
        }
    }
    die(EXIT_USAGE, "%s: no solver to report is named '%s'", s->folder, name);
}

static void fill_chapter(report *r, size_t index, const report_options *options) {
    chapter *c = &r->chapters[index];
    *c = chapter_open(&r->study, index, options->time, options->baseline);
    add_stress_budgets(c);
    add_memory_traces(c);
    find_winners(c, r->winners);
    warn_about_chapter(c, &r->warnings);
    add_summary_tables(c);
    add_instance_tables(c);
    if (!options->no_plots) {
        add_search_figures(c, options->scatter);
    }
}

static void write_table_file(const char *folder, const table *t, const char *extension,
                             void (*write)(FILE *, const table *)) {
    output_file file = output_open(folder, t->name, extension);
    write(file.stream, t);
    output_close(&file);
}

static void write_table(const char *folder, const table *t, FILE *document) {
    write_table_file(folder, t, ".csv", table_write_csv);
    if (!t->csv_only) {
        write_table_file(folder, t, ".md", table_write_markdown);
        write_table_file(folder, t, ".tex", latex_write_table);
    }
    if (!t->csv_only && t->cell_count > 0 && table_row_count(t) <= MAX_PAPER_ROWS) {
        latex_include_table(document, t);
    }
}

static void write_tables(const report *r, const char *out) {
    char *folder = checked_format("%s/tables", out);
    folder_create(folder);
    output_file document = output_open(folder, "all", ".tex");
    latex_begin_document(document.stream);
    write_table(folder, r->faults, document.stream);
    write_table(folder, r->winners, document.stream);
    for (const chapter *c = r->chapters; c < r->chapters + r->study.puzzle_count; c++) {
        for (size_t i = 0; i < c->table_count; i++) {
            write_table(folder, c->tables[i], document.stream);
        }
    }
    latex_end_document(document.stream);
    output_close(&document);
    free(folder);
}

static bool draw_plots(const report *r, const char *folder) {
    folder_create(folder);
    sentence_list scripts = {0};
    for (const chapter *c = r->chapters; c < r->chapters + r->study.puzzle_count; c++) {
        for (size_t i = 0; i < c->figure_count; i++) {
            figure_write_files(c->figures[i], folder);
            sentence_add(&scripts, "%s.gp", c->figures[i]->name);
        }
    }
    bool drawn = gnuplot_run(folder, scripts.items, scripts.count);
    sentences_free(&scripts);
    return drawn;
}

static void print_answer(const report *r) {
    printf("%s\n", r->faults->caption);
    size_t faults = table_row_count(r->faults);
    if (faults > 0) {
        table first_rows = *r->faults;
        first_rows.cell_count =
            first_rows.column_count * (faults < MAX_PRINTED_FAULTS ? faults : MAX_PRINTED_FAULTS);
        table_write_terminal(stdout, &first_rows);
    }
    for (const chapter *c = r->chapters; c < r->chapters + r->study.puzzle_count; c++) {
        putchar('\n');
        write_plain(stdout, c->puzzle->name);
        putchar('\n');
        sentences_print(stdout, "  ", &c->verdict);
        for (size_t i = 0; i < c->table_count; i++) {
            if (!c->tables[i]->folded) {
                putchar('\n');
                table_write_terminal(stdout, c->tables[i]);
                sentences_print(stdout, "", &(sentence_list){&c->tables[i]->caption, 1});
            }
        }
    }
    putchar('\n');
    fflush(stdout);
    sentences_print(stderr, "searchbench: warning: ", &r->warnings);
}

static void report_free(report *r) {
    for (size_t i = 0; i < r->study.puzzle_count; i++) {
        chapter_free(&r->chapters[i]);
    }
    free(r->chapters);
    table_free(r->faults);
    table_free(r->winners);
    sentences_free(&r->warnings);
    study_free(&r->study);
}

int report_make(const report_options *options) {
    report r = {.study = study_load(options->folder, &options->solvers)};
    for (size_t i = 0; i < options->solvers.count; i++) {
        require_solver(&r.study, options->solvers.names[i]);
    }
    if (options->baseline != NULL) {
        require_solver(&r.study, options->baseline);
    }
    r.faults = find_faults(&r.study);
    r.winners = winners_table_new();
    warn_about_folder(&r.study, &r.warnings);
    r.chapters = checked_calloc(r.study.puzzle_count, sizeof *r.chapters);
    for (size_t i = 0; i < r.study.puzzle_count; i++) {
        fill_chapter(&r, i, options);
    }

    write_tables(&r, options->out);
    char *plot_folder = checked_format("%s/plots", options->out);
    r.plots_drawn = !options->no_plots && draw_plots(&r, plot_folder);
    if (!r.plots_drawn && !options->no_plots) {
        sentence_add(&r.warnings, "There are no plots, because gnuplot is missing or failed.");
    }
    output_file page = output_open(options->out, "report", ".html");
    page_write(page.stream, &r, plot_folder);
    output_close(&page);
    print_answer(&r); // Last, so that a pipe that closes early costs no file.
    printf("Report: %s/report.html\nTables: %s/tables\n", options->out, options->out);
    if (r.plots_drawn) {
        printf("Plots:  %s\n", plot_folder);
    }
    int status = r.plots_drawn || options->no_plots ? EXIT_DONE : EXIT_FAILED;
    free(plot_folder);
    report_free(&r);
    return status;
}
