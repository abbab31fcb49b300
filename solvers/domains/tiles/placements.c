#include "domains/tiles/placements.h"

#include <string.h>

typedef struct board_masks {
    int columns;
    cell_set all;
    cell_set first_column;
    cell_set last_column;
} board_masks;

typedef struct graph_maker {
    board_masks board;
    uint32_t binomials[PACKED_CELLS + 1][MAX_GROUP_TILES + 1];
    placement *placements;
} graph_maker;

static board_masks masks_of(const tiles_grid *grid) {
    board_masks board = {.columns = grid->columns, .all = ((cell_set)1 << grid->cells) - 1};
    for (int row = 0; row < grid->rows; row++) {
        board.first_column |= (cell_set)1 << (row * grid->columns);
    }
    board.last_column = board.first_column << (grid->columns - 1);
    return board;
}

static cell_set around(const board_masks *board, cell_set cells) {
    return ((cells & ~board->last_column) << 1 | (cells & ~board->first_column) >> 1 |
            cells << board->columns | cells >> board->columns) &
           board->all;
}

static cell_set flood(const board_masks *board, cell_set covered, cell_set region) {
    for (cell_set before = 0; before != region; region |= around(board, region) & ~covered) {
        before = region;
    }
    return region;
}

cell_set sb_tiles_region(const tiles_grid *grid, cell_set covered, int cell) {
    board_masks board = masks_of(grid);
    return flood(&board, covered, (cell_set)1 << cell);
}

// Regions are numbered by their first cells. With no `cell`, this is how many there are.
static uint8_t region_number(const board_masks *board, cell_set covered, cell_set cell) {
    uint8_t number = 0;
    for (cell_set left = board->all & ~covered; left != 0; number++) {
        cell_set region = flood(board, covered, left & -left);
        if ((region & cell) != 0) {
            break;
        }
        left &= ~region;
    }
    return number;
}

// Placements are numbered in the order of their sets as integers.
static uint32_t node_of(const graph_maker *maker, cell_set covered, cell_set blank) {
    uint32_t number = 0;
    size_t position = 1;
    for (cell_set left = covered; left != 0; left &= left - 1) {
        number += maker->binomials[lowest_bit(left)][position++];
    }
    return maker->placements[number].first_node + region_number(&maker->board, covered, blank);
}

static cell_set next_set(cell_set set) {
    cell_set carried = set + (set & -set);
    return carried | (carried ^ set) >> (lowest_bit(set) + 2);
}

static void find_arrivals(const graph_maker *maker, placement *here) {
    for (cell_set tiles = here->covered; tiles != 0; tiles &= tiles - 1) {
        cell_set cell = tiles & -tiles;
        for (cell_set free = around(&maker->board, cell) & ~here->covered; free != 0;
             free &= free - 1) {
            cell_set origin = free & -free;
            cell_set before = here->covered ^ cell ^ origin;
            here->arrivals[here->arrival_count++] =
                (arrival){.source = node_of(maker, before, cell),
                          .region = region_number(&maker->board, here->covered, origin),
                          .from = (uint8_t)count_bits(before & (origin - 1)),
                          .to = (uint8_t)count_bits(here->covered & (cell - 1))};
        }
    }
}

static uint16_t ordering_number(const uint8_t *slots, size_t count) {
    size_t number = 0;
    for (size_t i = 0; i < count; i++) {
        number *= count - i;
        for (size_t later = i + 1; later < count; later++) {
            number += slots[later] < slots[i];
        }
    }
    return (uint16_t)number;
}

static void move_slot(uint8_t *slots, size_t from, size_t to) {
    uint8_t moved = slots[from];
    if (from < to) {
        memmove(slots + from, slots + from + 1, to - from);
    } else {
        memmove(slots + to + 1, slots + to, from - to);
    }
    slots[to] = moved;
}

// Every ordering is found from an earlier one by some move.
static void list_orderings(placement_graph *graph, size_t count) {
    graph->ordering_count = 1;
    for (size_t slot = 0; slot < count; slot++) {
        graph->orderings[0][slot] = (uint8_t)slot;
        graph->ordering_count *= slot + 1;
    }
    for (size_t ordering = 0; ordering < graph->ordering_count; ordering++) {
        for (size_t move = 0; move < count * count; move++) {
            uint8_t slots[MAX_GROUP_TILES];
            memcpy(slots, graph->orderings[ordering], sizeof slots);
            move_slot(slots, move / count, move % count);
            uint16_t number = ordering_number(slots, count);
            graph->reordered[move / count][move % count][ordering] = number;
            memcpy(graph->orderings[number], slots, sizeof slots);
        }
    }
}

static graph_maker maker_for(const tiles_grid *grid) {
    graph_maker maker = {.board = masks_of(grid)};
    for (int n = 0; n <= grid->cells; n++) {
        maker.binomials[n][0] = 1;
        for (int k = 1; n > 0 && k <= MAX_GROUP_TILES; k++) {
            maker.binomials[n][k] = maker.binomials[n - 1][k - 1] + maker.binomials[n - 1][k];
        }
    }
    return maker;
}

placement_graph *sb_placements_open(const tiles_grid *grid, const planned_group *group,
                                    int threads) {
    graph_maker maker = maker_for(grid);
    size_t count = maker.binomials[grid->cells][group->tile_count];
    placement_graph *graph = calloc(1, sizeof *graph);
    if (graph == NULL || (maker.placements = calloc(count, sizeof(placement))) == NULL) {
        free(graph);
        return NULL;
    }
    graph->placements = maker.placements;
    graph->placement_count = count;
    cell_set covered = ((cell_set)1 << group->tile_count) - 1;
    for (placement *here = graph->placements; here < graph->placements + count; here++) {
        here->covered = covered;
        here->first_node = (uint32_t)graph->node_count;
        here->region_count = region_number(&maker.board, covered, 0);
        graph->node_count += here->region_count;
        covered = next_set(covered);
    }
#pragma omp parallel for num_threads(threads)
    for (size_t i = 0; i < count; i++) {
        find_arrivals(&maker, &maker.placements[i]);
    }
    graph->goal_node = node_of(&maker, goal_cells(group), 1);
    list_orderings(graph, (size_t)group->tile_count);
    return graph;
}

void sb_placements_close(placement_graph *graph) {
    free(graph->placements);
    free(graph);
}
