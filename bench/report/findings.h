// What a report leads with: what went wrong, who wins where, and how far to trust it.
#ifndef BENCH_REPORT_FINDINGS_H
#define BENCH_REPORT_FINDINGS_H

#include "report/chapter.h"

// A row for each run that is wrong, crashed, or disagrees with another.
table *find_faults(const study *s);

table *winners_table_new(void);
// Adds the chapter's verdict, and its rows of the winners table.
void find_winners(chapter *c, table *winners);

void warn_about_chapter(const chapter *c, sentence_list *warnings);

#endif
