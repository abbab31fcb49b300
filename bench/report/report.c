#include "report/report.h"

#include "base/array.h"
#include "base/stop.h"
#include "render/figure_files.h"
#include "render/gnuplot.h"
#include "render/latex.h"
#include "report/page.h"
#include "report/requests.h"
#include "results/folder.h"
#include "study/folder_warnings.h"

#include <stdlib.h>

#define MAX_PAPER_ROWS 1000 // TeX cannot measure a much longer table.
#define MAX_PRINTED_FAULTS 20

static void fill_chapter(report *r, size_t index, bool with_plots) {
    chapter *c = &r->chapters[index];
    *c = chapter_open(&r->study->puzzles[index], &r->requests);
    add_stress_budgets(c);
    add_memory_traces(c);
    find_winners(c, r->winners);
    warn_about_chapter(c, &r->warnings);
    add_summary_tables(c);
    add_parameters(c);
    add_costs(c);
    add_effort_tables(c);
    add_instance_tables(c);
    if (with_plots) {
        add_coverage_figures(c);
        add_scatter_figures(c);
        add_growth_figures(c);
    }
}

static void fill_report(report *r, const report_options *options) {
    const study *s = r->study;
    r->faults = find_faults(s, options->out);
    r->kept_runs = find_kept_runs(s, options->out);
    r->winners = winner_tables_new(s);
    for (size_t i = 0; i < s->folder_count; i++) {
        warn_about_folder(&s->folders[i], &r->warnings);
        warn_about_conditions(FOR_JOINED_REPORT, &s->folders[0], &s->folders[i], &r->warnings);
    }
    r->chapters = checked_calloc(s->puzzle_count, sizeof *r->chapters);
    for (size_t i = 0; i < s->puzzle_count; i++) {
        fill_chapter(r, i, !options->no_plots);
    }
}

static void write_table_file(const char *folder, table *t, const char *extension,
                             void (*write)(FILE *, table *)) {
    output_file file = output_open(folder, t->name, extension);
    write(file.stream, t);
    output_close(&file);
}

static void write_table(const char *folder, table *t, FILE *document) {
    write_table_file(folder, t, ".csv", table_write_csv);
    if (!t->csv_only) {
        write_table_file(folder, t, ".md", table_write_markdown);
        write_table_file(folder, t, ".tex", latex_write_table);
    }
    if (!t->csv_only && table_row_count(t) > 0 && table_row_count(t) <= MAX_PAPER_ROWS) {
        latex_include_table(document, t);
    }
}

static void write_tables(const report *r, const char *out) {
    char *folder = checked_format("%s/tables", out);
    folder_create(folder);
    output_file document = output_open(folder, "all", ".tex");
    latex_begin_document(document.stream);
    write_table(folder, r->faults, document.stream);
    write_table(folder, r->winners.optimal, document.stream);
    table *const optional[] = {r->winners.bounded, r->kept_runs};
    for (size_t i = 0; i < 2; i++) {
        if (table_row_count(optional[i]) > 0) {
            write_table(folder, optional[i], document.stream);
        }
    }
    for (const chapter *c = r->chapters; c < r->chapters + r->study->puzzle_count; c++) {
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
    sentence_list names = {0};
    for (const chapter *c = r->chapters; c < r->chapters + r->study->puzzle_count; c++) {
        for (size_t i = 0; i < c->figure_count; i++) {
            figure_write_files(c->figures[i], folder);
            sentence_add(&names, "%s", c->figures[i]->name);
        }
    }
    stop_on_signals(); // So that gnuplot is ended and cleared up after.
    bool drawn = gnuplot_run(folder, names.items, names.count);
    stop_pass_signal_on();
    sentences_free(&names);
    return drawn;
}

static void print_answer(const report *r) {
    printf("%s\n", r->faults->caption);
    if (table_row_count(r->faults) > 0) {
        table_write_first_rows(stdout, r->faults, MAX_PRINTED_FAULTS);
    }
    for (const chapter *c = r->chapters; c < r->chapters + r->study->puzzle_count; c++) {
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
    for (size_t i = 0; i < r->study->puzzle_count; i++) {
        chapter_free(&r->chapters[i]);
    }
    free(r->chapters);
    table_free(r->faults);
    table_free(r->kept_runs);
    table_free(r->winners.optimal);
    table_free(r->winners.bounded);
    sentences_free(&r->warnings);
    requests_free(&r->requests);
    study_free(r->study);
}

int report_make(const report_options *options) {
    report r = {.study = study_load(&options->study)};
    requests_read(&r.requests, r.study, options);
    fill_report(&r, options);
    write_tables(&r, options->out);
    char *plot_folder = checked_format("%s/plots", options->out);
    r.plots_drawn = !options->no_plots && draw_plots(&r, plot_folder);
    if (!r.plots_drawn && !options->no_plots) {
        sentence_add(&r.warnings, "There are no plots, because gnuplot is missing or failed.");
    }
    output_file page = output_open(options->out, "report", ".html");
    page_write(page.stream, &r, plot_folder);
    output_close(&page);
    stop_pass_signal_on();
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
