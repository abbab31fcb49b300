// Making a report: the study is turned into findings, tables and figures, which are then written.
#ifndef BENCH_REPORT_REPORT_H
#define BENCH_REPORT_REPORT_H

#include "report/findings.h"

// Figures are named as the user typed them.
typedef struct report_options {
    study_options study;
    const char *out;
    const char *baseline; // NULL for each puzzle's best solver.
    const char *scatter;
    name_table plots; // Each is Y:X.
    name_table columns;
    bool no_plots;
} report_options;

typedef struct report {
    study *study;
    report_requests requests;
    chapter *chapters; // One for each puzzle.
    table *faults, *kept_runs;
    winner_tables winners;
    sentence_list warnings;
    bool plots_drawn;
} report;

// Returns the exit status.
int report_make(const report_options *options);

#endif
