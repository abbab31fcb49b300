// One run's context: what it solves, its limits, its counters and its memory.
//
// Whatever hits a limit records the reason in `failure` and returns false or NULL, so an algorithm
// only frees what it holds and returns run->failure.
#ifndef SB_BASE_RUN_H
#define SB_BASE_RUN_H

#include "base/compiler.h"

#include <searchbench/plugin.h>
#include <time.h>

struct sb_run {
    const sb_instance *instance;
    const sb_solver *solver;
    const void *tables;    // Shared and read-only; what they are is the puzzle's business.
    const sb_space *space; // Set for a search through function pointers.
    void *heuristic_data;  // From a plugin heuristic's prepare().

    sb_limits limits; // With UINT64_MAX for no limit on nodes or bytes.
    double deadline;
    sb_status failure;
    uint64_t next_check; // Limits are looked at again when `expanded` gets here.

    uint64_t expanded;
    uint64_t generated;
    uint64_t stored;
    int initial_h;
    int lower_bound;
    int threads;
    double other_threads_cpu_s;
    sb_answer answer;
    size_t answer_bytes;

    uint64_t live_bytes;
    uint64_t peak_bytes;
    uint64_t allocations;
};

void sb_run_start(sb_run *run, const sb_solver *solver, const sb_instance *instance,
                  const sb_limits *limits);
double sb_clock_seconds(clockid_t clock);
// Reads only, so the threads of a parallel search may all call it.
bool sb_run_is_late(const sb_run *run);
// Moves next_check on, or returns false if a limit is reached.
bool sb_run_renew(sb_run *run);

// Counts up to `wanted` expansions and returns how many may go ahead; 0 at a limit.
SB_INLINE size_t run_claim(sb_run *run, size_t wanted) {
    if (SB_RARELY(run->expanded >= run->next_check) && !sb_run_renew(run)) {
        return 0;
    }
    size_t granted = min_size(wanted, run->limits.nodes - run->expanded);
    run->expanded += granted;
    return granted;
}

// Grows an array of counted memory to hold `needed` items. Small arrays double; large ones are
// remapped in small steps, which copies nothing and wastes little. NULL leaves the array as it was.
void *sb_grow(sb_run *run, void *items, size_t *capacity, size_t needed, size_t item_bytes);

SB_INLINE void *run_reserve(sb_run *run, void *items, size_t *capacity, size_t needed,
                            size_t item_bytes) {
    bool full = needed > *capacity || items == NULL;
    return SB_RARELY(full) ? sb_grow(run, items, capacity, needed, item_bytes) : items;
}

// Ends the run's claim on its solution, which passes to the caller of sb_solve().
void sb_release_solution(sb_run *run);

#endif
