// The limits that a user sets on each run.
#ifndef BENCH_BASE_RUN_LIMITS_H
#define BENCH_BASE_RUN_LIMITS_H

#include "base/machine.h"

#include <math.h>
#include <searchbench/search.h>

#define MAX_THREADS 1024 // For --jobs and --threads.

// Zero leaves the choice to the command.
typedef struct run_limits {
    double seconds;
    double cpu_seconds;
    uint64_t nodes;
    uint64_t bytes;
    uint64_t disk_bytes;
    const char *scratch;
    double table_seconds; // For the build of each shared table.
    uint64_t table_bytes;
} run_limits;

// A table serves many runs, so it may take longer than one.
static inline double table_seconds_of(run_limits limits) {
    double run_seconds = limits.seconds > 0 ? limits.seconds : limits.cpu_seconds;
    return limits.table_seconds > 0 || run_seconds == 0 ? limits.table_seconds
                                                        : fmax(10 * run_seconds, 60);
}

static inline uint64_t table_bytes_of(run_limits limits) {
    return limits.table_bytes > 0 ? limits.table_bytes : default_memory_limit(1);
}

static inline sb_request request_within(run_limits limits, int threads) {
    return (sb_request){.size = sizeof(sb_request),
                        .limits = {.seconds = limits.seconds,
                                   .nodes = limits.nodes,
                                   .bytes = limits.bytes,
                                   .threads = threads},
                        .cpu_seconds = limits.cpu_seconds,
                        .scratch = limits.scratch,
                        .disk_bytes = limits.disk_bytes};
}

#endif
