#include "base/clock.h"

#include "base/messages.h"

#include <string.h>

// Returns false once the ticker is told to stop.
static bool await_tick(ticker_thread *self) {
    struct timespec due = timespec_of(now() + self->delay);
    pthread_mutex_lock(&self->lock);
    while (!self->stopped && pthread_cond_timedwait(&self->changed, &self->lock, &due) == 0) {
    }
    bool going = !self->stopped;
    pthread_mutex_unlock(&self->lock);
    return going;
}

static void *keep_ticking(void *argument) {
    ticker_thread *self = argument;
    while (await_tick(self)) {
        self->delay = self->tick(self->context);
    }
    return NULL;
}

void ticker_start(ticker_thread *ticker, double delay, tick_function *tick, void *context) {
    *ticker = (ticker_thread){.tick = tick, .context = context, .delay = delay};
    pthread_mutex_init(&ticker->lock, NULL);
    pthread_condattr_t attributes;
    pthread_condattr_init(&attributes);
    pthread_condattr_setclock(&attributes, CLOCK_MONOTONIC);
    pthread_cond_init(&ticker->changed, &attributes);
    pthread_condattr_destroy(&attributes);
    int failure = pthread_create(&ticker->thread, NULL, keep_ticking, ticker);
    if (failure) {
        die(EXIT_FAILED, "cannot start a thread: %s", strerror(failure));
    }
}

void ticker_stop(ticker_thread *ticker) {
    pthread_mutex_lock(&ticker->lock);
    ticker->stopped = true;
    pthread_cond_signal(&ticker->changed);
    pthread_mutex_unlock(&ticker->lock);
    pthread_join(ticker->thread, NULL);
    pthread_cond_destroy(&ticker->changed);
    pthread_mutex_destroy(&ticker->lock);
}
