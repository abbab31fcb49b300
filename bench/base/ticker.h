// A thread that does something now and then, and stops at once when told to.
#ifndef BENCH_BASE_TICKER_H
#define BENCH_BASE_TICKER_H

#include <pthread.h>
#include <stdbool.h>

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
