// An opened puzzle with the first states of its search, for one kernel's benchmarks.
#ifndef BENCH_MICRO_WORKLOAD_H
#define BENCH_MICRO_WORKLOAD_H

#include "containers/state_store.h"
#include "engine/engine.h"
#include "kernel/kernel.h"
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
    bool chosen = false;
    for (vector_code code = CODE_PORTABLE; code <= sb_vector_code(); code++) {
        chosen |= sb_kernel_up_to(code, instance, false) == &KERNEL_NAME(sb_kernel);
    }
    return chosen;
}

SB_INLINE store_layout bare_keys(const puzzle *p) {
    return (store_layout){puzzle_words(p), puzzle_words(p)};
}

// Breadth first from the first key, whatever the moves cost.
static void sample_states(workload *w) {
    store_layout layout = bare_keys(&w->p);
    state_store store = store_open(&w->run, layout);
    require(store_put(&store, layout, w->keys) != STORE_ABSENT);
    for (size_t next = 0; store.count < SAMPLE_STATES; next++) {
        uint64_t children[SUCCESSOR_WORDS];
        sb_move moves[PUZZLE_MAX_MOVES];
        int costs[PUZZLE_MAX_MOVES];
        require(next < store.count);
        size_t count =
            expand_costed(&w->p, store_record(&store, layout, next), children, moves, costs);
        for (size_t i = 0; i < count; i++) {
            require(store_put(&store, layout, children + i * layout.key_words) != STORE_ABSENT);
        }
    }
    memcpy(w->keys, store.records, SAMPLE_STATES * store.record_bytes);
    sb_store_close(&store);
}

// The result lasts until the next call.
static workload *open_workload(const char *solver_name) {
    static workload w;
    static const sb_instance *instance;
    instance = instance != NULL ? instance : micro_instance(PUZZLE_DOMAIN, suits_kernel);
    sb_error error;
    require(sb_solver_find(solver_name, instance->domain, &w.solver, &error));
    static equipped_run equipped;
    sb_equip(&equipped, w.solver.method, instance, &(sb_limits){0});
    require(sb_equip_tables(&equipped));
    w.run = equipped.run;
    open_puzzle(&w.p, &w.run, w.keys);

    sample_states(&w);
    w.run.peak_bytes = 0;
    return &w;
}

#endif
