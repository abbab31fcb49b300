// The sliding-tile kernel. A key is the tile on each cell of the grid, a nibble apiece.
#ifndef SB_DOMAINS_TILES_KERNEL_H
#define SB_DOMAINS_TILES_KERNEL_H

#include "domains/tiles/tables.h"

#define PUZZLE_DOMAIN (&sb_tiles)
#define PUZZLE_MAX_PREDECESSORS BLANK_MOVES
#define PUZZLE_IS_TWO_WAY
#define PUZZLE_WALK_HEADER "domains/tiles/walk.h"
enum { PUZZLE_MAX_WORDS = 1, PUZZLE_MAX_MOVES = BLANK_MOVES };

#define GOAL_KEY 0xFEDCBA9876543210U
#define EACH_NIBBLE 0x1111111111111111U

typedef struct puzzle {
    int side;
    bool solvable;
    const uint8_t *tables;
    pattern_group groups[PATTERN_GROUPS];
    uint8_t slot_of[GRID_CELLS]; // By tile. Those in no group share the last slot.
    uint8_t group_of[GRID_CELLS];
    uint8_t neighbours[GRID_CELLS][BLANK_MOVES]; // The cell itself where the board ends.
    uint8_t from_start[GRID_CELLS][GRID_CELLS];  // By cell and tile.
} puzzle;

SB_INLINE bool puzzle_accepts(const sb_instance *board) {
    (void)board;
    return true;
}

SB_INLINE size_t puzzle_words(const puzzle *p) {
    (void)p;
    return 1;
}

SB_INLINE size_t grid_cell(int side, size_t cell) {
    return cell / (size_t)side * GRID_SIDE + cell % (size_t)side;
}

SB_OUTLINE void puzzle_open(puzzle *p, const sb_run *run, uint64_t *start) {
    const sb_instance *board = run->instance;
    const pattern_partition *partition = sb_tiles_partition(board->size);
    *p = (puzzle){.side = board->size,
                  .solvable = sb_tiles_is_solvable(board->size, board->cells),
                  .tables = run->guide.table};
    for (int cell = 0; cell < GRID_CELLS; cell++) {
        p->slot_of[cell] = GRID_CELLS - 1;
        for (int move = 0; move < BLANK_MOVES; move++) {
            int next = grid_neighbour(p->side, cell, move);
            p->neighbours[cell][move] = (uint8_t)(next >= 0 ? next : cell);
        }
    }
    for (size_t g = 0; g < PATTERN_GROUPS; g++) {
        pattern_group group = p->groups[g] = partition->groups[g];
        for (size_t slot = group.first_slot; slot < group.first_slot + group.tile_count; slot++) {
            p->slot_of[partition->tiles[slot]] = (uint8_t)slot;
            p->group_of[partition->tiles[slot]] = (uint8_t)g;
        }
    }
    *start = GOAL_KEY;
    for (size_t i = 0; i < board->cell_count; i++) {
        size_t cell = grid_cell(p->side, i);
        *start ^= (cell ^ grid_cell(p->side, board->cells[i])) << (4 * cell);
    }
}

SB_INLINE size_t blank_of(uint64_t key) {
    return lowest_bit((key - EACH_NIBBLE) & ~key & EACH_NIBBLE * 8) / 4;
}

SB_INLINE uint64_t slide_tile(uint64_t key, size_t blank, size_t cell) {
    uint64_t tile = nibble_at(key, cell);
    return key ^ tile << (4 * cell) ^ tile << (4 * blank);
}

SB_INLINE size_t puzzle_expand(const puzzle *p, const uint64_t *key, uint64_t *children,
                               sb_move *moves) {
    uint64_t tiles = *key;
    size_t blank = blank_of(tiles);
    size_t count = 0;
    for (size_t move = 0; move < BLANK_MOVES; move++) {
        size_t cell = p->neighbours[blank][move];
        children[count] = slide_tile(tiles, blank, cell);
        moves[count] = (sb_move)move;
        count += cell != blank;
    }
    return count;
}

SB_INLINE bool puzzle_is_goal(const puzzle *p, const uint64_t *key) {
    (void)p;
    return *key == GOAL_KEY;
}

// Works on all sixteen nibbles at once. Each holds a coordinate from 0 to 3.
SB_INLINE uint64_t nibble_differences(uint64_t a, uint64_t b) {
    uint64_t biased = (a | EACH_NIBBLE * 4) - b;
    uint64_t negative = ~biased >> 2 & EACH_NIBBLE;
    return ((biased ^ negative * 3) & EACH_NIBBLE * 3) + negative;
}

