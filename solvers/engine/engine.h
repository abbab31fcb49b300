// What the engine's files share: solvers and heuristics as they are registered, and as a name
// puts them together.
#ifndef SB_ENGINE_ENGINE_H
#define SB_ENGINE_ENGINE_H

#include "algorithms/algorithm.h"
#include "base/parameters.h"
#include "base/processor.h"
#include "base/shared_table.h"
#include "kernel/dispatch.h"

enum { MAX_NAME_BYTES = 100 };
enum { FROM_PLUGIN = 1 << 30 }; // A trait of a solver or a heuristic.

// A plugin's solver.
typedef struct solver_entry {
    sb_solver_spec spec;
    const sb_plugin_solver *abi_1;
} solver_entry;

// A plugin's heuristic.
typedef struct heuristic_entry {
    sb_heuristic_spec spec;
    const sb_plugin_heuristic *abi_1;
    char solver[MAX_NAME_BYTES + sizeof "astar:"]; // The solver that tries it out.
} heuristic_entry;

// All that a solver's name says. Values and counters are the solver's, then the heuristic's.
typedef struct sb_method {
    const sb_domain *domain;
    const sb_solver_spec *solver;
    const heuristic_entry *plugin_heuristic;
    int heuristic;
    unsigned pruning;
    int threads;
    int indirect;
    double values[SB_MAX_PARAMETERS];
} sb_method;

// These give NULL past the last.
const sb_solver_spec *sb_built_in_solver_at(size_t index);
const sb_solver_spec *sb_plugin_solver_at(size_t index);
const heuristic_entry *sb_plugin_heuristic_at(size_t index);

extern const sb_heuristic_spec sb_zero_heuristic;

sb_status sb_solve_by_graph(sb_run *run, const sb_problem *problem);
solver_entry sb_adapt_solver(const sb_plugin_solver *solver);
heuristic_entry sb_adapt_heuristic(const sb_plugin_heuristic *heuristic);

// `with_plugins` is false for the steps of `auto`, whose names no plugin may hide.
bool sb_method_parse(const char *name, const sb_domain *domain, bool with_plugins,
                     sb_method *method, sb_error *error);
// Whether the solver and its heuristic can serve the puzzle; if not, why.
bool sb_method_serves(const sb_method *method, const sb_domain *domain, sb_error *error);
// The heuristic; while the instance has yet to choose it, one with no parameters.
const sb_heuristic_spec *sb_method_heuristic(const sb_method *method);
double sb_method_bound(const sb_method *method);
// Chooses the heuristic, if the name left that to the instance.
void sb_method_settle(sb_method *method, const sb_instance *instance);

// NULL, with the error filled, on failure. A library is never closed.
void *sb_library_open(const char *path, sb_error *error);
#define SB_REBUILD_ADVICE                                                                          \
    "built for another version of searchbench. Build it against this installation, in an empty "   \
    "build folder"

// The kernel of a plugin's puzzle; NULL for any other puzzle.
const sb_kernel *sb_own_kernel(const sb_domain *domain);
// The fastest kernel that this processor can run.
const sb_kernel *sb_kernel_for(const sb_instance *instance);
// What a processor with no wider vectors would get.
const sb_kernel *sb_kernel_up_to(vector_code widest, const sb_instance *instance);

// A run with all that it points to. It must stay where it is.
typedef struct equipped_run {
    sb_run run;
    sb_method method;
    uint64_t counters[SB_MAX_COUNTERS];
    double table_s;
    double table_cpu_s;
    size_t table_bytes;
    sb_table_source table_source;
    const shared_table *tables[3];
    size_t table_count;
    sb_board board; // Only for a plugin. It comes last, and is not cleared.
} equipped_run;

// Tables count as built if any of them was.
static inline sb_table_source joint_source(sb_table_source a, sb_table_source b) {
    return a == SB_TABLE_BUILT || b == SB_NO_TABLE ? a : b;
}

// The team that OpenMP would form here; 0 wants all cores. One that is formed records its true
// size.
int sb_team_size(int wanted);

// Fixes what the name left to the instance, and starts a run that has no tables yet.
void sb_equip(equipped_run *equipped, const sb_method *method, const sb_instance *instance,
              const sb_limits *limits);
// False if one could not be built; the run then has the failure and its cause.
bool sb_equip_tables(equipped_run *equipped);

// Calls `search` between a plugin heuristic's prepare() and release().
sb_status sb_with_heuristic(sb_run *run, sb_status (*search)(sb_run *run, void *context),
                            void *context);

#endif
