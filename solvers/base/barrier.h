// A barrier for an OpenMP team that meets thousands of times a second. OpenMP's own spins for
// milliseconds, and so keeps the core from the very thread it waits for when the machine is busy.
#ifndef SB_BASE_BARRIER_H
#define SB_BASE_BARRIER_H

#include <omp.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdbool.h>

// It starts zeroed.
typedef struct team_barrier {
    _Alignas(64) atomic_int arrived;
    atomic_uint round;
} team_barrier;

// True at once for the last thread to arrive. The others wait until it calls barrier_release().
static inline bool barrier_arrive(team_barrier *barrier) {
    unsigned round = barrier->round;
    if (++barrier->arrived == omp_get_num_threads()) {
        return true;
    }
    while (barrier->round == round) {
        sched_yield();
    }
    return false;
}

static inline void barrier_release(team_barrier *barrier) {
    barrier->arrived = 0;
    barrier->round++;
}

#endif
