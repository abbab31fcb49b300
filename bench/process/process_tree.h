// Finding, weighing and ending the processes below this one.
//
// After adopt_orphans(), a descendant whose parent dies becomes our child, so none can slip away,
// not even through setsid().
#ifndef BENCH_PROCESS_PROCESS_TREE_H
#define BENCH_PROCESS_PROCESS_TREE_H

#include "base/memory.h"
#include <stdint.h>
#include <sys/types.h>

typedef struct process {
    pid_t id;
    pid_t parent;
    pid_t session;
} process;

typedef LIST(process) process_list;

void adopt_orphans(void);

// Reads all of /proc. The caller frees `items`.
process_list find_descendants(void);

// 0 for a process that has ended.
int64_t resident_bytes(pid_t id);

// With that of the children that it has waited for. 0 for a process that has ended.
double process_cpu_seconds(pid_t id);

// Kills and reaps every descendant outside our own session. Returns how many there were.
size_t end_descendants(void);

#endif
