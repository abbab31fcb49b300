// Adding a solver or a heuristic from a shared library.
//
// A plugin includes this header, links to nothing of ours, and defines one symbol:
//
//     const sb_plugin searchbench_plugin = {.abi = SB_PLUGIN_ABI, .solvers = ..., ...};
//
// plugin2.h adds parameters, counters, bounds, tables and costs, and serves every puzzle.
// Runs go on several threads at once, so keep state in the run, never in globals.
#ifndef SEARCHBENCH_PLUGIN_H
#define SEARCHBENCH_PLUGIN_H

#include "solver.h"

#ifdef __cplusplus
extern "C" {
#endif

#define SB_PLUGIN_ABI 1
#define SB_MAX_KEY_WORDS 65
#define SB_DEAD_END 30000 // A heuristic's value for a state that cannot reach the goal.

typedef struct sb_run sb_run;

// Any instance as a graph. A key is `key_words` words; equal boards have equal keys, and only they.
// Every move costs 1.
typedef struct sb_space sb_space;
struct sb_space {
    const sb_instance *instance;
    size_t key_words;
    const uint64_t *start;
    // Writes at most SB_MAX_SUCCESSORS keys end to end, with their moves, and returns how many.
    // Both arrays need room for that many.
    size_t (*expand)(const sb_space *space, const uint64_t *key, uint64_t *children,
                     sb_move *moves);
    bool (*is_goal)(const sb_space *space, const uint64_t *key);
    // The heuristic named after the solver's colon, else the puzzle's best, if the solver has
    // `uses_heuristic`; otherwise 0.
    int (*estimate)(const sb_space *space, const uint64_t *key);
    void (*unpack)(const sb_space *space, const uint64_t *key, uint8_t *board);
    void *puzzle; // Private.
};

// Counted memory: NULL once the budget is spent. Free each block with the size that it was asked
// for. A failed sb_realloc() leaves the old block alone.
void *sb_alloc(sb_run *run, size_t bytes);
void *sb_alloc_zeroed(sb_run *run, size_t bytes);
void *sb_realloc(sb_run *run, void *block, size_t old_bytes, size_t new_bytes);
void sb_free(sb_run *run, void *block, size_t bytes);

// Call before each expansion. It counts it, or returns false: then return SB_TIMEOUT.
bool sb_may_expand(sb_run *run);
void sb_count_generated(sb_run *run, uint64_t successors);
void sb_note_stored(sb_run *run, uint64_t states_held_now);
void sb_note_lower_bound(sb_run *run, int bound);
// Room for the solution, to fill before returning SB_SOLVED. If NULL, return SB_MEMOUT.
sb_move *sb_solution(sb_run *run, int length);

typedef struct sb_plugin_solver {
    const char *name;
    const char *summary;
    const char *domain; // NULL for every puzzle.
    bool uses_heuristic;
    sb_status (*solve)(sb_run *run, const sb_space *space);
} sb_plugin_solver;

// Runs as astar:NAME and idastar:NAME.
typedef struct sb_plugin_heuristic {
    const char *name;
    const char *summary;
    const char *domain; // NULL for every puzzle.
    // Never more than the moves left. `data` is what prepare() returned.
    int (*estimate)(const sb_instance *instance, const uint8_t *board, void *data);
    // Optional, once per run and inside its time and budget. NULL from prepare() is a memout.
    void *(*prepare)(sb_run *run, const sb_instance *instance);
    void (*release)(sb_run *run, void *data);
} sb_plugin_heuristic;

typedef struct sb_plugin {
    int abi;
    const sb_plugin_solver *solvers;
    size_t solver_count;
    const sb_plugin_heuristic *heuristics;
    size_t heuristic_count;
} sb_plugin;

extern const sb_plugin searchbench_plugin;

// For the host program, before any run. Both refuse a name that is taken or holds ':' or '+'.
// A name that was not built into release 1.0.0 is never taken: the plugin's hides ours.
bool sb_plugin_register(const sb_plugin *plugin, sb_error *error);
bool sb_plugin_load(const char *path, sb_error *error);

#ifdef __cplusplus
}
#endif

#endif
