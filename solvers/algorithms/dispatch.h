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

// What only built-in solvers have, beside an sb_trait.
enum algorithm_trait {
    STANDARD = 1 << 16, // Run when the user names no solver.
    BACKWARD = 1 << 17, // Searches back from the goal where the kernel can, with no heuristic.
    STAGED = 1 << 18,   // Runs other solvers in turn.
    REOPENS = 1 << 19,  // With reopen=no, its bound needs a consistent heuristic.
};

typedef sb_status graph_visitor(sb_run *run, const sb_graph *graph, void *context);
// Gets a state and an estimate that a search has for it. True asks for its children too.
typedef bool estimate_visitor(const uint64_t *key, int estimate, void *context);

typedef struct sb_kernel {
    const sb_domain *domain; // NULL for a kernel that works through an sb_graph.
    bool (*accepts)(const sb_instance *instance);
    bool has_backward_side;
    search_function *searches[ALGORITHM_COUNT]; // NULL for one that the kernel cannot serve.
    // Presents the run's instance through function pointers for as long as `visit` runs.
    sb_status (*with_graph)(sb_run *run, graph_visitor *visit, void *context);

    // These take a graph from with_graph(). Where the run's pruning rules lead, and at what cost:
    size_t (*expand_pruned)(const sb_graph *graph, const uint64_t *key, uint64_t *children,
                            int *costs);
    // The incremental estimates of a walk from the start, if there is one. False on a memout.
    bool (*visit_walk)(const sb_graph *graph, estimate_visitor *visit, void *context);
} sb_kernel;

#endif
