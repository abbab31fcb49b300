// The form of table that linear conflict and the pattern databases share.
//
// A view splits the tiles into groups. The cells of a group's tiles give an index, and the entry
// there is half of what those tiles must pay beyond their Manhattan distance. All the indexes of
// a view lie side by side in one integer, the sum of a term for each tile, so a move updates it
// with one subtraction and one addition.
//
// Such an index has gaps where two tiles would share a cell, too many for the 15-puzzle's largest
// groups. In those a tile's digit counts only the cells that the group's later tiles leave free, so
// a move also adds a term for each tile that it passes in the order of the cells.
#ifndef SB_DOMAINS_TILES_VIEWS_H
#define SB_DOMAINS_TILES_VIEWS_H

#include "domains/tiles/repeats.h"

enum { VIEWS = 2, MAX_SPARSE_TILES = 6, MAX_GROUP_TILES = 8, MAX_GROUPS = PACKED_CELLS - 1 };

typedef struct view_group {
    uint32_t offset; // Of its entries, from the start of the table.
    uint32_t mask;   // Of its index.
    uint32_t shift;
} view_group;

// A wide term is two words, the low one first, since a table is not aligned for more.
typedef struct wide_term {
    uint64_t words[2];
} wide_term;

// The start of a table. Cells and tiles go by their fields; the blank's terms and group are zero.
typedef struct tile_views {
    union {
        uint64_t narrow[NARROW_CELLS][NARROW_CELLS][VIEWS]; // By cell, then tile.
        wide_term wide[PACKED_CELLS][PACKED_CELLS][VIEWS];
    } terms;
    int32_t index_terms[PACKED_CELLS][PACKED_CELLS][VIEWS]; // The same, not shifted.
    uint64_t pair_terms[NARROW_CELLS / 2][256][VIEWS];      // The narrow ones, by byte of the key.
    // By view, moving tile and passed tile, towards a later cell. View 1 goes down the columns.
    int32_t passing_terms[VIEWS][NARROW_CELLS][NARROW_CELLS];
    bool is_dense;
    view_group group_of[PACKED_CELLS][VIEWS];
    view_group groups[MAX_GROUPS][VIEWS];
    uint32_t group_counts[VIEWS];
} tile_views;

// Its index is a number with a digit for each tile, the first tile's lowest.
typedef struct planned_group {
    int view;
    int tile_count;
    uint8_t tiles[MAX_GROUP_TILES];
    uint32_t base;
    uint8_t digits[PACKED_CELLS]; // By cell.
    bool borrows;                 // It reads an earlier group's entries.
    size_t offset;
} planned_group;

typedef struct view_plan {
    tiles_grid grid;
    size_t bytes;
    size_t group_count;
    planned_group groups[VIEWS * MAX_GROUPS];
} view_plan;

view_plan sb_tiles_plan_open(const sb_instance *board);
// Finds room for its entries, unless it borrows.
void sb_tiles_plan_add(view_plan *plan, planned_group group);
// What a digit of this slot's tile is worth. Past the last slot, that is the number of entries.
size_t sb_tiles_slot_unit(const planned_group *group, int slot);
void sb_tiles_write_views(const view_plan *plan, uint8_t *table);

SB_INLINE size_t entry_count(const planned_group *group) {
    return sb_tiles_slot_unit(group, group->tile_count);
}

SB_INLINE bool is_dense(const planned_group *group) {
    return group->tile_count > MAX_SPARSE_TILES;
}

// The two views are the rows and the columns, and add up.
extern const sb_table_recipe sb_tiles_lines;
// The two views are two partitions, and the greater holds.
extern const sb_table_recipe sb_tiles_patterns;
// The rows of repeats.h. There are more where the pattern databases are larger.
extern const sb_table_recipe sb_tiles_histories;

#endif
