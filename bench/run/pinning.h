// Holding each job to a core of its own. The processes that a job starts inherit its core.
#ifndef BENCH_RUN_PINNING_H
#define BENCH_RUN_PINNING_H

#include <sched.h>

typedef struct core_claims {
    cpu_set_t allowed;
    int cores[CPU_SETSIZE];
    int locks[CPU_SETSIZE]; // Descriptors, or -1 for a core that is shared.
    int count;
} core_claims;

// Takes cores that no other searchbench has pinned a job to, as far as they reach: one from each
// physical core first, then their siblings.
void cores_claim(core_claims *claims, int jobs);
void cores_release(const core_claims *claims);

// Both act on the calling thread.
void pin_to_core(const core_claims *claims, int job);
void unpin(const core_claims *claims);

#endif
