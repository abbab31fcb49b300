// Holding each job to a core of its own. The processes that a job starts inherit its core.
#ifndef BENCH_RUN_PINNING_H
#define BENCH_RUN_PINNING_H

#include <sched.h>

typedef struct core_order {
    cpu_set_t allowed;
    int cores[CPU_SETSIZE]; // One from each physical core first, then their siblings.
    int count;
} core_order;

void core_order_read(core_order *order);

// Both act on the calling thread.
void pin_to_core(const core_order *order, int job);
void unpin(const core_order *order);

#endif
