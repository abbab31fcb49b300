// IDA* on a tree whose estimates miss the cache. Nodes of one depth are expanded together, so that
// all their children's look-ups are in flight at once. An iteration visits the same nodes as a
// plain descent, but the last one may reach the goal a little sooner or later.
#ifndef SB_ALGORITHMS_DEPTH_FIRST_BATCH_DESCENT_H
#define SB_ALGORITHMS_DEPTH_FIRST_BATCH_DESCENT_H

#include "algorithms/depth_first/tree_search.h"

enum { BATCH_NODES = 128, BATCH_CHILDREN = BATCH_NODES * PUZZLE_MAX_MOVES };

// The latest batch at one depth. Every node on the stack has its parent in the one above it.
typedef struct batch_mark {
    uint8_t to_goal; // The situation on the way to the latest goal.
    uint8_t situations[BATCH_NODES];
    uint8_t parents[BATCH_NODES];
} batch_mark;

typedef struct batch {
    walk_node nodes[BATCH_NODES];
    walk_probe probes[BATCH_CHILDREN];
    uint16_t origins[BATCH_CHILDREN]; // The parent's slot * PUZZLE_MAX_MOVES + the child's index.
    size_t child_count;
} batch;

SB_INLINE void probe_children(const walker *w, size_t node_count, batch *b) {
    size_t count = 0;
    for (size_t slot = 0; slot < node_count; slot++) {
        unsigned wanted = walk_wanted_children(w, &b->nodes[slot]);
        for (size_t i = 0; i < PUZZLE_MAX_MOVES; i++) {
            b->origins[count] = (uint16_t)(slot * PUZZLE_MAX_MOVES + i);
            count += wanted >> i & 1;
        }
    }
    for (size_t i = 0; i < count; i++) {
        size_t origin = b->origins[i];
        walk_begin_probe(w, &b->nodes[origin / PUZZLE_MAX_MOVES], origin % PUZZLE_MAX_MOVES,
                         &b->probes[i]);
    }
    b->child_count = count;
}

// Only the children within the bound are made. The first ends on top. Returns how many.
SB_INLINE size_t push_survivors(const walker *w, batch *b, int bound, unsigned *least_excess,
                                walk_node *top) {
    size_t kept = 0;
    for (size_t i = 0; i < b->child_count; i++) {
        b->origins[kept] = b->origins[i];
        kept += is_within(walk_end_probe(&b->probes[i]), bound, least_excess);
    }
    for (size_t left = kept; left > 0; top++) {
        size_t origin = b->origins[--left];
        const walk_node *parent = &b->nodes[origin / PUZZLE_MAX_MOVES];
        walk_child(w, WALK_PROBED_HEURISTIC, parent, origin % PUZZLE_MAX_MOVES, top);
        top->depth = (uint16_t)(parent->depth + 1);
        top->parent = (uint8_t)(origin / PUZZLE_MAX_MOVES);
    }
    return kept;
}

static void trace_goal(descent *d, const walk_node *goal) {
    batch_mark *marks = d->path;
    size_t slot = goal->parent;
    marks[goal->depth].to_goal = goal->situation;
    for (size_t depth = goal->depth; depth-- > 0; slot = marks[depth].parents[slot]) {
        marks[depth].to_goal = marks[depth].situations[slot];
    }
    d->goal_depth = goal->depth;
    d->goal_cost = walk_cost(goal);
}

// Takes nodes of one depth from the stack, but no goal, and returns how many.
SB_INLINE size_t take_batch(descent *d, batch *b) {
    const walk_node *top = (const walk_node *)d->stack + d->pending;
    size_t depth = top[-1].depth;
    batch_mark *mark = (batch_mark *)d->path + depth;
    size_t most = min_size(min_size(BATCH_NODES, d->allowed), d->pending);
    size_t count = 0;
    do {
        top--;
        mark->situations[count] = top->situation;
        mark->parents[count] = top->parent;
        b->nodes[count++] = *top;
    } while (count < most && top[-1].depth == depth && top[-1].h != 0);
    d->pending -= count;
    d->allowed -= count;
    return count;
}

static descent_stop advance_in_batches(void *context, descent *d) {
    const tree_search *t = context;
    unsigned least_excess = SB_NO_WAY;
    descent_stop stop = DESCENT_ENDED;
    batch b;
    while (stop == DESCENT_ENDED && d->pending > 0) {
        walk_node next = ((const walk_node *)d->stack)[d->pending - 1];
        bool is_roomy =
            d->pending + BATCH_CHILDREN <= d->stack_capacity && next.depth < d->path_capacity;
        if (SB_RARELY(!is_roomy) && !descent_reserve(d, d->pending + BATCH_CHILDREN, sizeof next,
                                                     next.depth + 1U, sizeof(batch_mark))) {
            stop = DESCENT_FAILED;
        } else if (SB_RARELY(next.h == 0) && is_goal_node(t, next)) {
            d->pending--;
            trace_goal(d, &next);
            stop = DESCENT_AT_GOAL;
        } else if (SB_RARELY(d->allowed == 0)) {
            stop = DESCENT_PAUSED;
        } else {
            probe_children(&t->walker, take_batch(d, &b), &b);
            d->generated += b.child_count;
            d->pending += push_survivors(&t->walker, &b, d->bound, &least_excess,
                                         (walk_node *)d->stack + d->pending);
        }
    }
    d->next_bound = min_int(d->next_bound, d->bound + 1 + (int)least_excess);
    return stop;
}

#endif
