// Making a report: the study is turned into findings, tables and figures, which are then written.
#ifndef BENCH_REPORT_REPORT_H
#define BENCH_REPORT_REPORT_H

#include "report/chapter.h"

// Figures are named as the user typed them.
typedef struct report_options {
    study_options study;
    const char *out;
    const char *baseline; // NULL for each puzzle's best solver.
    const char *scatter;
    name_set plots; // Each is Y:X.
    name_set columns;
    name_set tables; // Each is STATISTIC:FIGURE,...
    name_set rows;   // What the rows of those tables are.
    const char *title;
    bool paper;
    bool no_plots;
} report_options;

typedef struct report {
    const report_options *options;
    study *study;
    char *filter; // A sentence on what is left out, or NULL.
    report_requests requests;
    chapter *chapters; // One for each puzzle.
    table *faults, *fault_groups, *kept_runs, *unfinished;
    table *winners[2]; // Of the optimal solvers, and of the others.
    text_list warnings;
    bool plots_drawn;

    // All that get files.
    table **tables;
    size_t table_count;
    plot **plots;
    size_t plot_count;
} report;

// Returns the exit status.
int report_make(const report_options *options);

// An unknown or ambiguous name ends the program.
void requests_read(report_requests *requests, const study *s, const report_options *options);
void requests_free(report_requests *requests);

#define TABLE_FOLDER "tables"
#define PLOT_FOLDER "plots"

// Deletes what the last report in this place wrote and this one will not. Nothing else is deleted:
// a filtered report warns of other plots and tables.
void outputs_clear_stale(const report *r);
void outputs_write_tables(const report *r);
bool outputs_draw_plots(const report *r);

// report.html, which needs no other file. It holds the figures of every instance up to so many
// pairs of an instance and a solver.
#define MAX_PAGE_OUTCOMES 120000
bool page_holds_all(const study *s);
void page_write(FILE *out, const report *r);

#endif
