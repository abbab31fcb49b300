// Checking answers against the rules, the .ans file and each other.
#ifndef BENCH_RUN_JUDGE_H
#define BENCH_RUN_JUDGE_H

#include "plan/plan.h"
#include "process/attempt.h"

// Makes the attempt STATUS_WRONG, with a note, unless its moves replay and it fits the .ans file.
void judge_attempt(const planned_run *run, run_attempt *attempt);

// Whether a finished run gave the same answer as the first to finish its instance. If not, `note`
// says how they differ. Neither row changes: nothing tells which is right, and rows must not
// depend on the order of the runs. Any thread may call it.
bool judge_agrees(const run_plan *plan, const planned_run *run, const run_record *record,
                  char note[NOTE_BYTES]);

#endif
