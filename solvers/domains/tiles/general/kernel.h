// The sliding-tile kernel for all that the tuned one does not take: any goal, costs that are
// fractions, and up to 64 cells. A key has each cell's tile in FIELD_BITS bits.
#ifndef SB_DOMAINS_TILES_GENERAL_KERNEL_H
#define SB_DOMAINS_TILES_GENERAL_KERNEL_H

#include "domains/tiles/general/patterns.h"

#include <stdlib.h>
#include <string.h>

#define PUZZLE_DOMAIN (&sb_tiles)
#define PUZZLE_MAX_PREDECESSORS BLANK_MOVES
#define PUZZLE_IS_TWO_WAY
#define PUZZLE_HAS_COSTS
#define PUZZLE_HAS_FINE_COSTS
#define PUZZLE_COUNTS_MOVES
#define PUZZLE_MOST_COST(p) ((p)->most_cost)

enum {
    FIELDS = 1 << FIELD_BITS,
    FIELDS_A_WORD = 64 / FIELD_BITS,
    IS_NARROW = FIELDS == FIELDS_A_WORD
};
enum { PUZZLE_MAX_WORDS = (FIELDS - 1) / FIELDS_A_WORD + 1, PUZZLE_MAX_MOVES = BLANK_MOVES };
#define EACH_FIELD ((UINT64_MAX >> (64 - FIELDS_A_WORD * FIELD_BITS)) / (FIELDS - 1))

// By cell, then tile.
typedef sb_cost cost_table[FIELDS][FIELDS];

typedef struct puzzle {
    size_t cells, columns, words;
    const general_patterns *patterns;
    bool solvable;
    sb_cost least_cost, most_cost;
    uint64_t goal[PUZZLE_MAX_WORDS];
    uint8_t x[FIELDS], y[FIELDS];
    uint8_t home[FIELDS];                    // By tile, its cell in the goal.
    uint8_t neighbours[FIELDS][BLANK_MOVES]; // The cell itself where the board ends.
    sb_cost weights[FIELDS];
    uint8_t steps[FIELDS][FIELDS];
    cost_table to_goal, to_start;
} puzzle;

SB_INLINE bool puzzle_accepts(const sb_instance *board) {
    return !tiles_are_tuned(board) && (board->cell_count <= 16) == IS_NARROW;
}

SB_INLINE size_t puzzle_words(const puzzle *p) {
    return IS_NARROW ? 1 : p->words;
}

SB_INLINE size_t word_of(size_t cell) {
    return IS_NARROW ? 0 : cell / FIELDS_A_WORD;
}

SB_INLINE size_t words_for_cells(size_t cells) {
    return word_of(cells - 1) + 1;
}

SB_INLINE size_t shift_of(size_t cell) {
    return cell % FIELDS_A_WORD * FIELD_BITS;
}

SB_INLINE size_t tile_at(const uint64_t *key, size_t cell) {
    return key[word_of(cell)] >> shift_of(cell) & (FIELDS - 1);
}

SB_INLINE void pack(const uint8_t *board, size_t cells, uint64_t *key) {
    memset(key, 0, words_for_cells(cells) * sizeof *key);
    for (size_t cell = 0; cell < cells; cell++) {
        key[word_of(cell)] |= (uint64_t)board[cell] << shift_of(cell);
    }
}

SB_INLINE void puzzle_unpack(const puzzle *p, const uint64_t *key, uint8_t *board) {
    for (size_t cell = 0; cell < p->cells; cell++) {
        board[cell] = (uint8_t)tile_at(key, cell);
    }
}

SB_INLINE int steps_between(const puzzle *p, size_t a, size_t b) {
    return abs(p->x[a] - p->x[b]) + abs(p->y[a] - p->y[b]);
}

SB_OUTLINE void aim(const puzzle *p, const uint64_t *target, cost_table table) {
    memset(table, 0, (IS_NARROW ? FIELDS : p->cells) * sizeof *table);
    for (size_t cell = 0; cell < p->cells; cell++) {
        for (size_t home = 0; home < p->cells; home++) {
            table[cell][tile_at(target, home)] =
                p->weights[tile_at(target, home)] * steps_between(p, cell, home);
        }
    }
}

