// Making a report: the study is turned into findings, tables and figures, which are then written.
#ifndef BENCH_REPORT_REPORT_H
#define BENCH_REPORT_REPORT_H

#include "report/findings/findings.h"

// Figures are named as the user typed them.
typedef struct report_options {
    study_options study;
    const char *out;
    const char *baseline; // NULL for each puzzle's best solver.
    const char *scatter;
    name_table plots; // Each is Y:X.
    name_table columns;
    name_table tables; // Each is STATISTIC:FIGURE,...
    name_table rows;   // What the rows of those tables are.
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
    table *faults, *kept_runs, *unfinished;
    winner_tables winners;
    text_list warnings;
    bool plots_drawn;

    // All that get files.
    table **tables;
    size_t table_count;
    figure **figures;
    size_t figure_count;
} report;

// Returns the exit status.
int report_make(const report_options *options);

#endif
