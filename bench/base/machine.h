// What this process may use of the machine, its container or its cluster allocation.
#ifndef BENCH_BASE_MACHINE_H
#define BENCH_BASE_MACHINE_H

#include <stdint.h>
#include <stdio.h>

// The cores in the affinity mask, or fewer under a control group's CPU quota. At least 1.
int available_cores(void);

// Physical memory, or less under a control group's limit or `ulimit -v`.
// It does not move with what other programs hold, so an experiment gets the same limit each time.
uint64_t available_memory(void);

// A budget for each of `jobs` runs that keeps them all within available_memory().
uint64_t default_memory_limit(int jobs);

// The limits of this process's control groups, as the files under `root` have them, or INFINITY.
double control_group_cores(const char *root);
double control_group_bytes(const char *root);

// So many threads, or with a message as many as fit in `ulimit -v`.
int affordable_threads(int wanted, const char *option);

// The processor as a file like /proc/cpuinfo names it; empty if it does not. The caller frees it.
char *processor_name(FILE *cpuinfo);

#endif
