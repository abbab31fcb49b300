// An opened puzzle with the first states of its search, for one kernel's benchmarks.
#ifndef BENCH_MICRO_WORKLOAD_H
#define BENCH_MICRO_WORKLOAD_H

#include "algorithms/breadth_first/bfs.h"
#include "engine/engine.h"
#include "micro.h"

#include <stdlib.h>
#include <string.h>

enum { SAMPLE_STATES = 4096 };

typedef struct workload {
    sb_solver solver;
    sb_run run;
    puzzle p;
    uint64_t keys[SAMPLE_STATES * PUZZLE_MAX_WORDS];
} workload;

static inline void require(bool condition) {
    if (!condition) {
        fputs("a benchmark ran out of memory or got a wrong result\n", stderr);
        exit(EXIT_FAILURE);
    }
}

// Asks the dispatcher too, so that a kernel for any width is not timed on keys that it never gets.
static bool suits_kernel(const sb_instance *instance) {
    extern const sb_kernel KERNEL_NAME(sb_kernel);
#ifdef __AVX2__
    return sb_kernel_for(instance, false) == &KERNEL_NAME(sb_kernel);
#else
    return KERNEL_NAME(sb_kernel).accepts(instance);
#endif
}

// The result lasts until the next call.
static workload *open_workload(const char *solver_name) {
    static workload w;
    static const sb_instance *instance;
    instance = instance != NULL ? instance : micro_instance(PUZZLE_DOMAIN, suits_kernel);
    sb_error error;
    require(sb_solver_find(solver_name, PUZZLE_DOMAIN, &w.solver, &error));
    static equipped_run equipped;
    sb_equip(&equipped, w.solver.method, instance, &(sb_limits){0});
    require(sb_equip_tables(&equipped));
    w.run = equipped.run;
    open_puzzle(&w.p, &w.run, w.keys);

    bfs_shard bfs = {.store = store_open(&w.run, keys_only(&w.p))};
    require(bfs_start(&bfs, &w.p, w.keys));
    for (bool found = false; bfs.store.count < SAMPLE_STATES; bfs.layer_end = bfs.store.count) {
        require(bfs_advance(&bfs, &w.p, false, &found));
    }
    memcpy(w.keys, bfs.store.records, SAMPLE_STATES * bfs.store.record_bytes);
    bfs_close(&bfs);
    w.run.peak_bytes = 0;
    return &w;
}

#endif
