#include "base/run.h"

#include "base/text.h"

#include <inttypes.h>
#include <omp.h>

// Few enough to notice a deadline within a millisecond or so, enough to make the clock free.
enum { EXPANSIONS_BETWEEN_CHECKS = 1024 };
enum { BATCH_CHILDREN = 256 }; // More look-ups than this in flight gain nothing.

void sb_run_open(sb_run *run, const sb_instance *instance, const sb_limits *limits) {
    *run = (sb_run){.instance = instance,
                    .bound = 1,
                    .limits = *limits,
                    .failure = SB_MEMOUT,
                    .initial_h = SB_UNKNOWN,
                    .lower_bound = SB_UNKNOWN,
                    .threads = 1,
                    .answer.length = SB_UNSOLVABLE_LENGTH};
    run->limits.nodes = limits->nodes != 0 ? limits->nodes : UINT64_MAX;
    run->limits.bytes = limits->bytes != 0 ? limits->bytes : UINT64_MAX;
    run->next_check = min_size(EXPANSIONS_BETWEEN_CHECKS, run->limits.nodes);
}

double sb_clock_seconds(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

// A team's threads wait for each other by spinning, so each uses about as much as the first.
static bool is_past_cpu_limit(const sb_run *run) {
    int sharers = run->team_lock != NULL && !run->alone ? run->threads : 1;
    return (sb_clock_seconds(run->cpu_clock) - run->cpu_start) * sharers > run->cpu_limit_s;
}

bool sb_run_is_late(const sb_run *run) {
    return (run->limits.cancel != NULL && *run->limits.cancel != 0) ||
           (run->limits.seconds > 0 && sb_clock_seconds(CLOCK_MONOTONIC) > run->deadline) ||
           (run->cpu_limit_s > 0 && is_past_cpu_limit(run));
}

bool sb_run_renew(sb_run *run) {
    if (!sb_weigh_heap(run)) {
        return false;
    }
    if (run->expanded >= run->limits.nodes || sb_run_is_late(run)) {
        run->failure = SB_TIMEOUT;
        return false;
    }
    run->next_check = min_size(run->expanded + EXPANSIONS_BETWEEN_CHECKS, run->limits.nodes);
    return true;
}

void sb_run_team(sb_run *run, void (*work)(void *context), void *context) {
    omp_nest_lock_t lock;
    omp_init_nest_lock(&lock);
    run->team_lock = &lock;
    double cpu_s = 0;
    int team = 0;
#pragma omp parallel num_threads(run->threads) reduction(+ : cpu_s, team)
    {
        double before = sb_clock_seconds(CLOCK_THREAD_CPUTIME_ID);
        work(context);
        // The caller's own time is measured with the rest of the run.
        cpu_s += omp_get_thread_num() > 0 ? sb_clock_seconds(CLOCK_THREAD_CPUTIME_ID) - before : 0;
        team++;
    }
    run->team_lock = NULL;
    omp_destroy_nest_lock(&lock);
    run->threads = team;
    run->other_threads_cpu_s += cpu_s;
}

void sb_run_hold(const sb_run *run, bool held) {
    (held ? omp_set_nest_lock : omp_unset_nest_lock)(run->team_lock);
}

bool sb_run_overflow(sb_run *run, sb_cost limit) {
    run_lock(run);
    run->failure = SB_TIMEOUT;
    run->limit = SB_LIMIT_COST;
    sb_fail(&run->trouble, 0, "a cost passed this solver's limit of %" PRId64, limit);
    run_unlock(run);
    return false;
}

size_t sb_claim(sb_run *run, size_t wanted) {
    return sb_weigh_heap(run) ? run_claim(run, wanted) : 0;
}

void sb_unclaim(sb_run *run, size_t unused) {
    run->expanded -= unused;
}

uint64_t sb_expansions(const sb_run *run) {
    return run->expanded;
}

size_t sb_batch_size(const sb_run *run, const sb_problem *problem, size_t largest) {
    size_t size = min_size(1 + bit_at(highest_bit(run->expanded | 1) / 2) / 8, largest);
    if (size * problem->most_children > BATCH_CHILDREN) {
        size = BATCH_CHILDREN / (unsigned)problem->most_children;
    }
    return max_size(min_size(size, run->limits.nodes - run->expanded), 1);
}

sb_status sb_failure(const sb_run *run) {
    return run->failure;
}

sb_status sb_crash(sb_run *run, const char *cause) {
    run->has_crashed = !sb_fail(&run->trouble, 0, "%s", cause);
    return SB_TIMEOUT;
}

sb_status sb_give_up(sb_run *run) {
    run->gave_up = true;
    return SB_TIMEOUT;
}

bool sb_may_expand(sb_run *run) {
    return sb_claim(run, 1) != 0;
}

void sb_count_generated(sb_run *run, uint64_t successors) {
    run->generated += successors;
}

void sb_note_stored(sb_run *run, uint64_t states_held_now) {
    run->stored = max_size(run->stored, states_held_now);
}

void sb_note_least_cost(sb_run *run, sb_cost bound) {
    run->lower_bound = max_cost(run->lower_bound, bound);
}

void sb_note_lower_bound(sb_run *run, int bound) {
    sb_note_least_cost(run, bound);
}

sb_status sb_solution_through(sb_run *run, const sb_problem *problem, const uint64_t *const *keys,
                              size_t count) {
    size_t room =
        problem->spell_step != NULL ? 0 : (count - 1) * (run->pruning != 0 ? SB_STEP_MOVES : 1);
    for (size_t i = 1; i < count && problem->spell_step != NULL; i++) {
        room += problem->spell_step(problem, keys[i - 1], keys[i], NULL);
    }
    sb_move *moves = sb_solution(run, room <= INT32_MAX ? (int)room : -1);
    if (moves == NULL) {
        return SB_MEMOUT;
    }
    if (problem->spell_step != NULL) {
        for (size_t i = 1; i < count; i++) {
            moves += problem->spell_step(problem, keys[i - 1], keys[i], moves);
        }
        return SB_SOLVED;
    }
    // A gap in the way cuts it short, which its replay then shows.
    int length = 0;
    sb_step step;
    for (size_t i = 1; i < count && problem->find_step(problem, keys[i - 1], keys[i], &step); i++) {
        for (size_t j = 0; j < step.length; j++) {
            moves[length++] = step.moves[j];
        }
    }
    run->answer.length = length;
    return SB_SOLVED;
}
