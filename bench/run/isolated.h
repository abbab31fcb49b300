// One run in a process of its own: a worker, or an external command.
#ifndef BENCH_RUN_ISOLATED_H
#define BENCH_RUN_ISOLATED_H

#include "run/outcome.h"
#include "run/plan.h"
#include "run/trace.h"

// Fills `trace` unless it is NULL. False if the experiment is stopping and the run does not count.
bool run_isolated(const planned_run *run, const text_list *plugins, const sb_limits *limits,
                  run_outcome *outcome, memory_trace *trace);

#endif