SB_OUTLINE void puzzle_open(puzzle *p, const sb_run *run, uint64_t *start) {
    tiles_rules rules = tiles_rules_of(run->instance);
    uint8_t goal[TILES_MAX_CELLS];
    sb_tiles_write_goal(rules, goal);
    size_t cells = p->cells = run->instance->cell_count;
    size_t columns = p->columns = (size_t)rules.columns;
    p->words = words_for_cells(cells);
    p->patterns = (const general_patterns *)(const void *)run->guide.table;
    p->solvable = sb_tiles_is_solvable(rules, run->instance->cells);
    for (size_t cell = 0; cell < cells; cell++) {
        p->x[cell] = (uint8_t)(cell % columns);
        p->y[cell] = (uint8_t)(cell / columns);
        p->home[goal[cell]] = (uint8_t)cell;
        p->weights[cell] = sb_tiles_weight(rules.cost, (int)cell);
        p->neighbours[cell][BLANK_UP] = (uint8_t)(cell >= columns ? cell - columns : cell);
        p->neighbours[cell][BLANK_LEFT] = (uint8_t)(cell - (p->x[cell] > 0));
        p->neighbours[cell][BLANK_RIGHT] = (uint8_t)(cell + (p->x[cell] + 1U < columns));
        p->neighbours[cell][BLANK_DOWN] = (uint8_t)(cell + columns < cells ? cell + columns : cell);
    }
    for (size_t cell = 0; cell < cells; cell++) {
        for (size_t tile = 0; tile < cells; tile++) {
            p->steps[cell][tile] = (uint8_t)(tile != 0 ? steps_between(p, cell, p->home[tile]) : 0);
        }
    }
    sb_cost first = sb_tiles_weight(rules.cost, 1);
    sb_cost last = sb_tiles_weight(rules.cost, (int)cells - 1);
    p->least_cost = min_cost(first, last);
    p->most_cost = max_cost(first, last);
    pack(run->instance->cells, cells, start);
    pack(goal, cells, p->goal);
    aim(p, p->goal, p->to_goal);
}

SB_INLINE sb_cost puzzle_least_cost(const puzzle *p) {
    return p->least_cost;
}

// The fields past the last cell are 0 too, but the blank comes before them.
SB_INLINE size_t blank_of(const uint64_t *key) {
    for (size_t word = 0;; word++) {
        uint64_t zeros = (key[word] - EACH_FIELD) & ~key[word] & EACH_FIELD << (FIELD_BITS - 1);
        if (IS_NARROW || zeros != 0) {
            return word * FIELDS_A_WORD + lowest_bit(zeros) / FIELD_BITS;
        }
    }
}

SB_INLINE size_t puzzle_expand(const puzzle *p, const uint64_t *key, uint64_t *children,
                               sb_move *moves, sb_cost *costs) {
    size_t blank = blank_of(key);
    size_t count = 0;
    for (size_t move = 0; move < BLANK_MOVES; move++) {
        size_t cell = p->neighbours[blank][move];
        uint64_t tile = tile_at(key, cell);
        uint64_t *child = children + count * puzzle_words(p);
        key_copy(child, key, puzzle_words(p));
        child[word_of(cell)] ^= tile << shift_of(cell);
        child[word_of(blank)] ^= tile << shift_of(blank);
        moves[count] = (sb_move)move;
        costs[count] = p->weights[tile];
        count += cell != blank;
    }
    return count;
}

SB_INLINE size_t puzzle_predecessors(const puzzle *p, const uint64_t *key, uint64_t *parents,
                                     sb_cost *costs) {
    sb_move moves[BLANK_MOVES];
    return puzzle_expand(p, key, parents, moves, costs);
}

SB_INLINE void puzzle_goal(const puzzle *p, uint64_t *key) {
    key_copy(key, p->goal, puzzle_words(p));
}

