#include "stress/errand.h"

#include "base/clock.h"
#include "base/memory.h"
#include "base/stop.h"

#include <pthread.h>
#include <searchbench/search.h>
#include <stdlib.h>
#include <string.h>

#define PATIENCE_S 0.1

typedef struct errand {
    void (*work)(void *context);
    void *context;
} errand;

static void *perform(void *argument) {
    errand task = *(errand *)argument;
    free(argument);
    task.work(task.context);
    return NULL;
}

static bool ends_soon(pthread_t thread) {
    struct timespec due = timespec_of(seconds_on(CLOCK_REALTIME) + PATIENCE_S);
    return pthread_timedjoin_np(thread, NULL, &due) == 0;
}

bool errand_await(void (*work)(void *context), void *context) {
    errand *task = checked_calloc(1, sizeof *task);
    *task = (errand){work, context};
    pthread_t thread;
    int failure = pthread_create(&thread, NULL, perform, task);
    if (failure) {
        die(EXIT_FAILED, "cannot start a thread: %s", strerror(failure));
    }
    for (bool last_wait = false; !last_wait;) {
        last_wait = stop_requested();
        if (ends_soon(thread)) {
            return true;
        }
    }
    sb_tables_watch(NULL); // Its progress must not be drawn over what we print next.
    pthread_detach(thread);
    return false;
}
