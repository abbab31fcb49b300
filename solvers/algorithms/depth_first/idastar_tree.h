// IDA* on a tree of incremental nodes, with no branch that depends on the puzzle's state: every
// child is written to the stack, and the stack only advances past those within the bound.
//
// PUZZLE_WALK_HEADER defines walker, walk_node (with g and h, where h = 0 only at the goal),
// walk_open(), walk_child_count(), walk_last_move(), and walk_child(), which for an index past the
// last child gives an h of SB_DEAD_END or so. Its instances must be solvable.
#ifndef SB_ALGORITHMS_DEPTH_FIRST_IDASTAR_TREE_H
#define SB_ALGORITHMS_DEPTH_FIRST_IDASTAR_TREE_H

#include "kernel/kernel.h"

#include PUZZLE_WALK_HEADER

typedef struct tree_search {
    walker walker;
    walk_node root;
    walk_node stack[WALK_MAX_DEPTH * PUZZLE_MAX_MOVES];
    sb_move path[WALK_MAX_DEPTH + 1];
    int next_bound;
} tree_search;

SB_INLINE walk_node *push_child(const walker *w, int heuristic, const walk_node *node, size_t index,
                                int bound, unsigned *least_excess, walk_node *top) {
    walk_child(w, heuristic, node, index, top);
    top->g = (uint8_t)(node->g + 1);
    int excess = node->g + top->h - bound; // Negative within the bound, so huge as unsigned.
    *least_excess = (unsigned)excess < *least_excess ? (unsigned)excess : *least_excess;
    return top + (excess < 0);
}

// SB_UNSOLVABLE means that no solution is within the bound.
SB_INLINE sb_status search_tree(tree_search *t, sb_run *run, int heuristic, int bound) {
    walk_node *top = t->stack;
    *top++ = t->root;
    unsigned least_excess = SB_DEAD_END;
    uint64_t generated = 0;
    size_t allowed = 0;
    sb_status status = SB_UNSOLVABLE;
    while (top != t->stack) {
        walk_node node = *--top;
        t->path[node.g] = node.situation;
        if (SB_RARELY(node.h == 0)) {
            status = SB_SOLVED;
            break;
        }
        if (SB_RARELY(allowed == 0) && (allowed = run_claim(run, 4096)) == 0) {
            status = SB_TIMEOUT;
            break;
        }
        allowed--;
        size_t count = walk_child_count(&t->walker, &node);
        generated += count;
        // Last child first, so that they come off the stack in order.
        for (size_t i = count; SB_RARELY(i > WALK_USUAL_CHILDREN); i--) {
            top = push_child(&t->walker, heuristic, &node, i - 1, bound, &least_excess, top);
        }
        for (size_t i = WALK_USUAL_CHILDREN; i > 0; i--) {
            top = push_child(&t->walker, heuristic, &node, i - 1, bound, &least_excess, top);
        }
    }
    run->expanded -= allowed;
    run->generated += generated;
    t->next_bound = bound + 1 + (int)least_excess;
    return status;
}

// A recursive IDA* stops before the later siblings of the nodes on its solution, so the published
// counts leave them out.
static sb_status write_tree_solution(const tree_search *t, sb_run *run, int length) {
    sb_move *moves = sb_solution(run, length);
    walk_node node = t->root;
    for (int depth = 0; moves != NULL && depth < length; depth++) {
        walk_node child = node;
        size_t tried = 0;
        do {
            walk_child(&t->walker, run->solver->heuristic, &node, tried++, &child);
        } while (child.situation != t->path[depth + 1]);
        run->generated -= walk_child_count(&t->walker, &node) - tried;
        moves[depth] = walk_last_move(&child);
        node = child;
    }
    return moves != NULL ? SB_SOLVED : SB_MEMOUT;
}

// Naming each heuristic as a constant gives it a loop of its own.
static sb_status search_tree_with_heuristic(tree_search *t, sb_run *run, int bound) {
    switch (run->solver->heuristic) {
    case 0:
        return search_tree(t, run, 0, bound);
    case 1:
        return search_tree(t, run, 1, bound);
    default:
        return search_tree(t, run, run->solver->heuristic, bound);
    }
}

static sb_status deepen_tree(sb_run *run, const puzzle *p, const uint64_t *start) {
    tree_search *t = sb_alloc_zeroed(run, sizeof *t);
    if (t == NULL) {
        return SB_MEMOUT;
    }
    walk_open(&t->walker, p, run->solver->heuristic, start, &t->root);
    sb_status status = SB_UNSOLVABLE;
    for (t->next_bound = t->root.h; status == SB_UNSOLVABLE;) {
        run->lower_bound = t->next_bound;
        run->stored = (uint64_t)t->next_bound + 1;
        status = search_tree_with_heuristic(t, run, t->next_bound);
    }
    if (status == SB_SOLVED) {
        status = write_tree_solution(t, run, run->lower_bound);
    }
    sb_free(run, t, sizeof *t);
    return status;
}

#endif
