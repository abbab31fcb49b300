// Making a report: the study is turned into findings, tables and figures, which are then written.
#ifndef BENCH_REPORT_REPORT_H
#define BENCH_REPORT_REPORT_H

#include "report/chapter.h"

typedef struct report_options {
    const char *folder;
    const char *out;
    const char *baseline; // NULL for each puzzle's best solver.
    name_table solvers;   // Empty for all.
    metric time;
    metric scatter;
    bool no_plots;
} report_options;

typedef struct report {
    study study;
    chapter *chapters; // One for each puzzle.
    table *faults;     // Wrong, crashed and disputed runs.
    table *winners;
    sentence_list warnings;
    bool plots_drawn;
} report;

// Returns the exit status.
int report_make(const report_options *options);

#endif
