// The kernel of a puzzle that has only its plain rules. A key is the board's bytes, and then zeros.
#ifndef SB_DOMAINS_OWN_KERNEL_H
#define SB_DOMAINS_OWN_KERNEL_H

#include "domains/own/own.h"

#include <string.h>

#define PUZZLE_DOMAIN NULL
#define PUZZLE_VARIES_IN_MOVES
#define PUZZLE_HAS_COSTS
#define PUZZLE_COUNTS_MOVES
#define PUZZLE_MOST_COST(p) ((p)->rules->cost != NULL ? SB_PUZZLE_MAX_COST : 1)
enum { PUZZLE_MAX_WORDS = SB_MAX_KEY_WORDS, PUZZLE_MAX_MOVES = SB_PUZZLE_MAX_MOVES };
_Static_assert(SB_PUZZLE_MAX_CELLS / sizeof(uint64_t) < SB_MAX_KEY_WORDS, "a board fits a key");

typedef struct puzzle {
    const sb_instance *instance;
    const sb_puzzle *rules;
    size_t words;
} puzzle;

SB_INLINE bool puzzle_accepts(const sb_instance *instance) {
    return instance->cell_count <= SB_PUZZLE_MAX_CELLS;
}

SB_INLINE void puzzle_open(puzzle *p, const sb_run *run, uint64_t *start) {
    const sb_instance *instance = run->instance;
    *p = (puzzle){instance, &own_of(instance->domain)->rules,
                  instance->cell_count / sizeof *start + 1};
    start[p->words - 1] = 0;
    memcpy(start, instance->cells, instance->cell_count);
}

SB_INLINE size_t puzzle_words(const puzzle *p) {
    return p->words;
}

SB_INLINE size_t puzzle_most_moves(const puzzle *p) {
    return p->rules->max_moves;
}

SB_INLINE int puzzle_least_cost(const puzzle *p) {
    return p->rules->cost == NULL;
}

SB_INLINE size_t puzzle_expand(const puzzle *p, const uint64_t *key, uint64_t *children,
                               sb_move *places, int *costs) {
    const uint8_t *board = (const uint8_t *)key;
    uint32_t moves[OWN_MOVE_ROOM];
    size_t count = sb_own_moves(p->instance, board, moves);
    for (size_t i = 0; i < count; i++, children += p->words) {
        BY_WIDTH(p->words, key_copy, children, key);
        p->rules->play(p->instance, (uint8_t *)children, moves[i]);
        places[i] = (sb_move)i;
        costs[i] = p->rules->cost != NULL ? sb_own_cost(p->instance, board, moves[i]) : 1;
    }
    return count;
}

SB_INLINE bool puzzle_is_goal(const puzzle *p, const uint64_t *key) {
    return p->rules->is_goal(p->instance, (const uint8_t *)key);
}

SB_INLINE int puzzle_heuristic(const puzzle *p, int heuristic, const uint64_t *key) {
    (void)heuristic;
    return max_int(p->rules->estimate(p->instance, (const uint8_t *)key), 0);
}

SB_INLINE int puzzle_count_moves(const puzzle *p, const uint64_t *key) {
    return p->rules->moves_to_goal != NULL
               ? p->rules->moves_to_goal(p->instance, (const uint8_t *)key)
               : -1;
}

SB_INLINE void puzzle_unpack(const puzzle *p, const uint64_t *key, uint8_t *board) {
    memcpy(board, key, p->instance->cell_count);
}

#endif
