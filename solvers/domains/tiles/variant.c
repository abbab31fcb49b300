// One sb_domain for each set of choices, made when first asked for and kept.
#include "domains/tiles/tiles.h"

#include "base/text.h"

#include <math.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

static size_t size_as_cells(int size) {
    return (size_t)size;
}

static void fix_shape(tiles_variant *variant, int columns, int rows) {
    sb_domain *domain = &variant->domain;
    domain->min_size = domain->max_size = columns == rows ? columns : columns * rows;
    if (columns != rows) {
        domain->size_unit = "cells";
        domain->cell_count = size_as_cells;
    }
    for (size_t rung = 0; rung < TILES_RUNGS; rung++) {
        variant->ladder[rung] = (sb_shape){domain->min_size, sb_tiles.ladder[rung].pieces};
    }
    domain->ladder = variant->ladder;
}

// Plugins of the first interface know the 8-puzzle and the 15-puzzle, blank first, at unit cost.
static bool is_classic(tiles_choices choices) {
    bool usual_shape = choices.columns == 0 ||
                       (choices.columns == choices.rows && !tiles_side_is_unusual(choices.columns));
    return usual_shape && !choices.unusual_side && choices.goal <= GOAL_BLANK_FIRST &&
           choices.cost <= COST_UNIT;
}

// 0 unless they make a square.
static int side_of(int cells) {
    int side = (int)sqrt(cells);
    return side * side == cells ? side : 0;
}

static void fill_variant(tiles_variant *variant, tiles_choices choices) {
    variant->choices = choices;
    variant->guidance = sb_tiles_guidance;
    variant->guidance.serves_abi_1 = is_classic(choices);
    sb_domain *domain = &variant->domain;
    *domain = sb_tiles;
    domain->family = &sb_tiles;
    domain->guidance = &variant->guidance;
    domain->parse = NULL;
    domain->generate = NULL;
    domain->move_cost = choices.cost == COST_HEAVY ? sb_tiles_heavy_cost : NULL;
    domain->fine_cost = tiles_cost_is_fine(choices.cost) ? sb_tiles_fine_cost : NULL;
    domain->cost_unit = sb_tiles_cost_unit(choices.cost);
    domain->cost_name = sb_tiles_cost_name(choices.cost);
    int side = side_of(choices.goal_cells);
    if (choices.columns != 0) {
        fix_shape(variant, choices.columns, choices.rows);
    } else if (side != 0) {
        fix_shape(variant, side, side);
    }
}

static const sb_domain *domain_with(tiles_choices choices, sb_error *error) {
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    static tiles_variant *variants;
    if (memcmp(&choices, &(tiles_choices){0}, sizeof choices) == 0) {
        return &sb_tiles;
    }
    pthread_mutex_lock(&lock);
    tiles_variant *variant = variants;
    while (variant != NULL && memcmp(&variant->choices, &choices, sizeof choices) != 0) {
        variant = variant->next;
    }
    if (variant == NULL && (variant = calloc(1, sizeof *variant)) != NULL) {
        fill_variant(variant, choices);
        variant->next = variants;
        variants = variant;
    }
    pthread_mutex_unlock(&lock);
    if (variant == NULL) {
        sb_fail(error, 0, "out of memory");
        return NULL;
    }
    return &variant->domain;
}

const sb_domain *sb_tiles_vary(const sb_domain *domain, const char *key, const char *value,
                               sb_error *error) {
    tiles_choices choices = *tiles_choices_of(domain);
    return sb_tiles_choose(&choices, key, value, error) ? domain_with(choices, error) : NULL;
}

// What goes without saying is dropped, so that boards under equal rules share a domain. A named
// goal stays, since one that is only assumed is worth a remark.
const sb_domain *sb_tiles_settle(tiles_choices choices, sb_error *error) {
    if (choices.goal_cells != 0 &&
        (choices.columns != 0 ? choices.columns * choices.rows != choices.goal_cells
                              : side_of(choices.goal_cells) == 0)) {
        sb_fail(error, 0, "the goal has %d cells, which the shape of the boards does not",
                choices.goal_cells);
        return NULL;
    }
    if (choices.goal != GOAL_BOARD) {
        choices.goal_cells = 0;
        memset(choices.goal_board, 0, sizeof choices.goal_board);
    }
    if (choices.columns == choices.rows) {
        choices.columns = choices.rows = 0;
    }
    if (choices.cost == COST_UNIT) {
        choices.cost = COST_UNNAMED;
    }
    if (choices.columns != 0 || choices.goal > GOAL_BLANK_FIRST || choices.cost > COST_UNIT) {
        choices.unusual_side = false;
    }
    return domain_with(choices, error);
}
