// Totals for each solver on each puzzle, and word of the runs that went wrong.
#ifndef BENCH_RUN_TALLY_H
#define BENCH_RUN_TALLY_H

#include "plan/plan.h"

typedef struct solver_tally {
    size_t runs[STATUS_COUNT];
    double cpu_s;
    int64_t most_bytes;
} solver_tally;

// For one thread at a time.
typedef struct run_tally {
    const run_plan *plan;
    solver_tally *totals; // By run_pair().
    size_t faults;        // Runs that crashed, were wrong or disagreed with another.
    bool claims_collide;  // Some rows contradict each other, and have yet to be settled.
} run_tally;

// Whether only the other runs of its instance can show this one to be wrong.
bool awaits_other_runs(const run_plan *plan, const planned_run *run);
// Notes what the row claims, so that the judge is called only where it is needed. Of two rows that
// exclude each other, at least one gets true. Any thread may call it.
bool claim_collides(const planned_run *run, const run_record *record);
// The answer, -1 for unsolvable, if the claims noted so far leave just one.
bool claims_agree(const planned_run *run, sb_decimal *answer);

run_tally tally_new(const run_plan *plan);
void tally_free(run_tally *tally);

// These three print the first few faults.
void tally_count(run_tally *tally, const planned_run *run, const run_record *record);
// A row that was counted as `before` has become wrong.
void tally_refute(run_tally *tally, const planned_run *run, run_status before,
                  const run_record *record);
void tally_dispute(run_tally *tally, const run_id *id, const char *reason);

void tally_merge(run_tally *into, const run_tally *from);

void tally_print(const run_tally *tally);

#endif
