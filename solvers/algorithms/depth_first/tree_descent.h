// IDA* on a tree of incremental nodes, with no branch that depends on the puzzle's state: every
// child is written to the stack, and the stack only advances past those within the bound.
#ifndef SB_ALGORITHMS_DEPTH_FIRST_TREE_DESCENT_H
#define SB_ALGORITHMS_DEPTH_FIRST_TREE_DESCENT_H

#include "algorithms/depth_first/deepening.h"
#include "algorithms/depth_first/tree_search.h"

#ifdef WALK_PROBED_HEURISTIC
#include "algorithms/depth_first/batch_descent.h"
#endif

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
    const int bound = d->bound;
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
    d->next_bound = min_int(d->next_bound, bound + 1 + (int)least_excess);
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

static size_t tree_depth(const void *context, const void *node) {
    (void)context;
    return ((const walk_node *)node)->depth;
}

static sb_status deepen_tree(sb_run *run, const puzzle *p, const uint64_t *start) {
    tree_search *t = sb_alloc_zeroed(run, sizeof *t);
    if (t == NULL) {
        return SB_MEMOUT;
    }
    t->p = p;
    t->heuristic = run->heuristic;
    walk_open(&t->walker, p, run->heuristic);
    walk_root(&t->walker, run->heuristic, start, &t->root);
    descent_method method = {t,          &t->root,        sizeof(walk_node),  1,
                             tree_depth, advance_in_tree, write_tree_solution};
#ifdef WALK_PROBED_HEURISTIC
    if (t->heuristic == WALK_PROBED_HEURISTIC) {
        method.advance = advance_in_batches;
        method.mark_bytes = sizeof(batch_mark);
    }
#endif
    t->mark_bytes = method.mark_bytes;
    sb_status status = deepen(run, &method, t->root.h);
    run->stored = (uint64_t)(status == SB_SOLVED ? run->answer.length
                                                 : run->lower_bound / puzzle_least_cost(p)) +
                  1;
    sb_free(run, t, sizeof *t);
    return status;
}

#endif
