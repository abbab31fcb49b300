// Link Slider's backward side for `bidirectional`. backward_search in kernel/dispatch.h says what
// each function does.
#ifndef SB_DOMAINS_SLIDER_BACKWARD_H
#define SB_DOMAINS_SLIDER_BACKWARD_H

#include "domains/slider/patterns.h"

typedef pattern_search backward_side;

// A pattern has many more predecessors than a state has successors, and each costs a trie search.
enum { BACKWARD_WEIGHT = 40 };

SB_INLINE bool backward_open(backward_side *back, const puzzle *p, sb_run *run) {
    (void)p;
    return sb_patterns_open(back, run);
}

SB_INLINE void backward_close(backward_side *back) {
    sb_patterns_close(back);
}

SB_INLINE size_t backward_count(const backward_side *back) {
    return back->count;
}

SB_INLINE bool backward_grow(backward_side *back, const puzzle *p) {
    (void)p;
    return sb_patterns_grow(back);
}

SB_INLINE uint32_t pattern_covering(const backward_side *back, const puzzle *p,
                                    const uint64_t *key) {
    uint8_t board[SB_MAX_CELLS];
    puzzle_unpack(p, key, board);
    return sb_patterns_match(back, player_of(p, key), board);
}

SB_INLINE size_t backward_first_met(const backward_side *back, const puzzle *p,
                                    const uint64_t *keys, size_t count) {
    size_t first = 0;
    while (first < count &&
           pattern_covering(back, p, keys + first * puzzle_words(p)) == NO_PATTERN) {
        first++;
    }
    return first;
}

SB_INLINE void backward_moves(const backward_side *back, const puzzle *p, const uint64_t *key,
                              int depth, sb_move *moves) {
    uint32_t pattern = pattern_covering(back, p, key);
    for (int i = 0; i < depth; i++, pattern = back->patterns[pattern].after) {
        moves[i] = back->patterns[pattern].move;
    }
}

#endif
