// The sliding-tile rules on a plain board.
#include "domains/tiles/tiles.h"

#include "base/random.h"

#include <math.h>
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

// For `inverse` it is the least multiple of 1 to 24, so up to the 24-puzzle every cost is exact.
sb_cost sb_tiles_cost_unit(int cost) {
    return cost == COST_INVERSE ? 5354228880 : cost == COST_SQRT ? (sb_cost)1 << 32 : 1;
}

sb_cost sb_tiles_weight(int cost, int tile) {
    if (tile == 0 || !tiles_cost_is_fine(cost)) {
        return cost == COST_HEAVY ? tile : tile != 0;
    }
    double unit = (double)sb_tiles_cost_unit(cost);
    return llround(cost == COST_INVERSE ? unit / tile : unit * sqrt(tile));
}

sb_cost sb_tiles_fine_cost(const sb_instance *instance, const uint8_t *board, sb_move move) {
    return sb_tiles_weight(tiles_rules_of(instance).cost,
                           sb_tiles_heavy_cost(instance, board, move));
}

bool sb_tiles_is_goal(const sb_instance *instance, const uint8_t *board) {
    uint8_t goal[TILES_MAX_CELLS];
    sb_tiles_write_goal(tiles_rules_of(instance), goal);
    return memcmp(board, goal, instance->cell_count) == 0;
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
        board[cell] =
            rules.goal != NULL
                ? rules.goal[cell]
                : (uint8_t)(cell + rules.blank_last < cells ? cell + rules.blank_last : 0);
    }
}

// A move flips both the permutation's parity and that of the blank's distance from the first cell.
static int parity_of(tiles_rules rules, const uint8_t *board) {
    int blank = blank_of(rules, board);
    int flips = blank % rules.columns + blank / rules.columns;
    for (int later = 1; later < rules.columns * rules.rows; later++) {
        for (int earlier = 0; earlier < later; earlier++) {
            flips += board[earlier] > board[later];
        }
    }
    return flips % 2;
}

bool sb_tiles_is_solvable(tiles_rules rules, const uint8_t *board) {
    uint8_t goal[TILES_MAX_CELLS] = {0};
    sb_tiles_write_goal(rules, goal);
    return parity_of(rules, board) == parity_of(rules, goal);
}
