// One thread's depth-first search within a bound, which can pause and hand over a subtree.
//
// deepening.h chooses the bounds and shares out the work. A descent_method does the searching.
#ifndef SB_ALGORITHMS_DEPTH_FIRST_DESCENT_H
#define SB_ALGORITHMS_DEPTH_FIRST_DESCENT_H

#include "base/run.h"

typedef struct descent {
    sb_run *run;
    void *stack; // Nodes that are still to be visited, the next one last.
    size_t pending;
    size_t stack_capacity;
    void *path; // A mark for each node from the root to the latest.
    size_t path_capacity;

    int bound;
    int iteration;
    size_t allowed; // Expansions before it must pause.
    int next_bound; // The least f that was past the bound, or SB_NO_WAY.
    uint64_t generated;
    size_t goal_depth;
    int goal_cost;
} descent;

typedef enum descent_stop {
    DESCENT_ENDED,
    DESCENT_PAUSED, // The next node needs expanding, and `allowed` is 0.
    DESCENT_AT_GOAL,
    DESCENT_FAILED,
} descent_stop;

typedef struct descent_method {
    void *context; // Shared by all threads.
    const void *root;
    size_t node_bytes;
    size_t mark_bytes;
    size_t (*depth_of)(const void *context, const void *node);
    descent_stop (*advance)(void *context, descent *d);
    // After DESCENT_AT_GOAL. False if memory runs out.
    bool (*write_solution)(const void *context, descent *d);
} descent_method;

SB_OUTLINE bool descent_reserve(descent *d, size_t nodes, size_t node_bytes, size_t marks,
                                size_t mark_bytes) {
    void *stack = run_reserve(d->run, d->stack, &d->stack_capacity, nodes, node_bytes);
    if (stack == NULL) {
        return false;
    }
    d->stack = stack;
    void *path = run_reserve(d->run, d->path, &d->path_capacity, marks, mark_bytes);
    d->path = path != NULL ? path : d->path;
    return path != NULL;
}

#endif
