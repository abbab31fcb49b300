// Ending an experiment early and in good order, on a signal or when the harness cannot go on.
#ifndef BENCH_BASE_STOP_H
#define BENCH_BASE_STOP_H

#include "base/messages.h"

#include <stdbool.h>
#include <sys/types.h>

// From here on the first SIGINT, SIGTERM or SIGHUP asks for a stop. The second ends the program.
void stop_on_signals(void);

// Asks for a stop. Only the first cause is printed.
PRINTF_LIKE(1) void stop_because(const char *format, ...);

// Asks for a stop that is no failure, as when the user's time is up. Any other cause replaces it.
void stop_as_planned(void);
bool stop_is_planned(void);

bool stop_requested(void);

// For sb_limits.cancel.
const volatile int *stop_flag(void);

// If a signal asked for the stop, dies of it, so that a calling shell stops too.
void stop_pass_signal_on(void);

// From here on, a crash is explained if a cached table has changed, or this thread names a solver.
void explain_crashes(void);
extern _Thread_local const char *solver_at_work;

// Undoing what OpenMP's runtimes do on their own.

// Takes out of the environment the variables that bind threads. With one of them, every process
// that uses OpenMP moves to the first core as it loads, and its children follow. So this has to
// run before any library is initialised.
void openmp_drop_binding(int argc, char **argv, char **environment);

// LLVM's runtime keeps a file for each process in /dev/shm, and removes it only on exit().
void openmp_remove_traces(pid_t process);

#endif
