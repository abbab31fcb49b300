#include "report/report.h"

#include "base/memory.h"
#include "base/stop.h"
#include "results/folder.h"
#include "study/folder_warnings.h"
#include "study/outcome.h"

#include <stdlib.h>

// It names only what is kept.
static char *describe_filter(const study *s) {
    g_autofree char *solvers = NULL;
    g_autofree char *corpora = NULL;
    for (size_t i = 0; i < s->solver_count && s->hides_solvers; i++) {
        if (s->solvers[i].chosen) {
            list_append(&solvers, ", ", s->solvers[i].name);
        }
    }
    for (size_t i = 0; i < s->corpus_count && s->hides_corpora; i++) {
        if (s->corpora[i].chosen) {
            list_append(&corpora, ", ", s->corpora[i].name);
        }
    }
    char *sentence = NULL;
    if (solvers != NULL || corpora != NULL) {
        text_append(&sentence, "This report is filtered: it shows only the runs%s%s%s%s.",
                    solvers ? " of " : "", solvers ? solvers : "", corpora ? " on " : "",
                    corpora ? corpora : "");
    }
    return sentence;
}

static void warn_about_folders(const study *s, text_list *warnings) {
    const study_folder *first = NULL;
    for (const study_folder *folder = s->folders; folder < s->folders + s->folder_count; folder++) {
        if (folder->chosen) {
            first = first != NULL ? first : folder;
            warn_about_folder(s, folder, warnings);
            warn_about_conditions(FOR_JOINED_REPORT, first, folder, warnings);
        }
    }
}

// NOLINTBEGIN(bugprone-sizeof-expression)
static void list_chapter(report *r, const chapter *c) {
    for (size_t i = 0; i < c->table_count; i++) {
        *APPEND(r->tables, r->table_count) = c->tables[i];
    }
    for (size_t i = 0; i < c->plot_count; i++) {
        *APPEND(r->plots, r->plot_count) = c->plots[i];
    }
    for (const chapter *part = c->parts.items; part < c->parts.items + c->parts.count; part++) {
        for (size_t i = 0; i < part->plot_count && part->has_files; i++) {
            if (part->plots[i]->is_headline) {
                *APPEND(r->plots, r->plot_count) = part->plots[i];
            }
        }
    }
}

static void list_contents(report *r) {
    table *const own[] = {r->faults,     r->fault_groups, r->winners[0],
                          r->winners[1], r->unfinished,   r->kept_runs};
    for (size_t i = 0; i < sizeof own / sizeof *own; i++) {
        if (own[i] == r->faults || own[i] == r->winners[0] || table_row_count(own[i]) > 0) {
            *APPEND(r->tables, r->table_count) = own[i];
        }
    }
    for (size_t i = 0; i < r->study->puzzle_count; i++) {
        list_chapter(r, &r->chapters[i]);
    }
}
// NOLINTEND(bugprone-sizeof-expression)

static void fill_report(report *r) {
    const study *s = r->study;
    r->filter = describe_filter(s);
    r->faults = find_faults(s, r->options->out);
    r->kept_runs = find_kept_runs(s, r->options->out);
    r->fault_groups = group_faults(s->puzzles, s->puzzle_count);
    r->unfinished = group_unfinished(s->puzzles, s->puzzle_count);
    r->winners[0] = find_winners(s, false);
    r->winners[1] = find_winners(s, true);
    warn_about_folders(s, &r->warnings);
    r->chapters = checked_calloc(s->puzzle_count, sizeof *r->chapters);
    for (size_t i = 0; i < s->puzzle_count; i++) {
        r->chapters[i] = chapter_open(&s->puzzles[i], &r->requests);
        fill_chapter(&r->chapters[i]);
        warn_about_chapter(&r->chapters[i], &r->warnings);
    }
    list_contents(r);
}

static void print_line(const char *text) {
    if (text != NULL && *text != '\0') {
        write_plain(stdout, text);
        putchar('\n');
    }
}

static void print_answer(const report *r) {
    print_line(r->faults->caption);
    if (table_row_count(r->faults) > 0) {
        table_write_terminal(stdout, r->fault_groups);
    }
    print_line(r->unfinished->caption);
    print_line(r->filter);
    for (const chapter *c = r->chapters; c < r->chapters + r->study->puzzle_count; c++) {
        putchar('\n');
        print_line(c->puzzle->name);
        sentences_print(stdout, "  ", &c->verdict);
        for (size_t i = 0; i < c->table_count; i++) {
            if (!c->tables[i]->folded && !c->tables[i]->unlisted) {
                putchar('\n');
                table_write_terminal(stdout, c->tables[i]);
                print_line(c->tables[i]->caption);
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
    free(r->tables);
    free(r->plots);
    free(r->filter);
    table_free(r->unfinished);
    table_free(r->faults);
    table_free(r->kept_runs);
    table_free(r->fault_groups);
    table_free(r->winners[0]);
    table_free(r->winners[1]);
    text_list_free(&r->warnings);
    requests_free(&r->requests);
    study_free(r->study);
}

int report_make(const report_options *options) {
    report r = {.options = options, .study = study_load(&options->study)};
    requests_read(&r.requests, r.study, options);
    fill_report(&r);
    outputs_clear_stale(&r);
    outputs_write_tables(&r);
    r.plots_drawn = !options->no_plots && outputs_draw_plots(&r);
    if (!r.plots_drawn && !options->no_plots) {
        sentence_add(&r.warnings,
                     "There are no files of plots, because gnuplot is missing or failed.");
    }
    output_file file = output_open(options->out, "report", ".html");
    page_write(file.stream, &r);
    output_close(&file);
    stop_pass_signal_on();
    print_answer(&r); // Last, so that a pipe that closes early costs no file.
    printf("Report: %s/report.html\nTables: %s/" TABLE_FOLDER "\n", options->out, options->out);
    if (r.plots_drawn) {
        printf("Plots:  %s/" PLOT_FOLDER "\n", options->out);
    }
    int status = r.plots_drawn || options->no_plots ? EXIT_DONE : EXIT_FAILED;
    report_free(&r);
    return status;
}
