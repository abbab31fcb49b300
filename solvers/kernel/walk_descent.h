// IDA* on a kernel's tree of incremental nodes, with no branch that depends on the puzzle's state:
// every child is written to the stack, and the stack only advances past those within the bound.
//
// This is the one algorithm that is compiled with each kernel, since a node takes a few
// nanoseconds here and a call would take as long.
#ifndef SB_KERNEL_WALK_DESCENT_H
#define SB_KERNEL_WALK_DESCENT_H

#include "kernel/walk.h"

typedef struct tree_search {
    walker walker;
    walk_node root;
    const puzzle *p;
    sb_run *run;
    int heuristic;
    size_t mark_bytes; // The first byte of a mark is the situation on the way to the goal.
} tree_search;

// Also keeps the least amount by which an f has passed bound + 1.
SB_INLINE bool is_within(int f, int bound, unsigned *least_excess) {
    int excess = f - 1 - bound; // Negative within the bound, so huge as unsigned.
    *least_excess = (unsigned)excess < *least_excess ? (unsigned)excess : *least_excess;
    return excess < 0;
}

SB_OUTLINE bool is_goal_node(const tree_search *t, walk_node node) {
    uint64_t key[PUZZLE_MAX_WORDS];
    walk_key(&t->walker, &node, key);
    return puzzle_is_goal(t->p, key);
}

SB_INLINE walk_node *push_child(const walker *w, int heuristic, const walk_node *node, size_t index,
                                int bound, unsigned *least_excess, walk_node *top) {
    walk_child(w, heuristic, node, index, top);
    top->depth = (uint16_t)(node->depth + 1);
    int g = HAS_COSTS ? walk_cost(top) : node->depth + 1;
    return top + is_within(g + top->h, bound, least_excess);
}

// Last child first, so that they come off the stack in order.
SB_INLINE walk_node *push_tree_children(const walker *w, int heuristic, const walk_node *node,
                                        size_t count, int bound, unsigned *least_excess,
                                        walk_node *top) {
#ifdef WALK_SIFTS
    (void)count;
    for (uint64_t left = walk_sift(w, node, bound - walk_cost(node) - node->h); left != 0;
         left ^= bit_at(highest_bit(left))) {
        top = push_child(w, heuristic, node, highest_bit(left), bound, least_excess, top);
    }
#else
    for (size_t i = count; __builtin_expect(i > WALK_USUAL_CHILDREN, !WALK_USUAL_CHILDREN); i--) {
        top = push_child(w, heuristic, node, i - 1, bound, least_excess, top);
    }
    for (size_t i = WALK_USUAL_CHILDREN; i > 0; i--) {
        top = push_child(w, heuristic, node, i - 1, bound, least_excess, top);
    }
#endif
    return top;
}

SB_INLINE descent_stop descend_tree(const tree_search *t, descent *d, int heuristic) {
    walk_node *bottom = d->stack;
    walk_node *top = bottom + d->pending;
    uint8_t *path = d->path;
    const int bound = (int)d->bound;
    unsigned least_excess = SB_NO_WAY;
    uint64_t generated = 0;
    size_t allowed = d->allowed;
    descent_stop stop = DESCENT_ENDED;
    while (top != bottom) {
        walk_node node = *--top;
        path[node.depth] = node.situation;
        if (SB_RARELY(node.h == 0) && is_goal_node(t, *top)) {
            d->goal_depth = node.depth;
            d->goal_cost = walk_cost(&node);
            stop = DESCENT_AT_GOAL;
            break;
        }
        if (SB_RARELY(allowed == 0)) {
            top++;
            stop = DESCENT_PAUSED;
            break;
        }
        allowed--;
        size_t count = walk_child_count(&t->walker, &node);
        generated += count;
        top = push_tree_children(&t->walker, heuristic, &node, count, bound, &least_excess, top);
    }
    d->pending = (size_t)(top - bottom);
    d->allowed = allowed;
    d->generated += generated;
    d->next_bound = min_cost(d->next_bound, d->bound + 1 + least_excess);
    return stop;
}

static descent_stop advance_in_tree(void *context, descent *d) {
    const tree_search *t = context;
    size_t depths = (size_t)(d->bound / puzzle_least_cost(t->p)) + 2;
    if (!descent_reserve(d, depths * puzzle_most_moves(t->p) + PUZZLE_MAX_MOVES, sizeof(walk_node),
                         depths, 1)) {
        return DESCENT_FAILED;
    }
    // Naming each heuristic as a constant gives it a loop of its own.
    switch (t->heuristic) {
    case 0:
        return descend_tree(t, d, 0);
    case 1:
        return descend_tree(t, d, 1);
    default:
        return descend_tree(t, d, max_int(t->heuristic, 2));
    }
}

