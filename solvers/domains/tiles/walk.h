// Sliding tiles as a tree whose nodes update their key and heuristic move by move, and never undo
// the last move. kernel/walk.h has the interface.
#ifndef SB_DOMAINS_TILES_WALK_H
#define SB_DOMAINS_TILES_WALK_H

enum {
    WALK_USUAL_CHILDREN = BLANK_MOVES - 1,
    ARRIVALS = BLANK_MOVES + 1, // The move that led to a node, or none.
    SPARE_PENALTY = 24000,
    PASSED_CELLS = 3,
};

#define WALK_PROBED_HEURISTIC TILES_PATTERNS

typedef struct walk_node {
    tile_bits tiles;
    tile_bits indexes[VIEWS]; // Only kept for a heuristic with a table.
    move_history history;     // Only kept for the pattern databases.
    int16_t estimates[VIEWS]; // Likewise.
    int16_t h;
    uint16_t depth;
    uint16_t g;
    uint8_t situation; // The blank's cell * ARRIVALS + the move that led here.
    uint8_t parent;
} walk_node;

// A child's f by each view, while the entry that it lacks is fetched.
typedef struct walk_probe {
    const uint8_t *entries[VIEWS];
    int32_t known[VIEWS];
} walk_probe;

// One child of a situation. A spare entry moves nothing and makes h enormous.
typedef struct walk_option {
    tile_bits both_fields; // The lowest bit of each of the two cells' fields.
    uint8_t from;          // The cell of the tile that slides.
    uint8_t to;
    uint8_t from_shift;
    bool changes_column;
    uint8_t direction; // On the grid.
    int8_t passing_sign;
    uint8_t passed_shifts[PASSED_CELLS]; // With dense groups, in the view `changes_column`.
    uint8_t situation;
    int16_t manhattan_change[FIELDS]; // By tile.
} walk_option;

typedef struct walker {
    const puzzle *p;
    const tile_views *views;
    const history_row *histories;
    uint8_t child_counts[FIELDS * ARRIVALS];
    uint8_t wanted[FIELDS * ARRIVALS][ALL_DIRECTIONS + 1]; // The children in some directions.
    walk_option options[FIELDS * ARRIVALS][BLANK_MOVES];
} walker;

SB_INLINE walk_option option_for(const puzzle *p, size_t blank, size_t cell, size_t move) {
    walk_option option = {.from = (uint8_t)cell,
                          .to = (uint8_t)blank,
                          .from_shift = (uint8_t)(FIELD_BITS * cell),
                          .both_fields = (tile_bits)1 << (FIELD_BITS * cell) ^
                                         (tile_bits)1 << (FIELD_BITS * blank),
                          .changes_column = move == BLANK_LEFT || move == BLANK_RIGHT,
                          .direction = (uint8_t)(p->grid.turned ? BLANK_DOWN - move : move),
                          .situation = (uint8_t)(cell * ARRIVALS + move)};
    option.passing_sign = blank > cell ? 1 : -1;
    for (size_t i = 0; i < PASSED_CELLS; i++) {
        size_t place = dense_cell(option.changes_column, min_size(cell, blank)) + 1 + i;
        option.passed_shifts[i] =
            (uint8_t)(FIELD_BITS * dense_cell(option.changes_column, place % NARROW_CELLS));
    }
    for (size_t tile = 0; tile < FIELDS; tile++) {
        option.manhattan_change[tile] =
            (int16_t)(p->to_goal.single[blank][tile] - p->to_goal.single[cell][tile] +
                      (cell == blank ? SPARE_PENALTY : 0));
    }
    return option;
}

SB_OUTLINE void list_options(walker *w, size_t blank) {
    walk_option spare = option_for(w->p, blank, blank, 0);
    walk_option by_move[BLANK_MOVES];
    for (size_t move = 0; move < BLANK_MOVES; move++) {
        by_move[move] = option_for(w->p, blank, w->p->neighbours[blank][move], move);
    }
    for (size_t last = 0; last < ARRIVALS; last++) {
        size_t situation = blank * ARRIVALS + last;
        uint8_t count = 0;
        for (size_t move = 0; move < BLANK_MOVES; move++) {
            w->options[situation][move] = spare;
            if (by_move[move].from != blank && move + last != BLANK_DOWN) {
                w->options[situation][count++] = by_move[move];
            }
        }
        w->child_counts[situation] = count;
    }
}

SB_OUTLINE void list_wanted(walker *w) {
    for (size_t situation = 0; situation < SB_COUNT_OF(w->wanted); situation++) {
        for (size_t i = 0; i < w->child_counts[situation]; i++) {
            size_t direction = w->options[situation][i].direction;
            for (size_t directions = 0; directions <= ALL_DIRECTIONS; directions++) {
                w->wanted[situation][directions] |= (uint8_t)((directions >> direction & 1) << i);
            }
        }
    }
}

SB_INLINE void walk_open(walker *w, const puzzle *p, int heuristic) {
    w->p = p;
    w->views = p->views;
    for (int cell = 0; cell < p->grid.cells; cell++) {
        list_options(w, p->grid.field[cell]);
    }
    if (heuristic == TILES_PATTERNS) {
        w->histories = p->histories;
        list_wanted(w);
    }
}

SB_OUTLINE void walk_root(const walker *w, int heuristic, const uint64_t *key, walk_node *root) {
    tile_bits tiles = load_bits(key);
    *root = (walk_node){.tiles = tiles,
                        .history = first_history_of(w->p, tiles),
                        .h = (int16_t)puzzle_heuristic(w->p, heuristic, key),
                        .situation = (uint8_t)(blank_of(tiles) * ARRIVALS + BLANK_MOVES)};
    if (heuristic != TILES_MANHATTAN) {
        index_views(w->views, tiles, root->indexes);
        for (size_t view = 0; view < VIEWS; view++) {
            root->estimates[view] =
                (int16_t)(manhattan(&w->p->to_goal, tiles) +
                          2 * view_detours(w->views, view, root->indexes[view], 0));
        }
    }
}

