// A puzzle for tests: a walk on a random directed graph whose moves have any costs, 0 included.
#ifndef TESTS_SOLVERS_DIGRAPH_DIGRAPH_H
#define TESTS_SOLVERS_DIGRAPH_DIGRAPH_H

#include <searchbench/plugin2.h>

enum { DIGRAPH_NODES = 250, DIGRAPH_MOVES = 3, DIGRAPH_GOAL = 0 };
enum { DIGRAPH_HALF, DIGRAPH_ERRATIC };

typedef struct digraph {
    uint8_t targets[DIGRAPH_NODES][DIGRAPH_MOVES];
    int costs[DIGRAPH_NODES][DIGRAPH_MOVES];
    int least_cost;
    int scale;                  // The puzzle multiplies all the costs and distances here by it.
    int to_goal[DIGRAPH_NODES]; // True distances, or SB_NO_WAY.
    int from_start[DIGRAPH_NODES];
} digraph;

// A board is one cell, which holds a node of this graph.
extern digraph the_digraph;
extern const sb_domain digraph_domain;

// Draws the graph anew, with costs in a range, and returns the instance that starts at `start`.
sb_instance digraph_draw(sb_random *random, int least_cost, int most_cost, uint8_t *start);

#endif
