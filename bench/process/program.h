// How the guard sets up itself and the program that it starts. See exchange.h.
#ifndef BENCH_PROCESS_PROGRAM_H
#define BENCH_PROCESS_PROGRAM_H

#include "process/exchange.h"

void leave_harness_behind(void);

// For the guard's child. `argv` is [NAME=VALUE]... PROGRAM [ARGUMENT]...
_Noreturn void become_program(const run_request *request, char **argv, int output, int errors);

#endif