SB_INLINE size_t walk_child_count(const walker *w, const walk_node *node) {
    return w->child_counts[node->situation];
}

SB_INLINE unsigned walk_wanted_children(const walker *w, const walk_node *node) {
    return w->wanted[node->situation][node->history & ALL_DIRECTIONS];
}

SB_INLINE sb_move walk_last_move(const walker *w, const walk_node *node) {
    (void)w;
    return node->situation % ARRIVALS;
}

SB_INLINE void walk_key(const walker *w, const walk_node *node, uint64_t *key) {
    (void)w;
    store_bits(key, node->tiles);
}

// The entry of the tile's group before it slides, and after.
SB_INLINE const uint8_t *entry_before(const tile_views *views, size_t tile, size_t view,
                                      const tile_bits *indexes) {
    const view_group *group = &views->group_of[tile][view];
    return (const uint8_t *)views + group->offset + read_bits(indexes, group->shift, group->mask);
}

SB_INLINE const uint8_t *entry_after(const tile_views *views, size_t tile, size_t view,
                                     const walk_option *option, const uint8_t *before) {
    return before + (views->index_terms[option->to][tile][view] -
                     views->index_terms[option->from][tile][view]);
}

// What the tiles that a move passes add to its group's index, in each view.
SB_INLINE void find_passing(const walker *w, const walk_node *node, size_t tile,
                            const walk_option *option, int terms[VIEWS]) {
    int sum = 0;
    if (TILES_WORDS == 1 && !IS_HEAVY && w->views->is_dense) {
        const int32_t *passing = w->views->passing_terms[option->changes_column][tile];
        for (size_t i = 0; i < PASSED_CELLS; i++) {
            sum += passing[read_bits(&node->tiles, option->passed_shifts[i], FIELD_MASK)];
        }
        sum *= option->passing_sign;
    }
    terms[1] = sum & -(int)option->changes_column;
    terms[0] = sum - terms[1];
}

// What a view's estimate gains beyond the Manhattan distance. Only the moved tile's group changes.
SB_INLINE int detour_change(const tile_views *views, size_t tile, size_t view,
                            const walk_option *option, const tile_bits *indexes, tile_bits moved) {
    const uint8_t *before = entry_before(views, tile, view, indexes);
    const uint8_t *after = TILES_WORDS == 1 ? entry_before(views, tile, view, &moved)
                                            : entry_after(views, tile, view, option, before);
    return 2 * (*after - *before);
}

SB_INLINE void walk_child(const walker *w, int heuristic, const walk_node *node, size_t index,
                          walk_node *child) {
    const walk_option *option = &w->options[node->situation][index];
    const tile_views *views = w->views;
    size_t tile = read_bits(&node->tiles, option->from_shift, FIELD_MASK);
    int change = option->manhattan_change[tile];
    int h = node->h + change;
    if (heuristic != TILES_MANHATTAN) {
        tile_bits moved[VIEWS];
        int passing[VIEWS] = {0};
        if (heuristic == TILES_PATTERNS) {
            find_passing(w, node, tile, option, passing);
        }
        for (size_t view = 0; view < VIEWS; view++) {
            child->indexes[view] = moved[view] =
                node->indexes[view] - view_term(views, option->from, tile, view) +
                view_term(views, option->to, tile, view) +
                ((tile_bits)passing[view] << views->group_of[tile][view].shift);
        }
        if (heuristic == TILES_LINEAR_CONFLICT) {
            // The line along which a tile slides keeps its order.
            bool view = option->changes_column;
            tile_bits before = view ? node->indexes[1] : node->indexes[0];
            h += detour_change(views, tile, view, option, &before, view ? moved[1] : moved[0]);
        } else {
            int estimates[VIEWS];
            for (size_t view = 0; view < VIEWS; view++) {
                estimates[view] =
                    node->estimates[view] + change +
                    detour_change(views, tile, view, option, &node->indexes[view], moved[view]);
                child->estimates[view] = (int16_t)estimates[view];
            }
            h = max_int(estimates[0], estimates[1]);
            child->history = next_history(w->histories, node->history, option->direction);
            __builtin_prefetch(&w->histories[child->history >> BLANK_MOVES]);
        }
    }
    child->tiles = node->tiles ^ tile * option->both_fields;
    child->h = (int16_t)h;
    if (IS_HEAVY) {
        child->g = (uint16_t)(node->g + w->p->numbers[tile]);
    }
    child->situation = option->situation;
}

SB_INLINE void walk_begin_probe(const walker *w, const walk_node *node, size_t index,
                                walk_probe *probe) {
    const walk_option *option = &w->options[node->situation][index];
    size_t tile = read_bits(&node->tiles, option->from_shift, FIELD_MASK);
    int g = IS_HEAVY ? node->g + w->p->numbers[tile] : node->depth + 1;
    int passing[VIEWS];
    find_passing(w, node, tile, option, passing);
    for (size_t view = 0; view < VIEWS; view++) {
        const uint8_t *before = entry_before(w->views, tile, view, &node->indexes[view]);
        probe->entries[view] = entry_after(w->views, tile, view, option, before + passing[view]);
        probe->known[view] =
            g + node->estimates[view] + option->manhattan_change[tile] - 2 * *before;
        __builtin_prefetch(probe->entries[view]);
    }
}

SB_INLINE int walk_end_probe(const walk_probe *probe) {
    return max_int(probe->known[0] + 2 * *probe->entries[0],
                   probe->known[1] + 2 * *probe->entries[1]);
}

#endif
