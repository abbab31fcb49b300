// One run in a process of its own: a worker, or an external command.
#ifndef BENCH_PROCESS_ISOLATED_H
#define BENCH_PROCESS_ISOLATED_H

#include "plan/plan.h"
#include "process/attempt.h"
#include "process/trace.h"

// Fills `trace` unless it is NULL. False if the experiment is stopping and the run does not count.
bool run_isolated(const planned_run *run, const text_list *plugins, const sb_request *search,
                  sb_limits tables, run_attempt *attempt, memory_trace *trace);

#endif
