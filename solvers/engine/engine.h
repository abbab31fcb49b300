// What the engine's files share.
#ifndef SB_ENGINE_ENGINE_H
#define SB_ENGINE_ENGINE_H

#include "algorithms/dispatch.h"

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