// A recursive IDA* stops before the later siblings of the nodes on its solution, so the published
// counts leave them out.
static bool write_tree_solution(const void *context, descent *d) {
    const tree_search *t = context;
    const uint8_t *path = d->path;
    sb_move *moves = sb_solution(d->run, (int)d->goal_depth);
    walk_node node = t->root;
    for (size_t depth = 0; moves != NULL && depth < d->goal_depth; depth++) {
        walk_node child = node;
        size_t tried = 0;
        do {
            walk_child(&t->walker, t->heuristic, &node, tried++, &child);
        } while (child.situation != path[(depth + 1) * t->mark_bytes]);
        if (d->goal_cost <= d->run->lower_bound) {
            d->generated -= walk_child_count(&t->walker, &node) - tried;
        }
        moves[depth] = walk_last_move(&t->walker, &child);
        node = child;
    }
    return moves != NULL;
}

#ifdef WALK_PROBED_HEURISTIC

// Where estimates miss the cache, nodes of one depth are expanded together, so that all their
// children's look-ups are in flight at once. An iteration visits the same nodes as a plain descent,
// but the last one may reach the goal a little sooner or later.
enum { BATCH_CHILDREN = WALK_BATCH * PUZZLE_MAX_MOVES };

// The latest batch at one depth. Every node on the stack has its parent in the one above it.
typedef struct batch_mark {
    uint8_t to_goal; // The situation on the way to the latest goal.
    uint8_t situations[WALK_BATCH];
    uint8_t parents[WALK_BATCH];
} batch_mark;

typedef struct batch {
    walk_node nodes[WALK_BATCH];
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
    size_t most = min_size(min_size(WALK_BATCH, d->allowed), d->pending);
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
            d->pending += push_survivors(&t->walker, &b, (int)d->bound, &least_excess,
                                         (walk_node *)d->stack + d->pending);
        }
    }
    d->next_bound = min_cost(d->next_bound, d->bound + 1 + least_excess);
    return stop;
}

#endif

static size_t tree_depth(const void *node) {
    return ((const walk_node *)node)->depth;
}

static descent_method open_walk(void *context, const sb_problem *problem) {
    tree_search *t = context;
    t->p = puzzle_of(problem);
    t->run = opened_of(problem)->run;
    t->heuristic = t->run->heuristic;
    walk_open(&t->walker, t->p, t->heuristic);
    walk_root(&t->walker, t->heuristic, problem->start, &t->root);
    descent_method method = {t,          &t->root,        sizeof(walk_node),  1,
                             tree_depth, advance_in_tree, write_tree_solution};
#ifdef WALK_PROBED_HEURISTIC
    if (t->heuristic == WALK_PROBED_HEURISTIC) {
        method.advance = advance_in_batches;
        method.mark_bytes = sizeof(batch_mark);
    }
#endif
    t->mark_bytes = method.mark_bytes;
    return method;
}

static bool visit_walk(void *context, estimate_visitor *visit, void *visitor_context) {
    const tree_search *t = context;
    descent d = {.run = t->run};
    walk_node node = t->root;
    bool going = true;
    for (; going; node = ((walk_node *)d.stack)[--d.pending]) {
        uint64_t key[PUZZLE_MAX_WORDS];
        walk_key(&t->walker, &node, key);
        bool wanted = visit(key, widen_estimate(node.h), visitor_context);
        size_t count = wanted ? walk_child_count(&t->walker, &node) : 0;
        going = descent_reserve(&d, d.pending + count, sizeof node, 0, 1);
        for (size_t i = 0; going && i < count; i++) {
            walk_child(&t->walker, t->heuristic, &node, i, (walk_node *)d.stack + d.pending++);
        }
        if (d.pending == 0) {
            break;
        }
    }
    sb_free(t->run, d.stack, d.stack_capacity * sizeof node);
    sb_free(t->run, d.path, d.path_capacity);
    return going;
}

#ifdef WALK_PROBED_HEURISTIC
static const kernel_walk own_walk = {sizeof(tree_search), WALK_PROBED_HEURISTIC, open_walk,
                                     visit_walk};
#else
static const kernel_walk own_walk = {sizeof(tree_search), HEURISTIC_ZERO, open_walk, visit_walk};
#endif

#endif
