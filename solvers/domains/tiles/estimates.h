// The sliding-tile heuristics of a whole key. walk.h updates them move by move.
#ifndef SB_DOMAINS_TILES_ESTIMATES_H
#define SB_DOMAINS_TILES_ESTIMATES_H

#include "domains/tiles/packing.h"

// What each tile pays to reach its cell on some target board.
typedef struct distance_table {
    int16_t single[FIELDS][FIELDS]; // By cell, then tile.
#if TILES_WORDS == 1
    uint8_t pairs[FIELDS / 2][256]; // By byte of the key. No tile pays more than 15 * 8.
#endif
} distance_table;

SB_OUTLINE void measure_distances(distance_table *table, const tiles_grid *grid, tile_bits target) {
    int16_t x[FIELDS] = {0};
    int16_t y[FIELDS] = {0};
    int16_t weight[FIELDS] = {0};
    for (int cell = 0; cell < grid->cells; cell++) {
        size_t tile = tile_at(target, grid->field[cell]);
        x[tile] = grid->x[cell];
        y[tile] = grid->y[cell];
        weight[grid->field[cell]] = grid->weight[cell];
    }
    *table = (distance_table){0};
    for (int cell = 0; cell < grid->cells; cell++) {
        int16_t *row = table->single[grid->field[cell]];
        for (size_t tile = 0; tile < FIELDS; tile++) {
            int steps = abs(x[tile] - grid->x[cell]) + abs(y[tile] - grid->y[cell]);
            row[tile] = (int16_t)(weight[tile] * steps);
        }
    }
#if TILES_WORDS == 1
    for (size_t pair = 0; pair < FIELDS / 2; pair++) {
        for (size_t high = 0; high < FIELDS; high++) {
            for (size_t low = 0; low < FIELDS; low++) {
                table->pairs[pair][high * FIELDS + low] =
                    (uint8_t)(table->single[2 * pair][low] + table->single[2 * pair + 1][high]);
            }
        }
    }
#endif
}

SB_INLINE int manhattan(const distance_table *table, tile_bits tiles) {
    int sum = 0;
#if TILES_WORDS == 1
#pragma GCC unroll 8
    for (size_t pair = 0; pair < FIELDS / 2; pair++) {
        sum += table->pairs[pair][(uint8_t)(tiles >> (8 * pair))];
    }
#else
#pragma GCC unroll 25
    for (size_t field = 0; field < FIELDS; field++) {
        sum += table->single[field][tile_at(tiles, field)];
    }
#endif
    return sum;
}

// The cell at some place in the order in which a view of dense groups counts them.
SB_INLINE size_t dense_cell(size_t view, size_t place) {
    return view == 0 ? place : place % 4 * 4 + place / 4;
}

SB_OUTLINE tile_bits cells_skipped(const tile_views *views, size_t view, tile_bits tiles) {
    tile_bits skipped = 0;
    for (size_t place = 0; place < NARROW_CELLS; place++) {
        size_t tile = tile_at(tiles, dense_cell(view, place));
        int sum = 0;
        for (size_t later = place + 1; later < NARROW_CELLS; later++) {
            sum += max_int(
                views->passing_terms[view][tile][tile_at(tiles, dense_cell(view, later))], 0);
        }
        skipped += (tile_bits)sum << views->group_of[tile][view].shift;
    }
    return skipped;
}

SB_INLINE void index_views(const tile_views *views, tile_bits tiles, tile_bits indexes[VIEWS]) {
    tile_bits sums[VIEWS] = {0};
#if TILES_WORDS == 1
#pragma GCC unroll 8
    for (size_t pair = 0; pair < FIELDS / 2; pair++) {
        for (size_t view = 0; view < VIEWS; view++) {
            sums[view] += views->pair_terms[pair][(uint8_t)(tiles >> (8 * pair))][view];
        }
    }
    for (size_t view = 0; SB_RARELY(views->is_dense) && view < VIEWS; view++) {
        sums[view] -= cells_skipped(views, view, tiles);
    }
#else
#pragma GCC unroll 25
    for (size_t field = 0; field < FIELDS; field++) {
        for (size_t view = 0; view < VIEWS; view++) {
            sums[view] += view_term(views, field, tile_at(tiles, field), view);
        }
    }
#endif
    memcpy(indexes, sums, sizeof sums);
}

SB_INLINE const uint8_t *group_entry(const tile_views *views, const view_group *group,
                                     tile_bits indexes) {
    return (const uint8_t *)views + group->offset + (size_t)(indexes >> group->shift & group->mask);
}

// A group past the last reads a zero, so the usual number needs no look at the count.
SB_INLINE int view_detours(const tile_views *views, size_t view, tile_bits indexes,
                           size_t usual_groups) {
    int sum = 0;
    for (size_t group = 0; group < usual_groups; group++) {
        sum += *group_entry(views, &views->groups[group][view], indexes);
    }
    for (size_t group = usual_groups; SB_RARELY(group < views->group_counts[view]); group++) {
        sum += *group_entry(views, &views->groups[group][view], indexes);
    }
    return sum;
}

// What a heuristic adds to the Manhattan distance. A detour is a step away and a step back.
SB_INLINE int cost_of_detours(const tile_views *views, int heuristic, tile_bits tiles) {
    tile_bits indexes[VIEWS];
    index_views(views, tiles, indexes);
    if (heuristic == TILES_LINEAR_CONFLICT) {
        return 2 * (view_detours(views, 0, indexes[0], 3 + TILES_WORDS) +
                    view_detours(views, 1, indexes[1], 3 + TILES_WORDS));
    }
    return 2 * max_int(view_detours(views, 0, indexes[0], 2 + TILES_WORDS),
                       view_detours(views, 1, indexes[1], 2 + TILES_WORDS));
}

#endif
