#include "domains/tiles/partition.h"

#include "domains/tiles/placements.h"

#include <string.h>

// The bits of a symmetry. Only a square board can swap its axes.
enum { FLIP_COLUMNS = 1, FLIP_ROWS = 2, SWAP_AXES = 4 };

// A partition is a letter for each tile, with a slash between rows.
typedef struct drawn_partition {
    int side;
    bool heavy;
    int most_tiles;
    const char *views[VIEWS]; // With no second, that is the mirror image of the first.
} drawn_partition;

// At unit cost both neighbours of the blank's corner share a group, which makes the most of its
// whereabouts. At heavy cost the three lightest tiles are left to the small group.
static const drawn_partition drawings[] = {
    {3, false, 3, {".aa/bca/bbc"}},
    {4, false, 6, {".aaa/aaac/bbbc/bbbc"}},
    {4, false, 8, {".aaa/aaaa/bbbb/bbbb"}},
    {4, true, 6, {".ccc/aabb/aabb/aabb", ".ccc/bbbb/baab/aaaa"}},
    {5, false, 6, {".aabb/aabbb/aabcc/dddcc/dddcc"}},
};

static const drawn_partition *drawing_for(const tiles_grid *grid, int most_tiles) {
    if (grid->heavy && grid->turned) {
        return NULL; // Its light tiles lie at the other end.
    }
    for (const drawn_partition *drawn = drawings; drawn < drawings + SB_COUNT_OF(drawings);
         drawn++) {
        if (drawn->side == grid->columns && drawn->side == grid->rows &&
            drawn->heavy == grid->heavy && (most_tiles == 0 || most_tiles == drawn->most_tiles)) {
            return drawn;
        }
    }
    return NULL;
}

// The most that is built in a few seconds, and is worth building.
static int usual_group(const tiles_grid *grid) {
    return grid->cells <= 10 ? 4 : grid->cells <= NARROW_CELLS ? 6 : 5;
}

// Deals the tiles out along the rows, or down the columns. The small group that is left over gets
// the lightest tiles, or else those nearest the blank's corner.
static void sweep(const tiles_grid *grid, int view, int most_tiles, char *letters) {
    for (int dealt = 0; dealt < grid->cells - 1; dealt++) {
        int step = grid->heavy && grid->turned ? dealt + 1 : grid->cells - 1 - dealt;
        int tile = view == 0 ? step : step % grid->rows * grid->columns + step / grid->rows;
        letters[tile] = (char)('a' + dealt / most_tiles);
    }
}

static int image_of(const tiles_grid *grid, int symmetry, int cell) {
    int x = symmetry & FLIP_COLUMNS ? grid->columns - 1 - grid->x[cell] : grid->x[cell];
    int y = symmetry & FLIP_ROWS ? grid->rows - 1 - grid->y[cell] : grid->y[cell];
    return symmetry & SWAP_AXES ? x * grid->columns + y : y * grid->columns + x;
}

// A group can read another's database if a symmetry of the board carries its goal to the other's:
// tile to tile at equal weight, and the blank to a cell from which it can reach its corner.
static bool borrow(const tiles_grid *grid, const planned_group *lender, int symmetry,
                   planned_group *group) {
    planned_group borrower = *group;
    int matched = 0;
    for (int slot = 0; slot < lender->tile_count; slot++) {
        for (int own = 0; own < group->tile_count; own++) {
            int tile = group->tiles[own];
            if (image_of(grid, symmetry, tile) == lender->tiles[slot] &&
                grid->weight[tile] == grid->weight[lender->tiles[slot]]) {
                borrower.tiles[matched++] = (uint8_t)tile;
            }
        }
    }
    cell_set corner = sb_tiles_region(grid, goal_cells(lender), 0);
    if (matched != group->tile_count || matched != lender->tile_count ||
        (corner >> image_of(grid, symmetry, 0) & 1) == 0) {
        return false;
    }
    for (int cell = 0; cell < grid->cells; cell++) {
        borrower.digits[cell] = (uint8_t)image_of(grid, symmetry, cell);
    }
    borrower.borrows = true;
    borrower.offset = lender->offset;
    *group = borrower;
    return true;
}

static void add_group(view_plan *plan, planned_group group) {
    const tiles_grid *grid = &plan->grid;
    int symmetries = grid->columns == grid->rows ? 2 * SWAP_AXES : SWAP_AXES;
    for (size_t i = 0; i < plan->group_count && !group.borrows; i++) {
        for (int symmetry = 0; symmetry < symmetries && !plan->groups[i].borrows; symmetry++) {
            if (borrow(grid, &plan->groups[i], symmetry, &group)) {
                break;
            }
        }
    }
    sb_tiles_plan_add(plan, group);
}

static void add_view(view_plan *plan, int view, const char *letters) {
    for (char letter = 'a'; strchr(letters + 1, letter) != NULL; letter++) {
        planned_group group = {.view = view, .base = (uint32_t)plan->grid.cells};
        for (int cell = 0; cell < plan->grid.cells; cell++) {
            group.digits[cell] = (uint8_t)cell;
            if (letters[cell] == letter) {
                group.tiles[group.tile_count++] = (uint8_t)cell;
            }
        }
        add_group(plan, group);
    }
}

view_plan sb_tiles_plan_patterns(const sb_instance *board, int most_tiles) {
    view_plan plan = sb_tiles_plan_open(board);
    const tiles_grid *grid = &plan.grid;
    if (most_tiles > MAX_SPARSE_TILES && drawing_for(grid, most_tiles) == NULL) {
        most_tiles = MAX_SPARSE_TILES;
    }
    const drawn_partition *drawn = drawing_for(grid, most_tiles);
    for (int view = 0; view < VIEWS; view++) {
        char letters[PACKED_CELLS + 1] = "";
        for (int tile = 1; drawn != NULL && tile < grid->cells; tile++) {
            bool mirrored = drawn->views[view] == NULL;
            int cell = mirrored ? image_of(grid, SWAP_AXES, tile) : tile;
            letters[tile] = drawn->views[mirrored ? 0 : view][cell + grid->y[cell]];
        }
        if (drawn == NULL) {
            sweep(grid, view, most_tiles != 0 ? most_tiles : usual_group(grid), letters);
        }
        add_view(&plan, view, letters);
    }
    return plan;
}
