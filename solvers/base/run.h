// One run's context: what it solves, its limits, its counters and its memory.
//
// Whatever hits a limit records the reason in `failure` and returns false or NULL, so an algorithm
// only frees what it holds and returns run->failure.
#ifndef SB_BASE_RUN_H
#define SB_BASE_RUN_H

#include "base/allocator.h"
#include "base/compiler.h"

#include <searchbench/containers.h>
#include <searchbench/problem.h>
#include <time.h>

enum { MOST_SUCCESSORS = 256 }; // A move is one byte.

// What a plugin holds on the default heap. It is part of the run's live bytes.
typedef struct foreign_memory {
    heap_counters counters; // NULL unless it is watched.
    uint64_t not_its; // Of the counters' difference: what was there before, and counted blocks.
    uint64_t bytes;
    uint64_t of_threads;   // For a team: the share of those bytes that other threads hold,
    uint64_t total_before; // what the whole process held before,
    uint64_t next_census;  // and the expansions at which that is looked at again.
} foreign_memory;

struct sb_run {
    const sb_instance *instance;
    const sb_solver_spec *solver;
    sb_context own; // The solver's parameters, counters and table.
    double bound;
    bool two_way;
    bool may_walk; // A search may use the form of it that the kernel has, such as a walk.

    int heuristic; // The puzzle's own, unless it is negative.
    const sb_heuristic_spec *plugin_heuristic;
    sb_context guide; // The heuristic's.
    unsigned pruning;
    bool skips_repeats;
    const uint8_t *histories; // The table behind expand_unrepeated(), if that has one.

    sb_limits limits; // With UINT64_MAX for no limit on nodes or bytes.
    double wall_start;
    double deadline;
    double cpu_limit_s;
    clockid_t cpu_clock; // The starting thread's, or with `alone` the process's.
    bool alone;
    double cpu_start;
    sb_status failure;
    bool has_crashed;
    bool gave_up;
    sb_limit limit;      // Set where `failure` and the counts do not tell.
    uint64_t next_check; // Limits are looked at again when `expanded` gets here.

    uint64_t expanded;
    uint64_t generated;
    uint64_t stored;
    sb_cost initial_h;
    sb_cost lower_bound;
    int threads;
    double other_threads_cpu_s;
    void *team_lock; // Set while a team is at work.
    sb_answer answer;
    size_t answer_bytes;

    uint64_t live_bytes;
    uint64_t peak_bytes;
    uint64_t allocations;
    foreign_memory foreign;

    // As in an sb_request.
    void (*listen)(const sb_milestone *milestone, void *listener);
    void *listener;
    const char *scratch;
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

void sb_run_hold(const sb_run *run, bool held);

SB_INLINE void run_lock(const sb_run *run) {
    if (run->team_lock != NULL) {
        sb_run_hold(run, true);
    }
}

SB_INLINE void run_unlock(const sb_run *run) {
    if (run->team_lock != NULL) {
        sb_run_hold(run, false);
    }
}

// Ends the run at the limit on costs. Returns false.
bool sb_run_overflow(sb_run *run, sb_cost limit);

// sb_claim(), inlined.
SB_INLINE size_t run_claim(sb_run *run, size_t wanted) {
    if (SB_RARELY(run->expanded >= run->next_check) && !sb_run_renew(run)) {
        return 0;
    }
    size_t granted = min_size(wanted, run->limits.nodes - run->expanded);
    run->expanded += granted;
    return granted;
}

// From now on, what this thread takes from the default heap counts as the run's.
void sb_watch_heap(sb_run *run);
// Brings that count up to date. False, with the run's failure set, if it has passed the budget.
bool sb_weigh_heap(sb_run *run);
// The same at the end, with the peaks that fell between two weighings.
bool sb_heap_stayed_within(sb_run *run);

// Ends the run's claim on its solution, which passes to the caller of sb_solve().
void sb_release_solution(sb_run *run);

#endif
