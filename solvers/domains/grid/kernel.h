// The kernel of grid maps. A key is a cell's row above its column.
#ifndef SB_DOMAINS_GRID_KERNEL_H
#define SB_DOMAINS_GRID_KERNEL_H

#include "base/run.h"
#include "domains/grid/grid.h"

#define PUZZLE_DOMAIN (&sb_grid)
#define PUZZLE_MAX_PREDECESSORS GRID_MOVES
#define PUZZLE_IS_TWO_WAY
#define PUZZLE_HAS_COSTS
#define PUZZLE_HAS_FINE_COSTS
#define PUZZLE_MOST_COST(p) GRID_DIAGONAL
#define PUZZLE_COUNTS_MOVES
#define PUZZLE_ADJUSTS
#define PUZZLE_ASTAR sb_grid_astar

enum { PUZZLE_MAX_WORDS = 1, PUZZLE_MAX_MOVES = GRID_MOVES };

typedef grid_trip puzzle;

SB_INLINE bool puzzle_accepts(const sb_instance *instance) {
    return sb_grid_file(instance) != NULL;
}

SB_INLINE size_t puzzle_words(const puzzle *p) {
    (void)p;
    return 1;
}

SB_INLINE sb_cost puzzle_count_moves(const puzzle *p, const uint64_t *key) {
    grid_place at = place_of_key(*key);
    return max_int(abs(at.x - p->goal.x), abs(at.y - p->goal.y));
}

// A short trip must not pay for scanning a large empty map.
SB_INLINE void puzzle_open(puzzle *p, const sb_run *run, uint64_t *start) {
    grid_query query = query_of(run->instance->cells);
    *p =
        (puzzle){.start = {query.x, query.y}, .goal = {query.goal_x, query.goal_y}, .query = query};
    p->layer = layer_at(sb_grid_file(run->instance)->contents, p->start);
    *start = key_of_place(p->start);
    p->longest_jump = 224 + 2 * (int)puzzle_count_moves(p, start);
}

SB_INLINE sb_cost puzzle_least_cost(const puzzle *p) {
    (void)p;
    return GRID_STRAIGHT;
}

SB_INLINE size_t puzzle_expand(const puzzle *p, const uint64_t *key, uint64_t *children,
                               sb_move *moves, sb_cost *costs) {
    grid_place at = place_of_key(*key);
    unsigned legal = legal_among(open_around(p->layer, at));
    size_t count = 0;
#pragma GCC unroll 8
    for (unsigned move = 0; move < GRID_MOVES; move++) {
        children[count] = key_of_place(grid_step(at, move, 1));
        moves[count] = (sb_move)move;
        costs[count] = grid_move_cost(move);
        count += legal >> move & 1;
    }
    return count;
}

// The goal may lie on water and the start on land, or the other way round.
SB_INLINE size_t puzzle_predecessors(const puzzle *p, const uint64_t *key, uint64_t *parents,
                                     sb_cost *costs) {
    sb_move moves[GRID_MOVES];
    return grid_is_open(p->layer, p->goal) ? puzzle_expand(p, key, parents, moves, costs) : 0;
}

SB_INLINE void puzzle_goal(const puzzle *p, uint64_t *key) {
    *key = key_of_place(p->goal);
}

SB_INLINE bool puzzle_is_goal(const puzzle *p, const uint64_t *key) {
    return *key == key_of_place(p->goal);
}

SB_INLINE sb_cost puzzle_heuristic(const puzzle *p, int heuristic, const uint64_t *key) {
    (void)heuristic;
    return octile(place_of_key(*key), p->goal);
}

SB_INLINE void puzzle_aim_at_start(puzzle *p, int heuristic, const uint64_t *start) {
    (void)p, (void)heuristic, (void)start;
}

SB_INLINE sb_cost puzzle_estimate_to_start(const puzzle *p, int heuristic, const uint64_t *key) {
    (void)heuristic;
    return octile(place_of_key(*key), p->start);
}

SB_INLINE void puzzle_unpack(const puzzle *p, const uint64_t *key, uint8_t *board) {
    grid_query query = p->query;
    query.x = (uint16_t)place_of_key(*key).x;
    query.y = (uint16_t)place_of_key(*key).y;
    memcpy(board, &query, sizeof query);
}

SB_INLINE void puzzle_adjust(sb_problem *problem, const sb_run *run) {
    if (run->pruning != 0) {
        problem->expand = sb_grid_expand_jumps;
        problem->most_children = GRID_MOST_JUMPS;
        problem->spell_step = sb_grid_spell_step;
    }
}

#endif
