// The tables through which a run is dispatched, once, to its algorithm and kernel.
#ifndef SB_ALGORITHMS_DISPATCH_H
#define SB_ALGORITHMS_DISPATCH_H

#include "base/run.h"

typedef sb_status search_function(sb_run *run);

#define SB_JOIN(name, suffix) name##_##suffix
#define SB_WITH_SUFFIX(name, suffix) SB_JOIN(name, suffix)
#define KERNEL_NAME(name) SB_WITH_SUFFIX(name, SB_KERNEL)

enum algorithm_id {
#define ALGORITHM(id, ...) ALGORITHM_##id,
#define PLAIN_ALGORITHM(id, ...) ALGORITHM_##id,
#include "algorithms/algorithms.def"
    ALGORITHM_COUNT
};

#ifdef SB_KERNEL
#define ALGORITHM(id, ...) search_function KERNEL_NAME(sb_##id);
#else
#define ALGORITHM(...)
#endif
#define PLAIN_ALGORITHM(id, ...) search_function sb_##id;
#include "algorithms/algorithms.def"

enum algorithm_trait {
    STANDARD = 1, // Run when the user names no solver.
    INFORMED = 2, // Takes a heuristic and pruning rules.
    PARALLEL = 4,
    BACKWARD = 8, // Needs backward steps, which an sb_space lacks.
    STAGED = 16,  // Runs other solvers in turn.
};

typedef struct sb_algorithm {
    const char *name;
    const char *summary;
    unsigned traits;
    enum algorithm_id id;
    search_function *plain; // NULL if it is compiled for each kernel.
} sb_algorithm;

typedef sb_status space_visitor(sb_run *run, const sb_space *space, void *context);

typedef struct sb_kernel {
    const sb_domain *domain; // NULL for the kernel that works through an sb_space.
    bool (*accepts)(const sb_instance *instance);
    search_function *searches[ALGORITHM_COUNT];
    // Presents the run's instance through function pointers for as long as `visit` runs.
    sb_status (*with_space)(sb_run *run, space_visitor *visit, void *context);
    // For an sb_space from with_space(): where the run's pruning rules lead, and in how many moves.
    size_t (*expand_pruned)(const sb_space *space, const uint64_t *key, uint64_t *children,
                            int *lengths);
} sb_kernel;

#endif
