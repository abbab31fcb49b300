// One run's context: what it solves, its limits, its counters and its memory.
//
// Whatever hits a limit records the reason in `failure` and returns false or NULL, so an algorithm
// only frees what it holds and returns run->failure.
#ifndef SB_BASE_RUN_H
#define SB_BASE_RUN_H

#include "base/compiler.h"

#include <omp.h>
#include <searchbench/plugin2.h>
#include <time.h>

enum { MOST_SUCCESSORS = 256 }; // A move is one byte.

struct sb_run {
    const sb_instance *instance;
    const sb_solver_spec *solver;
    sb_context own; // The solver's parameters, counters and table.
    double bound;
    bool two_way;
    const sb_graph *graph; // Set for a search through function pointers.

    int heuristic; // The puzzle's own, unless it is negative.
    const sb_heuristic_spec *plugin_heuristic;
    sb_context guide; // The heuristic's.
    unsigned pruning;

    sb_limits limits; // With UINT64_MAX for no limit on nodes or bytes.
    double deadline;
    double cpu_limit_s;
    clockid_t cpu_clock; // The starting thread's, or with `alone` the process's.
    bool alone;
    double cpu_start;
    sb_status failure;
    uint64_t next_check; // Limits are looked at again when `expanded` gets here.

    uint64_t expanded;
    uint64_t generated;
    uint64_t stored;
    int initial_h;
    int lower_bound;
    int threads;
    double other_threads_cpu_s;
    omp_nest_lock_t *team_lock; // Set while a team is at work.
    sb_answer answer;
    size_t answer_bytes;

    uint64_t live_bytes;
    uint64_t peak_bytes;
    uint64_t allocations;

    const char *scratch; // As in an sb_request.
    uint64_t disk_limit;
    sb_error trouble; // What `failure` does not say.
};

void sb_run_open(sb_run *run, const sb_instance *instance, const sb_limits *limits);
double sb_clock_seconds(clockid_t clock);
// Reads only, so the threads of a parallel search may all call it.
bool sb_run_is_late(const sb_run *run);
// Moves next_check on, or returns false if a limit is reached.
bool sb_run_renew(sb_run *run);

// Each thread of a team of up to run->threads calls `work`. They may all use counted memory, and
// take run_lock() around anything else that writes to the run.
void sb_run_team(sb_run *run, void (*work)(void *context), void *context);

SB_INLINE void run_lock(const sb_run *run) {
    if (run->team_lock != NULL) {
        omp_set_nest_lock(run->team_lock);
    }
}

SB_INLINE void run_unlock(const sb_run *run) {
    if (run->team_lock != NULL) {
        omp_unset_nest_lock(run->team_lock);
    }
}

// Counts up to `wanted` expansions and returns how many may go ahead; 0 at a limit.
SB_INLINE size_t run_claim(sb_run *run, size_t wanted) {
    if (SB_RARELY(run->expanded >= run->next_check) && !sb_run_renew(run)) {
        return 0;
    }
    size_t granted = min_size(wanted, run->limits.nodes - run->expanded);
    run->expanded += granted;
    return granted;
}

// The most expansions that run_claim() can still grant in one piece.
SB_INLINE size_t run_allowance(const sb_run *run) {
    return max_size(run->limits.nodes - run->expanded, 1);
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
