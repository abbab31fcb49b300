// The Hanoi kernel, which every algorithm is compiled against. A key holds each disc's peg in two
// bits, the smallest disc lowest.
#ifndef HANOI_KERNEL_H
#define HANOI_KERNEL_H

#define PUZZLE_MAX_PREDECESSORS PUZZLE_MAX_MOVES // Optional: lets `bidirectional` search backward.
#define PUZZLE_IS_TWO_WAY                        // Optional: brings `mm`, `nbs` and `bae`.
enum { PEGS = 4, PUZZLE_MAX_WORDS = 1, PUZZLE_MAX_MOVES = 6 }; // A move for each pair of pegs.

// Whatever a run works out once about its instance.
typedef struct puzzle {
    size_t discs;
    uint64_t each_disc; // The lower of each disc's bits.
    uint64_t goal;
    uint64_t start;
} puzzle;

// No key may have all its bits set, as the goal of 32 discs would.
SB_INLINE bool puzzle_accepts(const sb_instance *tower) {
    return tower->size < 32;
}

SB_INLINE void puzzle_open(puzzle *p, const sb_run *run, uint64_t *start) {
    *p = (puzzle){.discs = run->instance->cell_count};
    *start = 0;
    for (size_t disc = 0; disc < p->discs; disc++) {
        *start |= (uint64_t)(run->instance->cells[disc] - 1) << (2 * disc);
        p->each_disc |= bit_at(2 * disc);
    }
    p->goal = p->each_disc * (PEGS - 1);
}

SB_INLINE size_t puzzle_words(const puzzle *p) {
    (void)p;
    return 1;
}

SB_INLINE uint64_t discs_that_differ(const puzzle *p, uint64_t a, uint64_t b) {
    return ((a ^ b) | (a ^ b) >> 1) & p->each_disc;
}

// A move is named by its place in the list that the plain rules give.
SB_INLINE size_t puzzle_expand(const puzzle *p, const uint64_t *key, uint64_t *children,
                               sb_move *moves) {
    unsigned tops[PEGS]; // Where each peg's top disc lies in the key; 63 for an empty peg.
    for (size_t peg = 0; peg < PEGS; peg++) {
        uint64_t on_peg = p->each_disc ^ discs_that_differ(p, *key, p->each_disc * peg);
        tops[peg] = lowest_bit(on_peg | bit_at(63));
    }
    size_t count = 0;
    for (size_t from = 0; from < PEGS; from++) {
        for (size_t to = 0; to < PEGS; to++) {
            if (tops[from] < tops[to]) {
                children[count] = *key ^ (uint64_t)(from ^ to) << tops[from];
                moves[count] = (sb_move)count;
                count++;
            }
        }
    }
    return count;
}

SB_INLINE bool puzzle_is_goal(const puzzle *p, const uint64_t *key) {
    return *key == p->goal;
}

// The heuristic of the plain rules.
SB_INLINE int puzzle_heuristic(const puzzle *p, int heuristic, const uint64_t *key) {
    (void)heuristic;
    return (int)count_bits(discs_that_differ(p, *key, p->goal));
}

SB_INLINE void puzzle_unpack(const puzzle *p, const uint64_t *key, uint8_t *board) {
    for (size_t disc = 0; disc < p->discs; disc++) {
        board[disc] = (uint8_t)(1 + (*key >> (2 * disc) & 3));
    }
}

SB_INLINE void puzzle_goal(const puzzle *p, uint64_t *key) {
    *key = p->goal;
}

// Every move can be undone.
SB_INLINE size_t puzzle_predecessors(const puzzle *p, const uint64_t *key, uint64_t *parents) {
    sb_move moves[PUZZLE_MAX_MOVES];
    return puzzle_expand(p, key, parents, moves);
}

SB_INLINE void puzzle_aim_at_start(puzzle *p, int heuristic, const uint64_t *start) {
    (void)heuristic;
    p->start = *start;
}

SB_INLINE int puzzle_estimate_to_start(const puzzle *p, int heuristic, const uint64_t *key) {
    (void)heuristic;
    return (int)count_bits(discs_that_differ(p, *key, p->start));
}

#endif
