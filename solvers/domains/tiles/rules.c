// The sliding-tile rules on a plain board.
#include "domains/tiles/tiles.h"

#include "base/random.h"

#include <string.h>

static int blank_of(tiles_rules rules, const uint8_t *board) {
    return (int)((const uint8_t *)memchr(board, 0, (size_t)rules.columns * (size_t)rules.rows) -
                 board);
}

// Where the blank goes, or -1.
static int destination(tiles_rules rules, int blank, sb_move move) {
    int x = blank % rules.columns + (move == BLANK_RIGHT) - (move == BLANK_LEFT);
    int y = blank / rules.columns + (move == BLANK_DOWN) - (move == BLANK_UP);
    bool legal = move < BLANK_MOVES && x >= 0 && x < rules.columns && y >= 0 && y < rules.rows;
    return legal ? y * rules.columns + x : -1;
}

bool sb_tiles_play(const sb_instance *instance, uint8_t *board, sb_move move) {
    tiles_rules rules = tiles_rules_of(instance);
    int blank = blank_of(rules, board);
    int cell = destination(rules, blank, move);
    if (cell >= 0) {
        swap_cells(board, (size_t)blank, (size_t)cell);
    }
    return cell >= 0;
}

int sb_tiles_heavy_cost(const sb_instance *instance, const uint8_t *board, sb_move move) {
    tiles_rules rules = tiles_rules_of(instance);
    int cell = destination(rules, blank_of(rules, board), move);
    return cell >= 0 ? board[cell] : 0;
}

// The one cell left over then holds the last tile, or the blank.
bool sb_tiles_is_goal(const sb_instance *instance, const uint8_t *board) {
    size_t first = tiles_rules_of(instance).blank_last;
    for (size_t cell = 0; cell + 1 < instance->cell_count; cell++) {
        if (board[cell] != first + cell) {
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

void sb_tiles_write_goal(tiles_rules rules, uint8_t *board) {
    int cells = rules.columns * rules.rows;
    for (int cell = 0; cell < cells; cell++) {
        board[cell] = (uint8_t)((cell + rules.blank_last) % cells);
    }
}

// A move flips both the permutation's parity and that of the blank's distance from the first cell.
// With the blank last, the goal has every tile before the blank, which is in the far corner.
bool sb_tiles_is_solvable(tiles_rules rules, const uint8_t *board) {
    int cells = rules.columns * rules.rows;
    int blank = blank_of(rules, board);
    int flips = blank % rules.columns + blank / rules.columns;
    for (int later = 1; later < cells; later++) {
        for (int earlier = 0; earlier < later; earlier++) {
            flips += board[earlier] > board[later];
        }
    }
    int goal_flips = rules.blank_last ? (cells - 1) + (rules.columns - 1) + (rules.rows - 1) : 0;
    return flips % 2 == goal_flips % 2;
}
