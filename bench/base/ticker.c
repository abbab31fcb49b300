#include "base/ticker.h"

#include "base/clock.h"
#include "base/messages.h"

#include <string.h>

static void *keep_ticking(void *argument) {
    ticker_thread *self = argument;
    for (;;) {
        struct timespec due = timespec_of(now() + self->delay);
        if (sem_clockwait(&self->stop, CLOCK_MONOTONIC, &due) == 0) {
            return NULL;
        }
        self->delay = self->tick(self->context);
    }
}

void ticker_start(ticker_thread *ticker, double delay, tick_function *tick, void *context) {
    *ticker = (ticker_thread){.tick = tick, .context = context, .delay = delay};
    sem_init(&ticker->stop, 0, 0);
    int failure = pthread_create(&ticker->thread, NULL, keep_ticking, ticker);
    if (failure) {
        die(EXIT_FAILED, "cannot start a thread: %s", strerror(failure));
    }
}

void ticker_stop(ticker_thread *ticker) {
    sem_post(&ticker->stop);
    pthread_join(ticker->thread, NULL);
    sem_destroy(&ticker->stop);
}
