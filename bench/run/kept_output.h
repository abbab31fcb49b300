// Keeping what an external program was given and what it printed. A failure stops the experiment.
#ifndef BENCH_RUN_KEPT_OUTPUT_H
#define BENCH_RUN_KEPT_OUTPUT_H

#include "plan/plan.h"
#include "process/attempt.h"

#include <pthread.h>

// A run may be refuted long after it ended, so its output waits in a file that has no name.
typedef struct output_keeper {
    const run_plan *plan;
    const char *out;
    pthread_mutex_t lock;
    FILE *spool;
    struct spooled_run *spooled;
    size_t spooled_count;
    bool sorted;
    run_list unanswered; // Kept before any answer was known.
} output_keeper;

// Two of these return the column `kept`, which the caller frees. Any thread may call the first two.
char *keep_now(output_keeper *keeper, const planned_run *run, const run_attempt *attempt);
void keep_in_case(output_keeper *keeper, const planned_run *run, const run_attempt *attempt);
// `proved` is the cost of a replayed solution, or negative. A run that does not wait here, such as
// one of an earlier command, keeps its input alone.
char *keep_after_all(output_keeper *keeper, const planned_run *run, sb_decimal proved);

// Gives the runs that were kept without an expected answer the one on which the others agree.
void keep_agreed_answers(const output_keeper *keeper);

// Forgets the runs that wait.
void keeper_clear(output_keeper *keeper);

#endif
