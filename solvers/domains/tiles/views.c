#include "domains/tiles/views.h"

#include <assert.h>

view_plan sb_tiles_plan_open(const sb_instance *board) {
    return (view_plan){.grid = grid_of(board), .bytes = sizeof(tile_views)};
}

size_t sb_tiles_slot_unit(const planned_group *group, int slot) {
    size_t unit = 1;
    for (int lower = 0; lower < slot; lower++) {
        unit *= group->base - (is_dense(group) ? (size_t)(group->tile_count - 1 - lower) : 0);
    }
    return unit;
}

void sb_tiles_plan_add(view_plan *plan, planned_group group) {
    if (!group.borrows) {
        group.offset = plan->bytes;
        plan->bytes += entry_count(&group);
    }
    plan->groups[plan->group_count++] = group;
}

static void write_terms(tile_views *views, const tiles_grid *grid, const planned_group *group,
                        size_t tile, uint32_t unit) {
    uint32_t shift = views->group_of[tile][group->view].shift;
    for (int cell = 0; cell < grid->cells; cell++) {
        uint32_t part = unit * group->digits[cell];
        views->index_terms[grid->field[cell]][tile][group->view] = (int32_t)part;
        uint128 term = (uint128)part << shift;
        if (grid->cells <= NARROW_CELLS) {
            views->terms.narrow[grid->field[cell]][tile][group->view] = (uint64_t)term;
        } else {
            views->terms.wide[grid->field[cell]][tile][group->view] =
                (wide_term){{(uint64_t)term, (uint64_t)(term >> 64)}};
        }
    }
}

static void pair_terms(tile_views *views) {
    for (size_t pair = 0; pair < NARROW_CELLS / 2; pair++) {
        for (size_t byte = 0; byte < 256; byte++) {
            for (size_t view = 0; view < VIEWS; view++) {
                views->pair_terms[pair][byte][view] =
                    views->terms.narrow[2 * pair][byte % 16][view] +
                    views->terms.narrow[2 * pair + 1][byte / 16][view];
            }
        }
    }
}

void sb_tiles_write_views(const view_plan *plan, uint8_t *table) {
    tile_views *views = (tile_views *)table;
    uint32_t used_bits[VIEWS] = {0};
    for (const planned_group *group = plan->groups; group < plan->groups + plan->group_count;
         group++) {
        int view = group->view;
        uint32_t bits = highest_bit(entry_count(group) - 1) + 1;
        view_group placed = {(uint32_t)group->offset, (uint32_t)bit_at(bits) - 1, used_bits[view]};
        used_bits[view] += bits;
        assert(used_bits[view] <= (plan->grid.cells <= NARROW_CELLS ? 64U : 128U));
        views->groups[views->group_counts[view]++][view] = placed;
        views->is_dense |= is_dense(group);
        for (int slot = 0; slot < group->tile_count; slot++) {
            uint32_t unit = (uint32_t)sb_tiles_slot_unit(group, slot);
            size_t tile = plan->grid.field[group->tiles[slot]];
            views->group_of[tile][view] = placed;
            write_terms(views, &plan->grid, group, tile, unit);
            for (int later = slot + 1; is_dense(group) && later < group->tile_count; later++) {
                views->passing_terms[view][tile][group->tiles[later]] = -(int32_t)unit;
                views->passing_terms[view][group->tiles[later]][tile] = (int32_t)unit;
            }
        }
    }
    if (plan->grid.cells <= NARROW_CELLS) {
        pair_terms(views);
    }
}
