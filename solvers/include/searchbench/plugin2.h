// Declaring solvers and heuristics, with their parameters, counters, bounds and shared tables. It
// adds to plugin.h, whose memory, limits and solutions it uses. problem.h has what a solver sees.
//
//     const sb_plugin2 searchbench_plugin2 = {SB_PLUGIN2, .solvers = ..., .solver_count = ...};
//
// Its structs may gain members at their ends, so fill them by name and leave the rest zero.
#ifndef SEARCHBENCH_PLUGIN2_H
#define SEARCHBENCH_PLUGIN2_H

#include "plugin.h"
#include "search.h"

#ifdef __cplusplus
extern "C" {
#endif

#define SB_PLUGIN2_ABI 2
#define SB_NO_WAY (1 << 27) // As an `int`, this estimate or INT_MAX says that there is no way.
#define SB_TABLE_NAME_BYTES 128

typedef struct sb_problem sb_problem;

// What release 1.1 had in place of an sb_problem: one state at a time, with no pruning, and with
// estimates below SB_NO_WAY. A key is `key_words` words; equal boards have equal keys, and only
// they.
typedef struct sb_graph sb_graph;
struct sb_graph {
    const sb_instance *instance;
    size_t key_words;
    size_t max_successors;
    int least_cost; // Of any move; it may be 0.
    const uint64_t *start;
    // Writes keys end to end, with their moves and costs, and returns how many. Each array needs
    // room for max_successors.
    size_t (*expand)(const sb_graph *graph, const uint64_t *key, uint64_t *children, sb_move *moves,
                     int *costs);
    bool (*is_goal)(const sb_graph *graph, const uint64_t *key);
    // With SB_INFORMED, the heuristic named after the solver's colon or else the puzzle's best.
    // Otherwise 0.
    int (*estimate)(const sb_graph *graph, const uint64_t *key);
    void (*unpack)(const sb_graph *graph, const uint64_t *key, uint8_t *board);

    // The backward side, for a solver with SB_TWO_WAY. expand() finds a predecessor's move.
    const uint64_t *goal;
    size_t max_predecessors;
    size_t (*predecessors)(const sb_graph *graph, const uint64_t *key, uint64_t *parents,
                           int *costs);
    int (*estimate_to_start)(const sb_graph *graph, const uint64_t *key);

    void *puzzle; // Private.
};

// A table that is built once for each puzzle, size and set of parameters, outside the runs' limits
// and under its own. Every run then reads it, and reports it in table_s and table_bytes.
typedef struct sb_table_recipe {
    size_t (*bytes)(const sb_instance *instance, const double *parameters);
    // Fills a zeroed table on up to `threads` threads; false if memory runs out. It must not depend
    // on the instance's cells.
    bool (*build)(uint8_t *table, const sb_instance *instance, const double *parameters,
                  int threads);
    // Optional: names a file in which to keep the table. Tables that differ, in their size, their
    // parameters or the code that builds them, need names that differ. An empty name keeps none.
    void (*cache_name)(const sb_instance *instance, const double *parameters,
                       char name[SB_TABLE_NAME_BYTES]);
} sb_table_recipe;

// For build(), from any of its threads. A long build should ask the first now and then, and return
// false when told no. The second says that only the table's first bytes hold anything.
bool sb_table_may_go_on(void);
void sb_table_uses(size_t bytes);

// What one run gives to its solver, or to its heuristic. The arrays are in the order declared.
typedef struct sb_context {
    const double *parameters; // A choice is its index.
    uint64_t *counters;       // They start at 0; add to them directly.
    const uint8_t *table;
    void *data;  // From a heuristic's prepare().
    int threads; // That a solver with SB_PARALLEL may use.
    const sb_board *board;
} sb_context;

// A solver is skipped, with the reason, where the puzzle or the heuristic lacks what it needs.
enum sb_trait {
    SB_INFORMED = 1, // A solver: it takes a heuristic.
    SB_COSTS = 2,    // It heeds the costs of moves, and so serves puzzles that have them.
    SB_TWO_WAY = 4,  // A solver needs the backward side; a heuristic has an estimate to the start.
    SB_CONSISTENT = 8, // No move changes an estimate by more than its cost; a solver needs that.
    SB_PARALLEL = 16,  // A solver: it takes threads=N. Only its own thread may call sb_ functions.
    SB_PRUNED = 32,    // A solver's search() takes pruning rules, and under its bare name gets all.
    SB_SKIPS_REPEATS = 64, // A solver's search() gets expand_unrepeated(), where a puzzle has it.
};

typedef struct sb_solver_spec {
    const char *name;
    const char *summary;
    const char *domain; // NULL for every puzzle.
    unsigned traits;
    const sb_parameter *parameters; // Optional. The last one is {0}.
    const char *const *counters;    // Optional. The last one is NULL.
    const sb_table_recipe *table;   // Optional.
    // Its cost is at most this many times the least; INFINITY promises nothing. NULL means optimal.
    double (*bound)(const double *parameters);
    // Give one of these two. search() is not called if the start is a goal or a dead end.
    sb_status (*solve)(sb_run *run, const sb_graph *graph, const sb_context *context);
    sb_status (*search)(sb_run *run, const sb_problem *problem, const sb_context *context);
} sb_solver_spec;

// Runs as astar:NAME, idastar:NAME and so on. Its first seven members are a solver's.
typedef struct sb_heuristic_spec {
    const char *name;
    const char *summary;
    const char *domain;
    unsigned traits;
    const sb_parameter *parameters;
    const char *const *counters;
    const sb_table_recipe *table;
    // Never more than the cost to the goal, and with SB_TWO_WAY than the cost from the start.
    int (*estimate)(const sb_instance *instance, const uint8_t *board, const sb_context *context);
    int (*estimate_to_start)(const sb_instance *instance, const uint8_t *board,
                             const sb_context *context);
    // Optional, once per run and inside its time and budget. NULL from prepare() is a memout.
    void *(*prepare)(sb_run *run, const sb_instance *instance, const sb_context *context);
    void (*release)(sb_run *run, const sb_context *context);
    // In place of the two estimates above, where an `int` is too small or costs are fractions. They
    // are in the units of sb_cost_unit(). No way is SB_NEVER.
    sb_cost (*cost_to_goal)(const sb_instance *instance, const uint8_t *board,
                            const sb_context *context);
    sb_cost (*cost_from_start)(const sb_instance *instance, const uint8_t *board,
                               const sb_context *context);
    // Optional, where moves have costs: the distance to go, in moves.
    int (*moves_to_goal)(const sb_instance *instance, const uint8_t *board,
                         const sb_context *context);
} sb_heuristic_spec;

typedef struct sb_plugin2 {
    int abi; // SB_PLUGIN2 fills these three.
    size_t solver_size;
    size_t heuristic_size;
    const sb_solver_spec *solvers;
    size_t solver_count;
    const sb_heuristic_spec *heuristics;
    size_t heuristic_count;
} sb_plugin2;

#define SB_PLUGIN2                                                                                 \
    .abi = SB_PLUGIN2_ABI, .solver_size = sizeof(sb_solver_spec),                                  \
    .heuristic_size = sizeof(sb_heuristic_spec)

extern const sb_plugin2 searchbench_plugin2;

// For the host program, as sb_plugin_register(). sb_plugin_load() takes either interface.
bool sb_plugin2_register(const sb_plugin2 *plugin, sb_error *error);

#ifdef __cplusplus
}
#endif

#endif
