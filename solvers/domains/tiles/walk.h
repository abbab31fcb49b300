// Sliding tiles as a tree whose nodes update their key and heuristic move by move, and never undo
// the last move. kernel/walk.h has the interface.
#ifndef SB_DOMAINS_TILES_WALK_H
#define SB_DOMAINS_TILES_WALK_H

enum {
    WALK_USUAL_CHILDREN = BLANK_MOVES - 1,
    ARRIVALS = BLANK_MOVES + 1, // The move that led to a node, or none.
};

typedef struct walk_node {
    uint64_t key;
    uint64_t places[2]; // For the pattern databases: the board, and its mirror image.
    uint8_t sums[2];
    uint8_t situation; // The blank's cell * ARRIVALS + the move that led here.
    uint16_t depth;
    int16_t h;
} walk_node;

// One child of a situation. A spare entry moves nothing and makes h enormous.
typedef struct walk_option {
    uint8_t from_shift; // 4 * the cell of the tile that slides.
    uint8_t to_shift;
    uint8_t situation;
    uint8_t cell_flips[2];
    int16_t penalty;
    int16_t manhattan_change[GRID_CELLS]; // By tile, the penalty included.
} walk_option;

typedef struct walker {
    const puzzle *p;
    uint8_t child_counts[GRID_CELLS * ARRIVALS];
    walk_option options[GRID_CELLS * ARRIVALS][BLANK_MOVES];
} walker;

SB_OUTLINE walk_option option_for(int blank, int cell, int move) {
    walk_option option = {
        .from_shift = (uint8_t)(4 * cell),
        .to_shift = (uint8_t)(4 * blank),
        .situation = (uint8_t)(cell * ARRIVALS + move),
        .cell_flips = {(uint8_t)(cell ^ blank), (uint8_t)mirror_cell((size_t)(cell ^ blank))},
        .penalty = (int16_t)(cell == blank ? SB_DEAD_END : 0)};
    for (int tile = 0; tile < GRID_CELLS; tile++) {
        option.manhattan_change[tile] =
            (int16_t)(option.penalty + grid_distance(tile, blank) - grid_distance(tile, cell));
    }
    return option;
}

SB_OUTLINE void walk_open(walker *w, const puzzle *p, int heuristic) {
    (void)heuristic;
    w->p = p;
    for (int blank = 0; blank < GRID_CELLS; blank++) {
        walk_option spare = option_for(blank, blank, 0);
        walk_option by_move[BLANK_MOVES];
        for (int move = 0; move < BLANK_MOVES; move++) {
            by_move[move] = option_for(blank, p->neighbours[blank][move], move);
        }
        for (int situation = blank * ARRIVALS; situation < (blank + 1) * ARRIVALS; situation++) {
            uint8_t count = 0;
            for (int move = 0; move < BLANK_MOVES; move++) {
                w->options[situation][move] = spare;
                if (by_move[move].penalty == 0 && move != BLANK_DOWN - situation % ARRIVALS) {
                    w->options[situation][count++] = by_move[move];
                }
            }
            w->child_counts[situation] = count;
        }
    }
}

SB_OUTLINE void walk_root(const walker *w, int heuristic, const uint64_t *start, walk_node *root) {
    const puzzle *p = w->p;
    *root = (walk_node){.key = *start,
                        .situation = (uint8_t)(blank_of(*start) * ARRIVALS + BLANK_MOVES),
                        .h = (int16_t)puzzle_heuristic(p, heuristic, start)};
    for (size_t image = 0; heuristic == TILES_PATTERNS && image < 2; image++) {
        root->places[image] = places_of(p, image == 0 ? *start : mirror_key(*start));
        root->sums[image] = (uint8_t)pattern_sum(p, root->places[image]);
    }
}

SB_INLINE size_t walk_child_count(const walker *w, const walk_node *node) {
    return w->child_counts[node->situation];
}

SB_INLINE void walk_key(const walker *w, const walk_node *node, uint64_t *key) {
    (void)w;
    *key = node->key;
}

SB_INLINE sb_move walk_last_move(const walker *w, const walk_node *node) {
    (void)w;
    return node->situation % ARRIVALS;
}

// Only the moved tile's group changes, in the board and in its mirror image.
SB_INLINE int update_patterns(const puzzle *p, const walk_node *node, const walk_option *option,
                              size_t tile, walk_node *child) {
    int h = 0;
    for (size_t image = 0; image < 2; image++, tile = mirror_cell(tile)) {
        const pattern_group *group = &p->groups[p->group_of[tile]];
        uint64_t before = node->places[image];
        uint64_t after = before ^ (uint64_t)option->cell_flips[image] << (4 * p->slot_of[tile]);
        int sum =
            node->sums[image] - group_distance(p, group, before) + group_distance(p, group, after);
        child->places[image] = after;
        child->sums[image] = (uint8_t)sum;
        h = max_int(h, sum);
    }
    return h;
}

SB_INLINE void walk_child(const walker *w, int heuristic, const walk_node *node, size_t index,
                          walk_node *child) {
    const walk_option *option = &w->options[node->situation][index];
    uint64_t tile = node->key >> option->from_shift & 15;
    uint64_t key = node->key ^ tile << option->from_shift ^ tile << option->to_shift;
    child->key = key;
    child->situation = option->situation;
    if (heuristic == TILES_MANHATTAN) {
        child->h = (int16_t)(node->h + option->manhattan_change[tile]);
    } else if (heuristic == TILES_LINEAR_CONFLICT) {
        child->h = (int16_t)(option->penalty + linear_conflict(w->p, key));
    } else {
        child->h = (int16_t)(option->penalty + update_patterns(w->p, node, option, tile, child));
    }
}

#endif
