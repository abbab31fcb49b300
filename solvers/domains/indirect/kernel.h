// Any puzzle through the function pointers that a plugin gets, for a like-for-like comparison.
#ifndef SB_DOMAINS_INDIRECT_KERNEL_H
#define SB_DOMAINS_INDIRECT_KERNEL_H

#define PUZZLE_DOMAIN NULL
enum { PUZZLE_MAX_WORDS = SB_MAX_KEY_WORDS, PUZZLE_MAX_MOVES = SB_MAX_SUCCESSORS };

typedef struct puzzle {
    const sb_space *space;
    size_t words;
} puzzle;

SB_INLINE bool puzzle_accepts(const sb_instance *instance) {
    return instance == NULL;
}

SB_INLINE size_t puzzle_words(const puzzle *p) {
    if (p->words == 0 || p->words > PUZZLE_MAX_WORDS) {
        __builtin_unreachable();
    }
    return p->words;
}

SB_INLINE void puzzle_open(puzzle *p, const sb_run *run, uint64_t *start) {
    *p = (puzzle){run->space, run->space->key_words};
    key_copy(start, p->space->start, puzzle_words(p));
}

SB_INLINE size_t puzzle_expand(const puzzle *p, const uint64_t *key, uint64_t *children,
                               sb_move *moves) {
    return p->space->expand(p->space, key, children, moves);
}

SB_INLINE bool puzzle_is_goal(const puzzle *p, const uint64_t *key) {
    return p->space->is_goal(p->space, key);
}

SB_INLINE int puzzle_heuristic(const puzzle *p, int heuristic, const uint64_t *key) {
    (void)heuristic;
    return p->space->estimate(p->space, key);
}

SB_INLINE void puzzle_unpack(const puzzle *p, const uint64_t *key, uint8_t *board) {
    p->space->unpack(p->space, key, board);
}

#endif
