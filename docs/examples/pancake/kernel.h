// The pancake kernel, which every algorithm is compiled against. A key holds a pancake in each
// nibble, the top one lowest, and the plate under them as one more.
#ifndef SB_DOMAINS_PANCAKE_KERNEL_H
#define SB_DOMAINS_PANCAKE_KERNEL_H

extern const sb_domain sb_pancake;

#define PUZZLE_DOMAIN (&sb_pancake)
#define PUZZLE_MAX_PREDECESSORS PUZZLE_MAX_MOVES // Optional: lets `bidirectional` search backward.
enum { PUZZLE_MAX_WORDS = 1, PUZZLE_MAX_MOVES = 14 };

// Whatever a run works out once about its instance.
typedef struct puzzle {
    size_t height;
    uint64_t goal;
} puzzle;

SB_INLINE bool puzzle_accepts(const sb_instance *stack) {
    return stack->size < 16;
}

SB_INLINE void puzzle_open(puzzle *p, const sb_run *run, uint64_t *start) {
    p->height = run->instance->cell_count;
    *start = p->goal = p->height;
    for (size_t i = p->height; i-- > 0;) {
        *start = *start << 4 | run->instance->cells[i];
        p->goal = p->goal << 4 | i;
    }
}

SB_INLINE size_t puzzle_words(const puzzle *p) {
    (void)p;
    return 1;
}

// Moves must be named as the plain rules name them.
SB_INLINE size_t puzzle_expand(const puzzle *p, const uint64_t *key, uint64_t *children,
                               sb_move *moves) {
    uint64_t flipped = *key & 15;
    for (size_t count = 2; count <= p->height; count++) {
        flipped = flipped << 4 | (*key >> (4 * count - 4) & 15);
        children[count - 2] = *key >> (4 * count) << (4 * count) | flipped;
        moves[count - 2] = (sb_move)count;
    }
    return p->height - 1;
}

SB_INLINE bool puzzle_is_goal(const puzzle *p, const uint64_t *key) {
    return *key == p->goal;
}

// A flip parts only one pair of neighbours, and every break must be parted.
SB_INLINE int puzzle_heuristic(const puzzle *p, int heuristic, const uint64_t *key) {
    (void)heuristic;
    int breaks = 0;
    for (size_t i = 0; i < p->height; i++) {
        int step = (int)(*key >> (4 * i) & 15) - (int)(*key >> (4 * i + 4) & 15);
        breaks += step != 1 && step != -1;
    }
    return breaks;
}

SB_INLINE void puzzle_unpack(const puzzle *p, const uint64_t *key, uint8_t *board) {
    for (size_t i = 0; i < p->height; i++) {
        board[i] = *key >> (4 * i) & 15;
    }
}

SB_INLINE void puzzle_goal(const puzzle *p, uint64_t *key) {
    *key = p->goal;
}

// A flip undoes itself.
SB_INLINE size_t puzzle_predecessors(const puzzle *p, const uint64_t *key, uint64_t *parents) {
    sb_move moves[PUZZLE_MAX_MOVES];
    return puzzle_expand(p, key, parents, moves);
}

#endif
