// The tables through which a run is dispatched, once, to its algorithm and kernel.
#ifndef SB_ENGINE_ENGINE_H
#define SB_ENGINE_ENGINE_H

#include "support/run.h"

typedef sb_status search_function(sb_run *run);

enum algorithm_id {
#define ALGORITHM(id, ...) ALGORITHM_##id,
#define PLAIN_ALGORITHM(id, ...) ALGORITHM_##id,
#include "algorithms/algorithms.def"
    ALGORITHM_COUNT
};

#define ALGORITHM(...)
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

// The fastest kernel that this processor can run; with no instance, the one for an sb_space.
const sb_kernel *sb_kernel_for(const sb_instance *instance);

// Fixes what the solver's name left to the instance, and fetches the shared table. False if there
// was no memory to build it; `table` is NULL when none is needed.
struct shared_table;
bool sb_solver_settle(sb_solver *solver, const sb_instance *instance, int threads,
                      const struct shared_table **table);

// Calls `search` between a plugin heuristic's prepare() and release().
sb_status sb_with_heuristic(sb_run *run, sb_status (*search)(sb_run *run, void *context),
                            void *context);

// The registered plugins' entries in order; NULL past the last.
const sb_plugin_solver *sb_plugin_solver_at(size_t index);
const sb_plugin_heuristic *sb_plugin_heuristic_at(size_t index);
// "astar:NAME" for the plugin heuristic with that index.
const char *sb_plugin_heuristic_solver(size_t index);

#endif
