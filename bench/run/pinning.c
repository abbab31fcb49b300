#include "run/pinning.h"

#include "base/messages.h"

#include <errno.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool is_first_sibling(int core) {
    char text[96];
    snprintf(text, sizeof text, "/sys/devices/system/cpu/cpu%d/topology/thread_siblings_list",
             core);
    FILE *siblings = fopen(text, "re");
    if (!siblings) {
        return true;
    }
    bool first = !fgets(text, sizeof text, siblings) || strtol(text, NULL, 10) == core;
    fclose(siblings);
    return first;
}

static void add_cores(core_order *order, bool first_siblings) {
    for (int core = 0; core < CPU_SETSIZE; core++) {
        if (CPU_ISSET((size_t)core, &order->allowed) && is_first_sibling(core) == first_siblings) {
            order->cores[order->count++] = core;
        }
    }
}

void core_order_read(core_order *order) {
    if (sched_getaffinity(0, sizeof order->allowed, &order->allowed) != 0) {
        die(EXIT_FAILED, "cannot tell which cores to pin to: %s", strerror(errno));
    }
    order->count = 0;
    add_cores(order, true);
    add_cores(order, false);
}

void pin_to_core(const core_order *order, int job) {
    cpu_set_t one;
    CPU_ZERO(&one);
    CPU_SET((size_t)order->cores[job % order->count], &one);
    sched_setaffinity(0, sizeof one, &one);
}

void unpin(const core_order *order) {
    sched_setaffinity(0, sizeof order->allowed, &order->allowed);
}
