// The harness's side of a guarded process. See exchange.h.
#ifndef BENCH_PROCESS_LAUNCH_H
#define BENCH_PROCESS_LAUNCH_H

#include "plan/settings.h"
#include "process/exchange.h"

// It starts zeroed.
typedef struct guarded_process {
    exchange *shared;
    pid_t guard; // 0 once it has ended.
    FILE *input;
    int lifeline;
} guarded_process;

// Runs `arguments`, which end with NULL, under a guard, with `instance` (or nothing) as its input,
// and waits for its report. A persistent program that is still there gets the instance instead.
// False if the experiment is stopping, which a failure here causes.
bool guarded_run(guarded_process *process, const run_request *request, const sb_instance *instance,
                 const char *const *arguments);
// Ends it if need be, and zeroes it.
void guarded_close(guarded_process *process);

#endif
