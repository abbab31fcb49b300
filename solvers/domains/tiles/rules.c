// The sliding-tile rules on a plain board.
#include "domains/tiles/tiles.h"

#include "base/random.h"

#include <string.h>

static int blank_of(int side, const uint8_t *board) {
    return (int)((const uint8_t *)memchr(board, 0, (size_t)side * (size_t)side) - board);
}

bool sb_tiles_play(const sb_instance *instance, uint8_t *board, sb_move move) {
    int side = instance->size;
    int blank = blank_of(side, board);
    int x = blank % side + (move == BLANK_RIGHT) - (move == BLANK_LEFT);
    int y = blank / side + (move == BLANK_DOWN) - (move == BLANK_UP);
    if (move >= BLANK_MOVES || x < 0 || x >= side || y < 0 || y >= side) {
        return false;
    }
    swap_cells(board, (size_t)blank, (size_t)y * (size_t)side + (size_t)x);
    return true;
}

bool sb_tiles_is_goal(const sb_instance *instance, const uint8_t *board) {
    for (size_t cell = 0; cell < instance->cell_count; cell++) {
        if (board[cell] != cell) {
            return false;
        }
    }
    return true;
}

size_t sb_tiles_candidate_moves(const sb_instance *instance, const uint8_t *board, sb_move *moves) {
    static const sb_move all[BLANK_MOVES] = {BLANK_UP, BLANK_LEFT, BLANK_RIGHT, BLANK_DOWN};
    (void)instance;
    (void)board;
    memcpy(moves, all, sizeof all);
    return BLANK_MOVES;
}

// A move flips both the permutation's parity and that of the blank's distance from its corner.
bool sb_tiles_is_solvable(int side, const uint8_t *board) {
    int blank = blank_of(side, board);
    int flips = blank % side + blank / side;
    for (int later = 1; later < side * side; later++) {
        for (int earlier = 0; earlier < later; earlier++) {
            flips += board[earlier] > board[later];
        }
    }
    return flips % 2 == 0;
}
