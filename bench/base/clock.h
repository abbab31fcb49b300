// Reading clocks, and acting by them.
#ifndef BENCH_BASE_CLOCK_H
#define BENCH_BASE_CLOCK_H

#include <pthread.h>
#include <stdbool.h>
#include <sys/resource.h>
#include <time.h>

static inline double seconds_on(clockid_t clock) {
    struct timespec time;
    clock_gettime(clock, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

// The same clock in every process.
static inline double now(void) {
    return seconds_on(CLOCK_MONOTONIC);
}

static inline double seconds_of(struct timeval time) {
    return (double)time.tv_sec + (double)time.tv_usec * 1e-6;
}

// User and system time together.
static inline double cpu_seconds_of(const struct rusage *usage) {
    return seconds_of(usage->ru_utime) + seconds_of(usage->ru_stime);
}

static inline struct timespec timespec_of(double seconds) {
    time_t whole = (time_t)seconds;
    return (struct timespec){whole, (long)((seconds - (double)whole) * 1e9)};
}

// A thread that does something now and then, and stops at once when told to.

// Returns the seconds until the next call.
typedef double tick_function(void *context);

typedef struct ticker_thread {
    tick_function *tick;
    void *context;
    double delay;
    bool stopped;
    pthread_mutex_t lock;
    pthread_cond_t changed;
    pthread_t thread;
} ticker_thread;

// The first call comes after `delay` seconds.
void ticker_start(ticker_thread *ticker, double delay, tick_function *tick, void *context);
void ticker_stop(ticker_thread *ticker);

#endif
