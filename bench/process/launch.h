// The harness's side of a guarded process. See exchange.h.
#ifndef BENCH_PROCESS_LAUNCH_H
#define BENCH_PROCESS_LAUNCH_H

#include "plan/settings.h"
#include "process/exchange.h"

// Runs `arguments`, which end with NULL, under a guard, with `instance` (or nothing) on standard
// input, and waits. Returns NULL if the experiment is stopping, which a failure here causes.
exchange *launch_guarded(const run_request *request, const sb_instance *instance,
                         const char *const *arguments);

void launch_release(exchange *shared);

#endif
