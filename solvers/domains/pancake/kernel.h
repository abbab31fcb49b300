// The pancake kernel. PANCAKE_PACKING names the header that lays a stack out in a key. Every place
// under the stack holds its own number, so the first is the plate and no gap lies further down.
#ifndef SB_DOMAINS_PANCAKE_KERNEL_H
#define SB_DOMAINS_PANCAKE_KERNEL_H

#include "domains/pancake/gaps.h"
#include "domains/pancake/pancake.h"

#include PANCAKE_PACKING
#include <stdlib.h>

#define PUZZLE_DOMAIN (&sb_pancake)
#define PUZZLE_MAX_PREDECESSORS PUZZLE_MAX_MOVES
#define PUZZLE_MOST_PREDECESSORS puzzle_most_moves
#define PUZZLE_IS_TWO_WAY
#define PUZZLE_VARIES_IN_MOVES
#ifdef PANCAKE_HEAVY
#define PUZZLE_HAS_COSTS
#define PUZZLE_MOST_COST(p) ((sb_cost)(p)->height)
#define PUZZLE_COUNTS_MOVES
enum { IS_HEAVY = true };
#else
#define PUZZLE_WALK_HEADER "domains/pancake/walk.h"
enum { IS_HEAVY = false };
#endif
enum { PUZZLE_MAX_MOVES = TALLEST_STACK - 1, PANCAKES_PER_WORD = 64 / PANCAKE_BITS };

typedef struct puzzle {
    size_t height;
    size_t ignored;
    uint64_t goal[PUZZLE_MAX_WORDS];
    uint64_t biases[TALLEST_STACK / 8]; // A counting_bias() for each pair of neighbours.
    uint8_t place_at_start[TALLEST_STACK];
} puzzle;

SB_INLINE bool puzzle_accepts(const sb_instance *stack) {
    return stack->size >= LOWEST_STACK && stack->size <= TALLEST_STACK &&
           sb_domain_has_costs(stack->domain) == IS_HEAVY;
}

SB_INLINE size_t height_of(const puzzle *p) {
    if (p->height < LOWEST_STACK || p->height > TALLEST_STACK) {
        __builtin_unreachable();
    }
    return p->height;
}

SB_INLINE size_t puzzle_words(const puzzle *p) {
    return words_for(height_of(p));
}

SB_INLINE size_t puzzle_most_moves(const puzzle *p) {
    return height_of(p) - 1;
}

SB_INLINE uint8_t pancake_at(const uint64_t *key, size_t place) {
    uint64_t rest = key[place / PANCAKES_PER_WORD] >> (place % PANCAKES_PER_WORD * PANCAKE_BITS);
    return (uint8_t)(rest % bit_at(PANCAKE_BITS));
}

SB_OUTLINE void puzzle_open(puzzle *p, const sb_run *run, uint64_t *start) {
    *p = (puzzle){.height = run->instance->cell_count};
    p->ignored = run->heuristic >= 0 ? (size_t)run->guide.parameters[PANCAKE_IGNORE] : 0;
    uint64_t key[PUZZLE_MAX_WORDS] = {0};
    for (size_t place = 0; place < TALLEST_STACK; place++) {
        uint64_t size = place < p->height ? run->instance->cells[place] : place;
        size_t shift = place % PANCAKES_PER_WORD * PANCAKE_BITS;
        key[place / PANCAKES_PER_WORD] |= size << shift;
        p->goal[place / PANCAKES_PER_WORD] |= (uint64_t)place << shift;
        uint64_t bias = counting_bias(place + 1 < p->height ? p->ignored : 0);
        p->biases[pair_index(place) / 8] |= bias << (pair_index(place) % 8 * 8);
    }
    key_copy(start, key, puzzle_words(p));
}

SB_INLINE size_t flip_all(const puzzle *p, const uint64_t *key, uint64_t *children,
                          sb_move *moves) {
    size_t count = puzzle_most_moves(p);
    flip_every_way(key, height_of(p), children);
    for (size_t i = 0; i < count; i++) {
        moves[i] = (sb_move)(PANCAKE_LEAST_FLIP + i);
    }
    return count;
}

SB_INLINE bool puzzle_is_goal(const puzzle *p, const uint64_t *key) {
    return key[0] == p->goal[0] && key_equal(key, p->goal, puzzle_words(p));
}

SB_INLINE void puzzle_unpack(const puzzle *p, const uint64_t *key, uint8_t *board) {
    for (size_t place = 0; place < p->height; place++) {
        board[place] = pancake_at(key, place);
    }
}

