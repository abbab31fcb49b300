// From what came of a run to its row.
#ifndef BENCH_RUN_RECORDING_H
#define BENCH_RUN_RECORDING_H

#include "run/job.h"

// Checks the attempt, writes its row and tallies it.
void record_attempt(job_state *job, const planned_run *run, run_attempt *attempt);

#endif
