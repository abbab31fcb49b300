// A compiled kernel as the rest of the program sees it.
#ifndef SB_KERNEL_DISPATCH_H
#define SB_KERNEL_DISPATCH_H

#include "kernel/descent.h"
#include "kernel/guidance.h"

#include <limits.h>

// The backward side of `bidirectional`: a breadth-first search from the goal.
typedef struct backward_search {
    size_t bytes;  // Of a side.
    size_t weight; // What growing from one entry costs, in forward expansions.
    // A side must be closed even if opening it fails.
    bool (*open)(void *side, const sb_problem *problem);
    void (*close)(void *side);
    size_t (*count)(const void *side);
    // Adds the layer that is one move farther from the goal.
    bool (*grow)(void *side, const sb_problem *problem);
    // The first of at most 256 forward states that this side has reached, or `count`.
    size_t (*first_met)(const void *side, const sb_problem *problem, const uint64_t *keys,
                        size_t count);
    // The moves to the goal from a state that this side reached in its layer `depth`.
    void (*moves)(const void *side, const sb_problem *problem, const uint64_t *key, int depth,
                  sb_move *moves);
} backward_search;

// Gets a state and an estimate that a search has for it. True asks for its children too.
typedef bool estimate_visitor(const uint64_t *key, sb_cost estimate, void *context);

// IDA* on a tree of incremental nodes, for the puzzle's own heuristics.
typedef struct kernel_walk {
    size_t context_bytes;
    int probed_heuristic; // It skips repeats, WALK_BATCH nodes at a time. The others skip undoing.
    // Takes zeroed room for the method's context.
    descent_method (*open)(void *context, const sb_problem *problem);
    // Shows the estimates along a walk from the start. False on a memout.
    bool (*visit)(void *context, estimate_visitor *visit, void *visitor_context);
} kernel_walk;

enum { WALK_BATCH = 128 };

typedef sb_status problem_visitor(sb_run *run, const sb_problem *problem, void *context);

typedef struct sb_kernel {
    const sb_domain *domain; // NULL for a plugin's puzzle.
    bool (*accepts)(const sb_instance *instance);
    // Presents the run's instance for as long as `visit` runs.
    sb_status (*open)(sb_run *run, problem_visitor *visit, void *context);
    bool has_costs;
    bool has_predecessors;
    bool is_two_way;
    bool has_rules; // With either of these, its problems have expand_unrepeated().
    bool has_histories;
    const backward_search *backward; // These three may be NULL.
    const kernel_walk *walk;
    // A* with the puzzle's own heuristic and ties to high g, made faster.
    sb_status (*astar)(sb_run *run, const sb_problem *problem);
} sb_kernel;

// What every kernel's sb_problem lies in.
typedef struct opened_problem {
    sb_problem problem;
    sb_run *run;
    const sb_kernel *kernel;
    const void *puzzle;
    const uint64_t *origin; // Of a backward problem: the instance's start. Else NULL.
    // By the puzzle's own heuristic if the run has one, and else 0.
    void (*own_estimate)(const sb_problem *problem, const uint64_t *keys, sb_state *states,
                         size_t count, sb_cost enough);
} opened_problem;

SB_INLINE const opened_problem *opened_of(const sb_problem *problem) {
    return (const opened_problem *)problem;
}

SB_INLINE sb_cost widen_estimate(int estimate) {
    return estimate == SB_NO_WAY || estimate == INT_MAX ? SB_NEVER : estimate;
}

// Fills in what is the same for every kernel: the size of a block, and a plugin's estimates.
void sb_problem_complete(opened_problem *opened);

// What searchbench_add_puzzle() adds to a plugin, as the symbol searchbench_kernels.
typedef struct sb_plugin_kernels {
    // Of the headers that it shares with the program. It comes first in every release, and nothing
    // after it may be read unless it is the program's.
    const char *digest;
    const sb_kernel *portable;
    const sb_kernel *avx2;       // May be NULL.
    const sb_guidance *guidance; // NULL for one heuristic and no more.
} sb_plugin_kernels;

#endif
