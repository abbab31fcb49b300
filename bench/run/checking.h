// What can be checked as soon as a run ends. settling.h does the rest.
#ifndef BENCH_RUN_CHECKING_H
#define BENCH_RUN_CHECKING_H

#include "plan/plan.h"
#include "process/attempt.h"

// Fills the record's status, length, cost and `replayed`; its bound and lower bound must be there.
// The run is `wrong`, with a note in the attempt, unless its moves replay and it fits the .ans
// file.
void check_attempt(const planned_run *run, run_attempt *attempt, run_record *record);

// Whether only the other runs of its instance can show this one to be wrong.
bool awaits_other_runs(const run_plan *plan, const planned_run *run);

// Notes what the row claims. Of two rows that exclude each other, at least one gets true. Any
// thread may call it.
bool claim_collides(const planned_run *run, const run_record *record);

// The answer, -1 for unsolvable, if the claims noted so far leave just one.
bool claims_agree(const planned_run *run, sb_cost *answer);

#endif
