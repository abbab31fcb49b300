// One thread's depth-first search within a bound, which can pause and hand over a subtree.
//
// `idastar` chooses the bounds and shares out the work. A descent_method does the searching: the
// one on blocks, which serves every puzzle, or a kernel's walk.
#ifndef SB_KERNEL_DESCENT_H
#define SB_KERNEL_DESCENT_H

#include "base/run.h"

typedef struct descent {
    sb_run *run;
    void *stack; // Nodes that are still to be visited, the next one last.
    size_t pending;
    size_t stack_capacity;
    void *path; // A mark for each depth from the root to the latest node.
    size_t path_capacity;

    sb_cost bound;
    uint32_t iteration;
    size_t allowed;     // Expansions before it must pause.
    sb_cost next_bound; // The least f that was past the bound, or SB_NEVER.
    uint64_t generated;
    size_t goal_depth;
    sb_cost goal_cost;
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
    size_t (*depth_of)(const void *node);
    descent_stop (*advance)(void *context, descent *d);
    // After DESCENT_AT_GOAL. False if memory runs out.
    bool (*write_solution)(const void *context, descent *d);
} descent_method;

SB_OUTLINE bool descent_reserve(descent *d, size_t nodes, size_t node_bytes, size_t marks,
                                size_t mark_bytes) {
    void *stack = sb_reserve(d->run, d->stack, &d->stack_capacity, nodes, node_bytes);
    if (stack == NULL) {
        return false;
    }
    d->stack = stack;
    void *path = sb_reserve(d->run, d->path, &d->path_capacity, marks, mark_bytes);
    d->path = path != NULL ? path : d->path;
    return path != NULL;
}

#endif
