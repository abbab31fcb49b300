// The table for linear conflict. A group is the tiles that belong in one row or one column. A
// tile's digit is its position along that line, from 1, or 0 while it is elsewhere.
#include "domains/tiles/views.h"

// A line too long for one group is taken in parts of this many tiles.
enum { PART_TILES = 4 };

static void plan_line(view_plan *plan, int view, int line) {
    const tiles_grid *grid = &plan->grid;
    const uint8_t *across = view == 0 ? grid->y : grid->x;
    const uint8_t *along = view == 0 ? grid->x : grid->y;
    int length = view == 0 ? grid->columns : grid->rows;
    planned_group group = {.view = view, .base = (uint32_t)length + 1};
    for (int cell = 0; cell < grid->cells; cell++) {
        group.digits[cell] = (uint8_t)(across[cell] == line ? along[cell] + 1 : 0);
    }
    for (int tile = 1; tile < grid->cells; tile++) {
        if (across[tile] != line) {
            continue;
        }
        group.tiles[group.tile_count++] = (uint8_t)tile;
        bool full = length > MAX_SPARSE_TILES && group.tile_count == PART_TILES;
        if (full || along[tile] + 1 == length) {
            sb_tiles_plan_add(plan, group);
            group.tile_count = 0;
        }
    }
}

static view_plan plan_lines(const sb_instance *board) {
    view_plan plan = sb_tiles_plan_open(board);
    for (int row = 0; row < plan.grid.rows; row++) {
        plan_line(&plan, 0, row);
    }
    for (int column = 0; column < plan.grid.columns; column++) {
        plan_line(&plan, 1, column);
    }
    return plan;
}

// Tiles cannot pass each other within their line. All but a sequence that is already in order must
// leave it and come back, so at best the heaviest such sequence stays.
static int weight_leaving(const tiles_grid *grid, const planned_group *group, size_t index) {
    size_t positions[MAX_SPARSE_TILES];
    int in_order[MAX_SPARSE_TILES] = {0}; // The heaviest sequence that ends with each tile.
    int present = 0;
    int staying = 0;
    for (int slot = 0; slot < group->tile_count; slot++, index /= group->base) {
        positions[slot] = index % group->base;
        int weight = positions[slot] != 0 ? grid->weight[group->tiles[slot]] : 0;
        for (int earlier = 0; earlier < slot; earlier++) {
            if (positions[earlier] < positions[slot]) {
                in_order[slot] = max_int(in_order[slot], in_order[earlier]);
            }
        }
        in_order[slot] += weight;
        present += weight;
        staying = max_int(staying, in_order[slot]);
    }
    return present - staying;
}

static size_t table_bytes(const sb_instance *board, const double *parameters) {
    (void)parameters;
    return plan_lines(board).bytes;
}

static bool build(uint8_t *table, const sb_instance *board, const double *parameters, int threads) {
    (void)parameters;
    (void)threads;
    view_plan plan = plan_lines(board);
    sb_tiles_write_views(&plan, table);
    for (const planned_group *group = plan.groups; group < plan.groups + plan.group_count;
         group++) {
        for (size_t index = entry_count(group); index-- > 0;) {
            table[group->offset + index] = (uint8_t)weight_leaving(&plan.grid, group, index);
        }
    }
    return true;
}

const sb_table_recipe sb_tiles_lines = {.bytes = table_bytes, .build = build};
