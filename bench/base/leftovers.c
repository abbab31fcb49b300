#include "base/leftovers.h"

#include "base/memory.h"

#include <signal.h>
#include <stdbool.h>
#include <stdlib.h>
#include <unistd.h>

typedef struct leftover {
    const char *path;
    struct leftover *_Atomic next;
} leftover;

static leftover *_Atomic latest;

void leftovers_remove(void) {
    for (const leftover *item = latest; item; item = item->next) {
        if (unlink(item->path) != 0) {
            rmdir(item->path);
        }
    }
}

static void remove_and_die(int number) {
    leftovers_remove();
    signal(number, SIG_DFL);
    raise(number);
}

static void watch_for_the_end(void) {
    static const int signals[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGPIPE, SIGXCPU};
    for (size_t i = 0; i < sizeof signals / sizeof *signals; i++) {
        struct sigaction action;
        if (sigaction(signals[i], NULL, &action) == 0 && action.sa_handler == SIG_DFL) {
            signal(signals[i], remove_and_die);
        }
    }
    atexit(leftovers_remove);
}

void leftover_add(const char *path) {
    static bool watching;
    if (!watching) {
        watching = true;
        watch_for_the_end();
    }
    leftover *item = checked_calloc(1, sizeof *item);
    item->path = path;
    item->next = latest;
    latest = item;
}

void leftover_forget(const char *path) {
    for (leftover *_Atomic *link = &latest; *link; link = &(*link)->next) {
        leftover *item = *link;
        if (item->path == path) {
            *link = item->next;
            free(item);
            return;
        }
    }
}
