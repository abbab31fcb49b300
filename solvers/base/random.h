// Rearranging the cells of a plain board.
#ifndef SB_BASE_RANDOM_H
#define SB_BASE_RANDOM_H

#include <searchbench/puzzle.h>

static inline void swap_cells(uint8_t *cells, size_t a, size_t b) {
    uint8_t held = cells[a];
    cells[a] = cells[b];
    cells[b] = held;
}

void sb_shuffle(sb_random *random, uint8_t *cells, size_t count);

#endif
