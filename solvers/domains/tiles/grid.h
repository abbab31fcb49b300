// A board as the kernel and its tables see it. The blank's goal is always the first cell, for a
// board whose blank goes last is turned half way round, and a tile is named after its goal cell.
#ifndef SB_DOMAINS_TILES_GRID_H
#define SB_DOMAINS_TILES_GRID_H

#include "domains/tiles/tiles.h"

#include <stdlib.h>

enum { NARROW_CELLS = 16 }; // The most that fit a key of one word.

typedef struct tiles_grid {
    int columns;
    int rows;
    int cells;
    bool turned;
    bool heavy;
    uint8_t x[PACKED_CELLS];
    uint8_t y[PACKED_CELLS];
    uint8_t weight[PACKED_CELLS]; // What it costs to move a tile; 0 for the blank.
    uint8_t field[PACKED_CELLS];  // A cell's place in a key, and the code there of its tile.
} tiles_grid;

// From the instance's numbering to the grid's, and back.
SB_INLINE int grid_cell(const tiles_grid *grid, int cell) {
    return grid->turned ? grid->cells - 1 - cell : cell;
}

SB_INLINE int grid_tile(const tiles_grid *grid, int tile) {
    return grid->turned && tile != 0 ? grid->cells - tile : tile;
}

// A board that fits 4x4 has its rows four fields apart, which fixes the order of the keys, and so
// the counts of solvers that sort or hash them.
SB_INLINE tiles_grid grid_of(const sb_instance *board) {
    tiles_rules rules = tiles_rules_of(board);
    tiles_grid grid = {.columns = rules.columns,
                       .rows = rules.rows,
                       .cells = rules.columns * rules.rows,
                       .turned = rules.blank_last,
                       .heavy = rules.cost == COST_HEAVY};
    int pitch = rules.columns <= 4 && rules.rows <= 4 ? 4 : rules.columns;
    for (int y = 0, cell = 0; y < rules.rows; y++) {
        for (int x = 0; x < rules.columns; x++, cell++) {
            grid.x[cell] = (uint8_t)x;
            grid.y[cell] = (uint8_t)y;
            grid.weight[cell] = (uint8_t)(grid.heavy ? grid_tile(&grid, cell) : cell != 0);
            grid.field[cell] = (uint8_t)(y * pitch + x);
        }
    }
    return grid;
}

SB_INLINE int grid_distance(const tiles_grid *grid, int a, int b) {
    return abs(grid->x[a] - grid->x[b]) + abs(grid->y[a] - grid->y[b]);
}

// The next cell in a direction, or the cell itself where the board ends.
SB_INLINE int grid_neighbour(const tiles_grid *grid, int cell, int direction) {
    int x = grid->x[cell] + (direction == BLANK_RIGHT) - (direction == BLANK_LEFT);
    int y = grid->y[cell] + (direction == BLANK_DOWN) - (direction == BLANK_UP);
    return x >= 0 && x < grid->columns && y >= 0 && y < grid->rows ? y * grid->columns + x : cell;
}

#endif
