// The sliding-tile kernel, for keys of TILES_WORDS words and, with TILES_HEAVY, for heavy costs.
#ifndef SB_DOMAINS_TILES_KERNEL_H
#define SB_DOMAINS_TILES_KERNEL_H

#include "domains/tiles/estimates.h"

#define PUZZLE_DOMAIN (&sb_tiles)
#define PUZZLE_MAX_PREDECESSORS BLANK_MOVES
#define PUZZLE_IS_TWO_WAY
#define PUZZLE_HAS_HISTORIES
#define PUZZLE_WALK_HEADER "domains/tiles/walk.h"
enum { PUZZLE_MAX_WORDS = TILES_WORDS, PUZZLE_MAX_MOVES = BLANK_MOVES };

#ifdef TILES_HEAVY
#define PUZZLE_HAS_COSTS
#define PUZZLE_MOST_COST(p) ((p)->grid.cells - 1)
#define PUZZLE_COUNTS_MOVES
enum { IS_HEAVY = true };
#else
enum { IS_HEAVY = false };
#endif

// Cells and tiles go by their fields.
typedef struct puzzle {
    const tile_views *views;
    const history_row *histories;
    bool solvable;
    uint8_t neighbours[FIELDS][BLANK_MOVES]; // The cell itself where the board ends.
    uint8_t numbers[FIELDS];                 // Of the tiles, as the instance has them.
    tiles_grid grid;
    distance_table to_goal;
    distance_table to_start;
#ifdef TILES_HEAVY
    distance_table moves_to_goal;
#endif
} puzzle;

SB_INLINE bool puzzle_accepts(const sb_instance *board) {
    return (board->cell_count <= NARROW_CELLS ? 1 : 2) == TILES_WORDS && tiles_are_tuned(board) &&
           (tiles_rules_of(board).cost == COST_HEAVY) == IS_HEAVY;
}

SB_INLINE size_t puzzle_words(const puzzle *p) {
    (void)p;
    return TILES_WORDS;
}

SB_OUTLINE void puzzle_open(puzzle *p, const sb_run *run, uint64_t *start) {
    const sb_instance *board = run->instance;
    const tiles_grid *grid = &p->grid;
    p->grid = grid_of(board);
    p->views = (const tile_views *)run->guide.table;
    p->histories = (const history_row *)run->histories;
    p->solvable = sb_tiles_is_solvable(tiles_rules_of(board), board->cells);
    uint8_t goal[PACKED_CELLS];
    uint8_t codes[PACKED_CELLS];
    sb_tiles_write_goal(tiles_rules_of(board), goal);
    for (int cell = 0; cell < grid->cells; cell++) {
        p->numbers[grid->field[cell]] = goal[grid_cell(grid, cell)];
        codes[goal[grid_cell(grid, cell)]] = grid->field[cell];
    }
    tile_bits tiles = GOAL_BITS;
    for (int cell = 0; cell < grid->cells; cell++) {
        size_t field = grid->field[cell];
        for (int move = 0; move < BLANK_MOVES; move++) {
            int direction = grid->turned ? BLANK_DOWN - move : move;
            p->neighbours[field][move] = grid->field[grid_neighbour(grid, cell, direction)];
        }
        size_t tile = codes[board->cells[grid_cell(grid, cell)]];
        tiles ^= (tile_bits)(field ^ tile) << (FIELD_BITS * field);
    }
    store_bits(start, tiles);
    if (run->heuristic >= 0) {
        measure_distances(&p->to_goal, grid, GOAL_BITS);
    }
#ifdef TILES_HEAVY
    tiles_grid unweighted = *grid;
    memset(unweighted.weight + 1, 1, sizeof unweighted.weight - 1);
    measure_distances(&p->moves_to_goal, &unweighted, GOAL_BITS);
#endif
}

