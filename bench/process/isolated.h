// One run in a process of its own: a worker, or an external command.
#ifndef BENCH_PROCESS_ISOLATED_H
#define BENCH_PROCESS_ISOLATED_H

#include "plan/plan.h"
#include "process/attempt.h"
#include "process/exchange.h"
#include "process/launch.h"

// `request` has what is the same for a worker and a program. `process` keeps a persistent program
// for the next run, and is left zeroed otherwise. It fills `trace` unless that is NULL. False if
// the experiment is stopping and the run does not count.
bool run_isolated(const planned_run *run, const text_list *plugins, run_request *request,
                  guarded_process *process, run_attempt *attempt, memory_trace *trace);

#endif
