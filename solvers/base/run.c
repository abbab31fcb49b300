#include "base/run.h"

#include <omp.h>

// Few enough to notice a deadline within a millisecond or so, enough to make the clock free.
enum { EXPANSIONS_BETWEEN_CHECKS = 1024 };

void sb_run_start(sb_run *run, const sb_solver *solver, const sb_instance *instance,
                  const sb_limits *limits) {
    *run = (sb_run){.instance = instance,
                    .solver = solver,
                    .limits = *limits,
                    .failure = SB_MEMOUT,
                    .initial_h = SB_UNKNOWN,
                    .lower_bound = SB_UNKNOWN,
                    .threads = 1,
                    .answer.length = SB_UNSOLVABLE_LENGTH};
    run->limits.nodes = limits->nodes != 0 ? limits->nodes : UINT64_MAX;
    run->limits.bytes = limits->bytes != 0 ? limits->bytes : UINT64_MAX;
    run->next_check = min_size(EXPANSIONS_BETWEEN_CHECKS, run->limits.nodes);
    if (solver->parallel) {
        run->threads = limits->threads > 0 ? limits->threads : omp_get_num_procs();
    }
}

double sb_clock_seconds(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

bool sb_run_is_late(const sb_run *run) {
    return (run->limits.cancel != NULL && *run->limits.cancel != 0) ||
           (run->limits.seconds > 0 && sb_clock_seconds(CLOCK_MONOTONIC) > run->deadline);
}

bool sb_run_renew(sb_run *run) {
    if (run->expanded >= run->limits.nodes || sb_run_is_late(run)) {
        run->failure = SB_TIMEOUT;
        return false;
    }
    run->next_check = min_size(run->expanded + EXPANSIONS_BETWEEN_CHECKS, run->limits.nodes);
    return true;
}

bool sb_may_expand(sb_run *run) {
    return run_claim(run, 1) != 0;
}

void sb_count_generated(sb_run *run, uint64_t successors) {
    run->generated += successors;
}

void sb_note_stored(sb_run *run, uint64_t states_held_now) {
    run->stored = max_size(run->stored, states_held_now);
}

void sb_note_lower_bound(sb_run *run, int bound) {
    run->lower_bound = max_int(run->lower_bound, bound);
}
