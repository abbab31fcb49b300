// Pancakes as a tree that never undoes the last flip. A flip changes one pair of neighbours, so two
// look-ups update the gaps. kernel/walk.h has the interface.
#ifndef SB_DOMAINS_PANCAKE_WALK_H
#define SB_DOMAINS_PANCAKE_WALK_H

enum { WALK_USUAL_CHILDREN = 0 };

typedef struct walk_node {
    held_stack stack;
    int32_t h;
    uint16_t depth;
    uint8_t situation; // The flip that led here; at the root, one more than the height.
} walk_node;

typedef struct walker {
    const puzzle *p;
    size_t height;
    int8_t is_gap[TALLEST_STACK + 1][TALLEST_STACK]; // By the lower pancake, then the upper.
} walker;

SB_OUTLINE void walk_open(walker *w, const puzzle *p, int heuristic) {
    (void)heuristic;
    w->p = p;
    w->height = p->height;
    for (size_t lower = 0; lower <= p->height; lower++) {
        for (size_t upper = 0; upper < p->height; upper++) {
            bool counts = lower == p->height || min_size(lower, upper) >= p->ignored;
            w->is_gap[lower][upper] = (int8_t)(counts && (lower > upper + 1 || upper > lower + 1));
        }
    }
}

SB_INLINE void walk_root(const walker *w, int heuristic, const uint64_t *key, walk_node *node) {
    *node = (walk_node){.h = puzzle_heuristic(w->p, heuristic, key),
                        .situation = (uint8_t)(w->height + 1)};
    hold_stack(key, puzzle_words(w->p), &node->stack);
}

SB_INLINE size_t walk_child_count(const walker *w, const walk_node *node) {
    return w->height - 1 - (node->situation <= w->height);
}

SB_INLINE void walk_child(const walker *w, int heuristic, const walk_node *node, size_t index,
                          walk_node *child) {
    (void)heuristic;
    size_t flip = PANCAKE_LEAST_FLIP + index;
    flip += flip >= node->situation;
    const int8_t *is_gap =
        w->is_gap[flip < w->height ? held_pancake(&node->stack, flip) : w->height];
    child->h = node->h - is_gap[held_pancake(&node->stack, flip - 1)] +
               is_gap[held_pancake(&node->stack, 0)];
    child->situation = (uint8_t)flip;
    flip_held(&node->stack, flip, &child->stack);
}

#ifdef WALK_SIFTS
// Turns a bit for each flip from 1 into a bit for each child.
SB_INLINE uint64_t children_of_flips(const walker *w, const walk_node *node, uint64_t flips) {
    uint64_t legal = (flips & UINT64_MAX >> (64 - w->height)) >> 1;
    uint64_t before_last = bit_at(node->situation - PANCAKE_LEAST_FLIP) - 1;
    return (legal & before_last) | (legal >> 1 & ~before_last);
}

// A flip raises f by 1, less 1 for a gap that it parts, plus 1 for a gap that it makes.
SB_INLINE uint64_t walk_sift(const walker *w, const walk_node *node, int slack) {
    const uint64_t *key = node->stack.key;
    uint64_t top = held_pancake(&node->stack, 0) * EACH_BYTE;
    uint64_t parts = 0;
    uint64_t makes = 0;
    size_t words = puzzle_words(w->p);
    uint64_t below = 8 * words;
    for (size_t i = words; i-- > 0; below = key[i]) {
        uint64_t lower = key[i] >> 8 | below << 56;
        parts = parts << 8 | bits_of_bytes(find_gaps(key[i], lower, w->p->biases[i]));
        makes = makes << 8 | bits_of_bytes(find_gaps(top, lower, w->p->biases[i]));
    }
    uint64_t by_one = children_of_flips(w, node, ~(parts ^ makes));
    uint64_t by_two = children_of_flips(w, node, makes & ~parts);
    uint64_t within = children_of_flips(w, node, parts & ~makes) | (slack > 0 ? by_one : 0) |
                      (slack > 1 ? by_two : 0);
    uint64_t cheapest_others = (slack == 0 && by_one != 0 ? by_one : by_two) & ~within;
    return within | (cheapest_others & -cheapest_others);
}
#endif

SB_INLINE sb_move walk_last_move(const walker *w, const walk_node *node) {
    (void)w;
    return node->situation;
}

SB_INLINE void walk_key(const walker *w, const walk_node *node, uint64_t *key) {
    key_copy(key, node->stack.key, puzzle_words(w->p));
}

#endif