SB_INLINE int manhattan(uint64_t key) {
    const uint64_t low = EACH_NIBBLE * 3;
    uint64_t distances = nibble_differences(key & low, GOAL_KEY & low) +
                         nibble_differences(key >> 2 & low, GOAL_KEY >> 2 & low);
    distances &= ~((uint64_t)15 << (4 * blank_of(key)));
    return (int)(((distances + (distances >> 4)) & 0x0F0F0F0F0F0F0F0FU) * 0x0101010101010101U >>
                 56);
}

SB_INLINE uint64_t transpose(uint64_t nibbles) {
    uint64_t swap = (nibbles ^ nibbles >> 12) & 0x0000F0F00000F0F0U;
    nibbles ^= swap ^ swap << 12;
    swap = (nibbles ^ nibbles >> 24) & 0x00000000FF00FF00U;
    return nibbles ^ swap ^ swap << 24;
}

SB_INLINE int linear_conflict(const puzzle *p, uint64_t key) {
    uint64_t columns = transpose(key);
    int sum = 0;
    for (size_t line = 0; line < GRID_SIDE; line++) {
        sum += p->tables[line * LINE_CONTENTS + (uint16_t)(key >> (16 * line))] +
               p->tables[(GRID_SIDE + line) * LINE_CONTENTS + (uint16_t)(columns >> (16 * line))];
    }
    return sum;
}

// The board reflected in its main diagonal, which is exactly as far from the goal.
SB_INLINE uint64_t mirror_key(uint64_t key) {
    uint64_t moved = transpose(key);
    return (moved & EACH_NIBBLE * 3) << 2 | (moved >> 2 & EACH_NIBBLE * 3);
}

// The cell of the tile in each slot.
SB_INLINE uint64_t places_of(const puzzle *p, uint64_t key) {
    uint64_t places = 0;
    for (size_t cell = 0; cell < GRID_CELLS; cell++) {
        places |= cell << (4 * p->slot_of[nibble_at(key, cell)]);
    }
    return places;
}

SB_INLINE int group_distance(const puzzle *p, const pattern_group *group, uint64_t places) {
    return p->tables[group->offset + (places >> (4 * group->first_slot) & group->mask)];
}

SB_INLINE int pattern_sum(const puzzle *p, uint64_t places) {
    int sum = 0;
    for (size_t g = 0; g < PATTERN_GROUPS; g++) {
        sum += group_distance(p, &p->groups[g], places);
    }
    return sum;
}

SB_INLINE int puzzle_heuristic(const puzzle *p, int heuristic, const uint64_t *key) {
    if (!p->solvable) {
        return SB_DEAD_END;
    }
    if (heuristic == TILES_PATTERNS) {
        return max_int(pattern_sum(p, places_of(p, *key)),
                       pattern_sum(p, places_of(p, mirror_key(*key))));
    }
    return heuristic == TILES_MANHATTAN ? manhattan(*key) : linear_conflict(p, *key);
}

SB_INLINE void puzzle_unpack(const puzzle *p, const uint64_t *key, uint8_t *board) {
    size_t side = (size_t)p->side;
    for (size_t cell = 0; cell < side * side; cell++) {
        size_t tile = nibble_at(*key, grid_cell(p->side, cell));
        board[cell] = (uint8_t)(tile / GRID_SIDE * side + tile % GRID_SIDE);
    }
}

SB_INLINE void puzzle_goal(const puzzle *p, uint64_t *key) {
    (void)p;
    *key = GOAL_KEY;
}

SB_INLINE size_t puzzle_predecessors(const puzzle *p, const uint64_t *key, uint64_t *parents) {
    sb_move moves[BLANK_MOVES];
    return puzzle_expand(p, key, parents, moves);
}

SB_INLINE void puzzle_aim_at_start(puzzle *p, int heuristic, const uint64_t *start) {
    (void)heuristic;
    for (int home = 0; home < GRID_CELLS; home++) {
        size_t tile = nibble_at(*start, (size_t)home);
        for (int cell = 0; cell < GRID_CELLS; cell++) {
            p->from_start[cell][tile] = (uint8_t)(tile != 0 ? grid_distance(home, cell) : 0);
        }
    }
}

SB_INLINE int puzzle_estimate_to_start(const puzzle *p, int heuristic, const uint64_t *key) {
    (void)heuristic;
    int sum = 0;
    for (size_t cell = 0; cell < GRID_CELLS; cell++) {
        sum += p->from_start[cell][nibble_at(*key, cell)];
    }
    return sum;
}

#endif
