// The sliding-tile heuristics' tables, and the layout that they share with the kernel.
//
// Both puzzles sit on a 4 x 4 grid. A tile is named after its goal cell on that grid, and the
// 8-puzzle's unused cells hold their own tiles, which never move.
#ifndef SB_DOMAINS_TILES_TABLES_H
#define SB_DOMAINS_TILES_TABLES_H

#include "base/compiler.h"
#include "base/shared_table.h"
#include "domains/tiles/tiles.h"

#include <stdlib.h>

enum { GRID_SIDE = 4, GRID_CELLS = 16, LINE_CONTENTS = 1 << 16 };

SB_INLINE size_t nibble_at(uint64_t nibbles, size_t position) {
    return nibbles >> (4 * position) & 15;
}

SB_INLINE size_t mirror_cell(size_t cell) {
    return cell % GRID_SIDE * GRID_SIDE + cell / GRID_SIDE;
}

SB_INLINE int grid_distance(int a, int b) {
    return abs(a % GRID_SIDE - b % GRID_SIDE) + abs(a / GRID_SIDE - b / GRID_SIDE);
}

// The next cell in a direction, or -1 off the puzzle's board.
SB_INLINE int grid_neighbour(int side, int cell, int direction) {
    int x = cell % GRID_SIDE + (direction == BLANK_RIGHT) - (direction == BLANK_LEFT);
    int y = cell / GRID_SIDE + (direction == BLANK_DOWN) - (direction == BLANK_UP);
    return x >= 0 && x < side && y >= 0 && y < side ? y * GRID_SIDE + x : -1;
}

// [4 rows, then 4 columns][the line's four tiles]: moves across the line that its tiles need.
extern const sb_table_recipe sb_tiles_lines;

// The pattern databases end to end, each indexed by its tiles' cells, a nibble apiece.
extern const sb_table_recipe sb_tiles_patterns;
extern const sb_table_recipe sb_tiles_cached_patterns;

enum { PATTERN_GROUPS = 3 };
typedef struct pattern_group {
    uint32_t offset; // Of its database.
    uint32_t mask;   // Of its index.
    uint8_t first_slot;
    uint8_t tile_count;
} pattern_group;

typedef struct pattern_partition {
    uint8_t tiles[GRID_CELLS]; // In slots, group by group.
    pattern_group groups[PATTERN_GROUPS];
} pattern_partition;

const pattern_partition *sb_tiles_partition(int side);

#endif
