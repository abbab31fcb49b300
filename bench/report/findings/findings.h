// What a report leads with: what went wrong, who wins where, and how far to trust it.
#ifndef BENCH_REPORT_FINDINGS_H
#define BENCH_REPORT_FINDINGS_H

#include "report/chapter.h"

// A row for each run that is wrong, crashed, or disagrees with another; and for each that reached a
// limit and whose output was kept. Their links start at `out`, which exists.
table *find_faults(const study *s, const char *out);
table *find_kept_runs(const study *s, const char *out);

// A row for each solver, corpus and limit that ended runs there. The caption counts them all.
table *find_unfinished(const study *s);

// Optimal solvers and the others are ranked apart, in a table each.
typedef struct winner_tables {
    table *optimal, *bounded;
} winner_tables;

winner_tables winner_tables_new(const study *s);
// Adds the chapter's verdict, and its rows of the tables.
void find_winners(chapter *c, winner_tables winners);

void warn_about_methods(const chapter *c, text_list *warnings);
void warn_about_chapter(const chapter *c, text_list *warnings);

#endif