SB_INLINE size_t slide_tiles(const puzzle *p, const uint64_t *key, uint64_t *children,
                             sb_move *moves, int *costs) {
    tile_bits tiles = load_bits(key);
    size_t blank = blank_of(tiles);
    size_t count = 0;
    for (size_t move = 0; move < BLANK_MOVES; move++) {
        size_t cell = p->neighbours[blank][move];
        tile_bits tile = tile_at(tiles, cell);
        store_bits(children + count * TILES_WORDS,
                   tiles ^ tile << (FIELD_BITS * cell) ^ tile << (FIELD_BITS * blank));
        moves[count] = (sb_move)move;
        if (IS_HEAVY) {
            costs[count] = p->numbers[(size_t)tile];
        }
        count += cell != blank;
    }
    return count;
}

#ifdef TILES_HEAVY

SB_INLINE int puzzle_count_moves(const puzzle *p, const uint64_t *key) {
    return manhattan(&p->moves_to_goal, load_bits(key));
}

SB_INLINE int puzzle_least_cost(const puzzle *p) {
    (void)p;
    return 1;
}

SB_INLINE size_t puzzle_expand(const puzzle *p, const uint64_t *key, uint64_t *children,
                               sb_move *moves, int *costs) {
    return slide_tiles(p, key, children, moves, costs);
}

SB_INLINE size_t puzzle_predecessors(const puzzle *p, const uint64_t *key, uint64_t *parents,
                                     int *costs) {
    sb_move moves[BLANK_MOVES];
    return slide_tiles(p, key, parents, moves, costs);
}

#else

SB_INLINE size_t puzzle_expand(const puzzle *p, const uint64_t *key, uint64_t *children,
                               sb_move *moves) {
    return slide_tiles(p, key, children, moves, NULL);
}

SB_INLINE size_t puzzle_predecessors(const puzzle *p, const uint64_t *key, uint64_t *parents) {
    sb_move moves[BLANK_MOVES];
    return slide_tiles(p, key, parents, moves, NULL);
}

#endif

SB_INLINE move_history first_history_of(const puzzle *p, tile_bits tiles) {
    int cell = 0;
    while (p->grid.field[cell] != blank_of(tiles)) {
        cell++;
    }
    return first_history(cell);
}

SB_INLINE uint32_t puzzle_follow(const puzzle *p, const uint64_t *key, move_history history,
                                 sb_move move) {
    int direction = p->grid.turned ? BLANK_DOWN - move : move;
    history = history != 0 ? history : first_history_of(p, load_bits(key));
    return (history >> direction & 1) != 0 ? next_history(p->histories, history, direction) : 0;
}

SB_INLINE void puzzle_goal(const puzzle *p, uint64_t *key) {
    (void)p;
    store_bits(key, GOAL_BITS);
}

SB_INLINE bool puzzle_is_goal(const puzzle *p, const uint64_t *key) {
    (void)p;
    return load_bits(key) == GOAL_BITS;
}

SB_INLINE int puzzle_heuristic(const puzzle *p, int heuristic, const uint64_t *key) {
    if (!p->solvable) {
        return SB_NO_WAY;
    }
    int distance = manhattan(&p->to_goal, load_bits(key));
    return heuristic == TILES_MANHATTAN
               ? distance
               : distance + cost_of_detours(p->views, heuristic, load_bits(key));
}

// Only `manhattan` is two-way.
SB_INLINE void puzzle_aim_at_start(puzzle *p, int heuristic, const uint64_t *start) {
    (void)heuristic;
    measure_distances(&p->to_start, &p->grid, load_bits(start));
}

SB_INLINE int puzzle_estimate_to_start(const puzzle *p, int heuristic, const uint64_t *key) {
    (void)heuristic;
    return manhattan(&p->to_start, load_bits(key));
}

SB_INLINE void puzzle_unpack(const puzzle *p, const uint64_t *key, uint8_t *board) {
    for (int cell = 0; cell < p->grid.cells; cell++) {
        board[grid_cell(&p->grid, cell)] = p->numbers[tile_at(load_bits(key), p->grid.field[cell])];
    }
}

#endif
