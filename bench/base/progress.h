// One line of progress, redrawn in place when standard error is a terminal.
#ifndef BENCH_BASE_PROGRESS_H
#define BENCH_BASE_PROGRESS_H

#include <stddef.h>

void progress_show(const char *text);
void progress_count(size_t done, size_t total, double elapsed_s);
// For sb_tables_watch().
void progress_table(const char *table, double share);
void progress_clear(void);

// Prints a message on a line of its own, from any thread.
void progress_interrupt(const char *text);
// The same as "SUBJECT: TEXT", unless that has been said already.
void progress_tell_once(const char *subject, const char *text);

#endif
