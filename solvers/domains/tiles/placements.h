// The graph on which a group's database is searched, with the tiles not told apart.
//
// Only moves of the group's tiles count, so the blank roams its region for nothing. A node is a
// placement, which is the set of cells that the tiles cover, together with one region of the rest.
// Which tile lies where is an ordering: the tiles as they are met, cell by cell.
#ifndef SB_DOMAINS_TILES_PLACEMENTS_H
#define SB_DOMAINS_TILES_PLACEMENTS_H

#include "domains/tiles/views.h"

enum { MAX_ORDERINGS = 40320 }; // Of MAX_GROUP_TILES.

typedef uint32_t cell_set;

// A move into one of a placement's nodes, of the tile at one position in the ordering to another.
typedef struct arrival {
    uint32_t source; // A node.
    uint8_t region;  // Counted from the placement's first node.
    uint8_t from;
    uint8_t to;
} arrival;

typedef struct placement {
    cell_set covered;
    uint32_t first_node;
    uint8_t region_count;
    uint8_t arrival_count;
    arrival arrivals[MAX_GROUP_TILES * BLANK_MOVES];
} placement;

typedef struct placement_graph {
    placement *placements;
    size_t placement_count;
    size_t node_count;
    size_t goal_node;
    size_t ordering_count; // The first has the tiles in the order of their slots.
    uint8_t orderings[MAX_ORDERINGS][MAX_GROUP_TILES];
    uint16_t reordered[MAX_GROUP_TILES][MAX_GROUP_TILES][MAX_ORDERINGS]; // By `from` and `to`.
} placement_graph;

SB_INLINE cell_set goal_cells(const planned_group *group) {
    cell_set cells = 0;
    for (int slot = 0; slot < group->tile_count; slot++) {
        cells |= (cell_set)1 << group->tiles[slot];
    }
    return cells;
}

// Where a blank on `cell` can go without moving a tile that covers any of `covered`.
cell_set sb_tiles_region(const tiles_grid *grid, cell_set covered, int cell);

// The group's tiles must be in rising order. NULL if memory runs out.
placement_graph *sb_placements_open(const tiles_grid *grid, const planned_group *group,
                                    int threads);
void sb_placements_close(placement_graph *graph);

#endif
