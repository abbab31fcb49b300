// What is found out about one solver on one puzzle of the new folder.
#ifndef BENCH_COMPARE_SUBJECT_H
#define BENCH_COMPARE_SUBJECT_H

#include "compare/change.h"
#include "compare/comparison.h"
#include "render/table.h"
#include "render/text.h"

typedef struct comparison {
    const comparison_options *options;
    study *before, *after;
    double drift; // The machine's own slowdown.
    table *changes;
    text_list regressions, improvements, notes, warnings;
    size_t matched_runs; // Of the old folder.
} comparison;

typedef struct subject {
    solver_pair pair;
    char *name;
    size_t shared_instances; // That it ran in both folders.
    size_t finished_before, finished_after;
} subject;

// Says which instances it gained, lost or answers otherwise, and fills in its counts.
void compare_answers(comparison *c, subject *s);

table *changes_table_new(const study *after);
// Says how its figures changed, and adds its row to the table.
void compare_figures(comparison *c, const subject *s);

#endif
