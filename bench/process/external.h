// Making sense of what an external program printed.
#ifndef BENCH_PROCESS_EXTERNAL_H
#define BENCH_PROCESS_EXTERNAL_H

#include "plan/externals.h"
#include "process/attempt.h"

// Sets the status and the answer from the output of a program that ended well.
void external_take_answer(const external_solver *external, const sb_instance *instance,
                          run_attempt *attempt);

// The number that the pattern finds in standard output, or else in standard error. NULL if there
// is none; what is not a number is told once. The caller frees it.
char *external_counter(const run_attempt *attempt, const char *name, const char *pattern);

#endif