SB_INLINE bool puzzle_is_goal(const puzzle *p, const uint64_t *key) {
    return key[0] == p->goal[0] && key_equal(key, p->goal, puzzle_words(p));
}

SB_INLINE sb_cost manhattan(const puzzle *p, const cost_table table, const uint64_t *key) {
    sb_cost sum = 0;
    for (size_t word = 0; word < puzzle_words(p); word++) {
#pragma GCC unroll 16
        for (size_t field = 0; field < FIELDS_A_WORD; field++) {
            size_t cell = word * FIELDS_A_WORD + field;
            sum += IS_NARROW || cell < p->cells ? table[cell][tile_at(key + word, field)] : 0;
        }
    }
    return sum;
}

// Of the tiles that belong in a line and are in it, at best the heaviest that are in order stay.
static sb_cost weight_leaving(const puzzle *p, const uint8_t *board, size_t first, size_t stride,
                              size_t end, const uint8_t *line_of) {
    uint8_t homes[FIELDS];
    sb_cost in_order[FIELDS]; // The heaviest such sequence that ends with each tile.
    size_t count = 0;
    sb_cost present = 0;
    sb_cost staying = 0;
    for (size_t cell = first; cell < end; cell += stride) {
        uint8_t home = p->home[board[cell]];
        if (board[cell] == 0 || line_of[home] != line_of[cell]) {
            continue;
        }
        sb_cost before = 0;
        for (size_t i = 0; i < count; i++) {
            before = homes[i] < home ? max_cost(before, in_order[i]) : before;
        }
        homes[count] = home;
        in_order[count] = before + p->weights[board[cell]];
        present += p->weights[board[cell]];
        staying = max_cost(staying, in_order[count++]);
    }
    return present - staying;
}

SB_OUTLINE sb_cost conflicts(const puzzle *p, const uint64_t *key) {
    uint8_t board[FIELDS] = {0};
    puzzle_unpack(p, key, board);
    sb_cost sum = 0;
    for (size_t first = 0; first < p->cells; first += p->columns) {
        sum += weight_leaving(p, board, first, 1, first + p->columns, p->y);
    }
    for (size_t first = 0; first < p->columns; first++) {
        sum += weight_leaving(p, board, first, p->columns, p->cells, p->x);
    }
    return 2 * sum;
}

SB_OUTLINE sb_cost look_up(const puzzle *p, const uint64_t *key) {
    const general_patterns *table = p->patterns;
    uint32_t indexes[FIELDS] = {0};
    for (size_t cell = 0; cell < p->cells; cell++) {
        size_t tile = tile_at(key, cell);
        indexes[table->group_of[tile]] += (uint32_t)cell * table->unit[tile];
    }
    sb_cost sum = 0;
    for (size_t group = 0; group < table->group_count; group++) {
        sum += table->entries[group * table->group_entries + indexes[group]];
    }
    return sum;
}

SB_INLINE sb_cost puzzle_heuristic(const puzzle *p, int heuristic, const uint64_t *key) {
    if (!p->solvable) {
        return SB_NEVER;
    }
    if (heuristic == TILES_PATTERNS) {
        return look_up(p, key);
    }
    return manhattan(p, p->to_goal, key) +
           (heuristic == TILES_LINEAR_CONFLICT ? conflicts(p, key) : 0);
}

SB_INLINE int puzzle_count_moves(const puzzle *p, const uint64_t *key) {
    int sum = 0;
    for (size_t cell = 0; cell < p->cells; cell++) {
        sum += p->steps[cell][tile_at(key, cell)];
    }
    return sum;
}

SB_INLINE void puzzle_aim_at_start(puzzle *p, int heuristic, const uint64_t *start) {
    (void)heuristic;
    aim(p, start, p->to_start);
}

SB_INLINE sb_cost puzzle_estimate_to_start(const puzzle *p, int heuristic, const uint64_t *key) {
    (void)heuristic;
    return manhattan(p, p->to_start, key);
}

#endif
