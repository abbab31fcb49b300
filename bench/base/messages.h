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

#endif
