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

SB_INLINE sb_move walk_last_move(const walker *w, const walk_node *node) {
    (void)w;
    return node->situation;
}

SB_INLINE void walk_key(const walker *w, const walk_node *node, uint64_t *key) {
    key_copy(key, node->stack.key, puzzle_words(w->p));
}

#endif
