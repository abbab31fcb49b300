// The work of `rerun`: an experiment again, from its folder alone.
#ifndef BENCH_RERUN_RERUN_H
#define BENCH_RERUN_RERUN_H

#include "plan/settings.h"

// The manifest fills in what `settings` leaves open. Returns the exit status, which is EXIT_FAILED
// if a corpus or a solver had to be left out.
int rerun_experiment(const char *folder, run_settings *settings);

#endif