SB_INLINE void puzzle_goal(const puzzle *p, uint64_t *key) {
    key_copy(key, p->goal, puzzle_words(p));
}

SB_OUTLINE void puzzle_aim_at_start(puzzle *p, int heuristic, const uint64_t *start) {
    (void)heuristic;
    for (size_t place = 0; place < TALLEST_STACK; place++) {
        p->place_at_start[place < p->height ? pancake_at(start, place) : place] = (uint8_t)place;
    }
}

#ifdef PANCAKE_HEAVY
SB_INLINE int puzzle_least_cost(const puzzle *p) {
    (void)p;
    return 1;
}

SB_INLINE size_t puzzle_expand(const puzzle *p, const uint64_t *key, uint64_t *children,
                               sb_move *moves, int *costs) {
    for (size_t place = 1; place < height_of(p); place++) {
        costs[place - 1] = pancake_at(key, place) + 1;
    }
    return flip_all(p, key, children, moves);
}

// The deepest pancake of a flip ends on top.
SB_INLINE size_t puzzle_predecessors(const puzzle *p, const uint64_t *key, uint64_t *parents,
                                     int *costs) {
    flip_every_way(key, height_of(p), parents);
    for (size_t i = 0; i < puzzle_most_moves(p); i++) {
        costs[i] = pancake_at(key, 0) + 1;
    }
    return puzzle_most_moves(p);
}

// Only a flip whose deepest pancake is one of two neighbours can part them. `places` has each
// pancake's place in the later stack, unless that is the sorted one.
SB_INLINE int cost_of_parting(const puzzle *p, const uint8_t *sizes, const uint8_t *places,
                              bool is_start) {
    int sum = 0;
    for (size_t i = 0; i < height_of(p); i++) {
        int upper = sizes[i];
        int lower = sizes[i + 1];
        bool counts =
            i + 1 == p->height || (is_start ? i : (size_t)min_int(upper, lower)) >= p->ignored;
        bool apart = abs(places != NULL ? places[upper] - places[lower] : upper - lower) > 1;
        sum += (counts & apart) * (min_int(upper, lower) + 1);
    }
    return sum;
}

SB_INLINE int puzzle_heuristic(const puzzle *p, int heuristic, const uint64_t *key) {
    (void)heuristic;
    uint8_t sizes[TALLEST_STACK + 1];
    puzzle_unpack(p, key, sizes);
    sizes[p->height] = (uint8_t)p->height;
    return cost_of_parting(p, sizes, NULL, false);
}

// The neighbours at the start that have been parted since.
SB_INLINE int puzzle_estimate_to_start(const puzzle *p, int heuristic, const uint64_t *key) {
    (void)heuristic;
    uint8_t sizes[TALLEST_STACK + 1];
    uint8_t places[TALLEST_STACK + 1];
    for (size_t i = 0; i < height_of(p); i++) {
        sizes[p->place_at_start[i]] = (uint8_t)i;
        places[pancake_at(key, i)] = (uint8_t)i;
    }
    sizes[p->height] = places[p->height] = (uint8_t)p->height;
    return cost_of_parting(p, sizes, places, true);
}

SB_INLINE int puzzle_count_moves(const puzzle *p, const uint64_t *key) {
    return count_gaps(key, puzzle_words(p), p->biases);
}
#else
SB_INLINE size_t puzzle_expand(const puzzle *p, const uint64_t *key, uint64_t *children,
                               sb_move *moves) {
    return flip_all(p, key, children, moves);
}

SB_INLINE int puzzle_heuristic(const puzzle *p, int heuristic, const uint64_t *key) {
    (void)heuristic;
    return count_gaps(key, puzzle_words(p), p->biases);
}

// A flip undoes itself.
SB_INLINE size_t puzzle_predecessors(const puzzle *p, const uint64_t *key, uint64_t *parents) {
    flip_every_way(key, height_of(p), parents);
    return puzzle_most_moves(p);
}

// Naming each pancake by its place at the start makes the start the sorted stack.
SB_INLINE int puzzle_estimate_to_start(const puzzle *p, int heuristic, const uint64_t *key) {
    uint64_t renamed[PUZZLE_MAX_WORDS];
    rename_pancakes(key, puzzle_words(p), p->place_at_start, renamed);
    return puzzle_heuristic(p, heuristic, renamed);
}

#endif

#endif
