// The limits that a user sets on each run.
#ifndef BENCH_BASE_RUN_LIMITS_H
#define BENCH_BASE_RUN_LIMITS_H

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
} run_limits;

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
