// The kernel of digraph.h. A key is a node.
#ifndef TESTS_SOLVERS_DIGRAPH_KERNEL_H
#define TESTS_SOLVERS_DIGRAPH_KERNEL_H

#include "digraph.h"

#define PUZZLE_DOMAIN (&digraph_domain)
#define PUZZLE_HAS_COSTS
#define PUZZLE_IS_TWO_WAY
#define PUZZLE_MAX_PREDECESSORS 100
enum { PUZZLE_MAX_WORDS = 1, PUZZLE_MAX_MOVES = DIGRAPH_MOVES };

typedef struct puzzle {
    const digraph *graph;
} puzzle;

SB_INLINE bool puzzle_accepts(const sb_instance *instance) {
    return instance->domain == PUZZLE_DOMAIN;
}

SB_INLINE size_t puzzle_words(const puzzle *p) {
    (void)p;
    return 1;
}

SB_INLINE void puzzle_open(puzzle *p, const sb_run *run, uint64_t *start) {
    p->graph = &the_digraph;
    *start = *run->instance->cells;
}

SB_INLINE int puzzle_least_cost(const puzzle *p) {
    return p->graph->least_cost * p->graph->scale;
}

SB_INLINE size_t puzzle_expand(const puzzle *p, const uint64_t *key, uint64_t *children,
                               sb_move *moves, int *costs) {
    for (size_t move = 0; move < DIGRAPH_MOVES; move++) {
        children[move] = p->graph->targets[*key][move];
        moves[move] = (sb_move)move;
        costs[move] = p->graph->costs[*key][move] * p->graph->scale;
    }
    return DIGRAPH_MOVES;
}

SB_INLINE size_t puzzle_predecessors(const puzzle *p, const uint64_t *key, uint64_t *parents,
                                     int *costs) {
    size_t count = 0;
    for (size_t node = 0; node < DIGRAPH_NODES; node++) {
        for (size_t move = 0; move < DIGRAPH_MOVES; move++) {
            parents[count] = node;
            costs[count] = p->graph->costs[node][move] * p->graph->scale;
            count += p->graph->targets[node][move] == *key;
        }
    }
    return count;
}

SB_INLINE void puzzle_goal(const puzzle *p, uint64_t *key) {
    (void)p;
    *key = DIGRAPH_GOAL;
}

SB_INLINE bool puzzle_is_goal(const puzzle *p, const uint64_t *key) {
    (void)p;
    return *key == DIGRAPH_GOAL;
}

// `erratic` also hides the dead ends, so that a search must prove an instance unsolvable.
SB_INLINE int weaken(int distance, int heuristic, uint64_t node) {
    int scaled = (int)min_cost((sb_cost)distance * the_digraph.scale, INT_MAX - 1);
    if (heuristic == DIGRAPH_HALF) {
        return distance == SB_NO_WAY ? SB_NO_WAY : scaled / 2;
    }
    return node % 2 == 0 || distance == SB_NO_WAY ? 0 : scaled;
}

SB_INLINE int puzzle_heuristic(const puzzle *p, int heuristic, const uint64_t *key) {
    return weaken(p->graph->to_goal[*key], heuristic, *key);
}

SB_INLINE void puzzle_aim_at_start(puzzle *p, int heuristic, const uint64_t *start) {
    (void)p, (void)heuristic, (void)start;
}

SB_INLINE int puzzle_estimate_to_start(const puzzle *p, int heuristic, const uint64_t *key) {
    return weaken(p->graph->from_start[*key], heuristic, *key);
}

SB_INLINE void puzzle_unpack(const puzzle *p, const uint64_t *key, uint8_t *board) {
    (void)p;
    *board = (uint8_t)*key;
}

#endif
