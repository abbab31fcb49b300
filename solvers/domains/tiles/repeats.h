// An automaton that follows the blank, and forbids each move that ends a sequence with the effect
// of a shorter one, or of one as long that comes first in the order of directions. The first of the
// shortest solutions holds no such sequence.
#ifndef SB_DOMAINS_TILES_REPEATS_H
#define SB_DOMAINS_TILES_REPEATS_H

#include "domains/tiles/grid.h"

// A state's number, above a bit for each direction that it allows. Number 0 allows every move and
// stays. Number 1 + cell starts with the blank on that cell.
typedef uint32_t move_history;

enum { ALL_DIRECTIONS = (1 << BLANK_MOVES) - 1, LEAST_HISTORIES = 1 << 8 };

typedef struct history_row {
    move_history after[BLANK_MOVES];
} history_row;

// Knows sequences as long as `room` rows allow. With heavy costs it forbids nothing. False if
// memory runs out.
bool sb_tiles_find_repeats(const tiles_grid *grid, history_row *rows, size_t room);

SB_INLINE move_history first_history(int cell) {
    return (move_history)(1 + cell) << BLANK_MOVES | ALL_DIRECTIONS;
}

SB_INLINE move_history next_history(const history_row *rows, move_history history, int direction) {
    return rows[history >> BLANK_MOVES].after[direction];
}

#endif
