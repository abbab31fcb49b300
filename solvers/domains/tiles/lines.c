// The table for linear conflict. Rows hold the vertical moves and columns the horizontal ones, so
// the eight entries of a board add up to the whole heuristic.
#include "domains/tiles/tables.h"

// Tiles that belong in the line cannot pass each other there. All but a longest rising sequence
// of them must leave it and come back.
static int moves_across(size_t line, const size_t tiles[GRID_SIDE]) {
    int moves = 0;
    int belonging = 0;
    int staying = 0;
    int rising[GRID_SIDE] = {0};
    for (size_t i = 0; i < GRID_SIDE; i++) {
        moves += tiles[i] != 0 ? abs((int)(tiles[i] / GRID_SIDE) - (int)line) : 0;
        if (tiles[i] == 0 || tiles[i] / GRID_SIDE != line) {
            continue;
        }
        rising[i] = 1;
        for (size_t earlier = 0; earlier < i; earlier++) {
            rising[i] = max_int(rising[i], tiles[earlier] < tiles[i] ? rising[earlier] + 1 : 0);
        }
        belonging++;
        staying = max_int(staying, rising[i]);
    }
    return moves + 2 * (belonging - staying);
}

static size_t table_bytes(const sb_instance *board, const double *parameters) {
    (void)board, (void)parameters;
    return (size_t)2 * GRID_SIDE * LINE_CONTENTS;
}

static bool build(uint8_t *table, const sb_instance *board, const double *parameters, int threads) {
    (void)board, (void)parameters;
    (void)threads;
    for (size_t line = 0; line < (size_t)2 * GRID_SIDE; line++) {
        for (size_t content = 0; content < LINE_CONTENTS; content++) {
            size_t tiles[GRID_SIDE];
            for (size_t i = 0; i < GRID_SIDE; i++) {
                size_t tile = nibble_at(content, i);
                tiles[i] = line < GRID_SIDE ? tile : mirror_cell(tile);
            }
            *table++ = (uint8_t)moves_across(line % GRID_SIDE, tiles);
        }
    }
    return true;
}

const sb_table_recipe sb_tiles_lines = {table_bytes, build, NULL};
