// Numbers the boards that a start reaches, with the tiles renamed so that the start has them in
// order.
//
// A rank is the order of the tiles, and then the blank's cell. Digit i of the order counts the
// larger tiles before the i-th, and weighs i!/2: digit 1 is left out, as the parity gives it. A
// move along a row keeps the order. One across takes a tile past columns - 1 others, so the board
// is turned to have short rows.
#include "containers/two_bit_layers.h"
#include "domains/tiles/tiles.h"

#include <string.h>

enum { MOST_RANKED = 16 };

typedef struct ranked_board {
    unsigned columns;
    unsigned cells;
    unsigned start_blank;
    uint64_t weights[MOST_RANKED];
} ranked_board;

static ranked_board ranked_board_of(const sb_instance *start) {
    tiles_rules rules = tiles_rules_of(start);
    int blank = (int)((const uint8_t *)memchr(start->cells, 0, start->cell_count) - start->cells);
    if (rules.rows < rules.columns) {
        blank = blank % rules.columns * rules.rows + blank / rules.columns;
    }
    ranked_board board = {(unsigned)min_int(rules.columns, rules.rows), (unsigned)start->cell_count,
                          (unsigned)blank, .weights = {[2] = start->cell_count}};
    for (size_t i = 3; i < MOST_RANKED; i++) {
        board.weights[i] = board.weights[i - 1] * i;
    }
    return board;
}

SB_INLINE void read_digits(uint64_t order, unsigned tiles, unsigned parity, int *digits) {
    uint64_t weight = 1;
    uint64_t rest = order;
#pragma GCC unroll 16
    for (unsigned i = 2; i < tiles; i++) {
        weight *= i + 1;
        uint64_t higher = order / weight; // From `order`, so that no division waits for another.
        digits[i] = (int)(rest - higher * (i + 1));
        parity += (unsigned)digits[i];
        rest = higher;
    }
    digits[0] = 0;
    digits[1] = (int)(parity % 2);
}

// What the rank gains when the tile at `from` in the order passes `steps` others in one direction.
SB_INLINE uint64_t passing_gain(const ranked_board *board, const int *digits, int from,
                                int direction, unsigned steps) {
    uint64_t gain = 0;
    // NOLINTNEXTLINE(clang-analyzer-core.uninitialized.Assign): a board has two rows and columns
    int moving = digits[from];
    for (; steps > 0; steps--, from += direction) {
        int other = digits[from + direction];
        bool was_inverted = direction > 0 ? other > moving : moving > other;
        int passed = direction > 0 ? other - was_inverted : other + !was_inverted;
        moving += direction > 0 ? !was_inverted : -was_inverted;
        gain += (uint64_t)(passed - digits[from]) * board->weights[from];
    }
    return gain + (uint64_t)(moving - digits[from]) * board->weights[from];
}

SB_INLINE size_t list_neighbours(const ranked_board *board, unsigned columns, unsigned cells,
                                 uint64_t rank, uint64_t *neighbours) {
    unsigned blank = (unsigned)(rank % cells);
    int digits[MOST_RANKED];
    read_digits(rank / cells, cells - 1,
                (blank / columns + board->start_blank / columns) * (columns - 1), digits);
    size_t count = 0;
    neighbours[count] = rank - 1;
    count += blank % columns > 0;
    neighbours[count] = rank + 1;
    count += blank % columns + 1 < columns;
    int above = max_int((int)blank - (int)columns, 0);
    neighbours[count] = rank - columns + passing_gain(board, digits, above, 1, columns - 1);
    count += blank >= columns;
    int below = min_int((int)(blank + columns), (int)cells - 1) - 1;
    neighbours[count] = rank + columns + passing_gain(board, digits, below, -1, columns - 1);
    return count + (blank + columns < cells);
}

SB_INLINE size_t list_all(const ranked_board *board, unsigned columns, unsigned cells,
                          const uint64_t *ranks, size_t count, uint64_t *neighbours) {
    size_t listed = 0;
    for (size_t i = 0; i < count; i++) {
        listed += list_neighbours(board, columns, cells, ranks[i], neighbours + listed);
    }
    return listed;
}

// The shapes that take longer than a moment, and still fit a machine, divide by constants.
static uint64_t expand(const void *context, const uint64_t *ranks, size_t count,
                       const two_bit_layers *layers) {
    ranked_board board = ranked_board_of(context);
    unsigned columns = board.columns;
    unsigned cells = board.cells;
    uint64_t neighbours[BLANK_MOVES * RANK_BATCH];
    size_t listed = columns == 2 && cells == 12 ? list_all(&board, 2, 12, ranks, count, neighbours)
                    : columns == 3 && cells == 12
                        ? list_all(&board, 3, 12, ranks, count, neighbours)
                    : cells == 14 ? list_all(&board, 2, 14, ranks, count, neighbours)
                                  : list_all(&board, columns, cells, ranks, count, neighbours);
    return sb_two_bits_add(layers, neighbours, listed);
}

bool sb_tiles_rank(const sb_instance *start, ranked_space *space) {
    if (start->cell_count > MOST_RANKED) {
        return false;
    }
    ranked_board board = ranked_board_of(start);
    *space = (ranked_space){board.weights[board.cells - 1], board.start_blank, expand, start};
    return true;
}
