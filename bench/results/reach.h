// The rules of a stress test, for the one that runs it and for those that read its folder.
//
// A solver passes a step if it finishes more than half of the step's instances within the budget,
// and gives no wrong answer. Its reach is the last step up to which it has passed every one.
#ifndef BENCH_RESULTS_REACH_H
#define BENCH_RESULTS_REACH_H

#include "results/record.h"

#define BUDGET_COLUMN "budget_bytes"

// How a run fared against a budget. The misses rise in how much they tell.
typedef enum run_fate {
    FATE_NOT_RUN,
    FATE_FINISHED,
    FATE_TIMEOUT,
    FATE_UNKNOWN,
    FATE_MEMOUT,
    FATE_TABLES, // Its shared tables alone fill the budget.
    FATE_DISK,   // A memout for want of room on disk, which fate_within() cannot tell.
    FATE_CRASHED,
    FATE_WRONG,
    FATE_COUNT
} run_fate;

extern const char *const fate_names[FATE_COUNT];

// Unknown bytes are negative or NAN.
run_fate fate_within(double budget, run_status status, double search_bytes, double table_bytes);

// One solver on one step under one budget. It starts zeroed, and gets a fate for every instance.
typedef struct step_score {
    size_t instances;
    size_t counts[FATE_COUNT];
} step_score;

void score_add(step_score *score, run_fate fate);
bool score_passes(const step_score *score);
// The further misses that would lose the step; 0 once it is lost.
size_t score_misses_left(const step_score *score);
// What lost it: a wrong answer, or else the most frequent miss.
run_fate score_cause(const step_score *score);

#endif
