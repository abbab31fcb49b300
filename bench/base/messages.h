// Exit statuses, and messages on standard error as "searchbench: FILE:LINE: CAUSE".
#ifndef BENCH_BASE_MESSAGES_H
#define BENCH_BASE_MESSAGES_H

#include <stddef.h>

enum {
    EXIT_DONE = 0,   // Including runs that hit a limit.
    EXIT_FAILED = 1, // A wrong answer, a crash, a regression, missing runs or a failed write.
    EXIT_USAGE = 2,  // Bad usage or bad input.
};

#define PRINTF_LIKE(index) __attribute__((format(printf, (index), (index) + 1)))

// These add the newline. `line` counts from 1; 0 leaves it out.
PRINTF_LIKE(1) void message(const char *format, ...);
PRINTF_LIKE(3) void message_at(const char *file, size_t line, const char *format, ...);
PRINTF_LIKE(2) _Noreturn void die(int status, const char *format, ...);
PRINTF_LIKE(4)
_Noreturn void die_at(int status, const char *file, size_t line, const char *format, ...);

// Turns a failed write to standard output into EXIT_FAILED. main() has it run at exit.
void close_standard_output(void);

// One line of progress, redrawn in place when standard error is a terminal.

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
