// Builds the additive pattern databases by BFS from the goal.
//
// Only moves of a group's own tiles count, so the blank roams its region for nothing. A placement
// of the group keeps one bit for each cell of the blank, and a whole region is handled at once.
#include "domains/tiles/tables.h"

#include <string.h>

enum { UNREACHED = 255, NOT_FIRST_COLUMN = 0xEEEE, NOT_LAST_COLUMN = 0x7777 };

// Both neighbours of the blank's corner share a group, which makes the most of its whereabouts.
static const pattern_partition partitions[] = {
    {{1, 2, 6, 4, 8, 9, 5, 10}, {{0, 0xFFF, 0, 3}, {0x1000, 0xFFF, 3, 3}, {0x2000, 0xFF, 6, 2}}},
    {{1, 2, 3, 4, 5, 6, 8, 9, 10, 12, 13, 14, 7, 11, 15},
     {{0, 0xFFFFFF, 0, 6}, {0x1000000, 0xFFFFFF, 6, 6}, {0x2000000, 0xFFF, 12, 3}}},
};

const pattern_partition *sb_tiles_partition(int side) {
    return &partitions[side - TILES_MIN_SIDE];
}

typedef struct database_search {
    int side;
    size_t tile_count;
    size_t placements;
    unsigned board;
    uint8_t *distances;
    uint16_t *seen;
    uint16_t *frontier;
    uint16_t *next;
} database_search;

static unsigned around(unsigned cells) {
    return (cells << 1 & NOT_FIRST_COLUMN) | (cells >> 1 & NOT_LAST_COLUMN) | cells << GRID_SIDE |
           cells >> GRID_SIDE;
}

static void expand_placement(const database_search *s, size_t placement, int distance) {
    unsigned open = s->board;
    for (size_t slot = 0; slot < s->tile_count; slot++) {
        open &= ~(1U << nibble_at(placement, slot));
    }
    unsigned region = s->frontier[placement] & ~(unsigned)s->seen[placement];
    s->frontier[placement] = 0;
    if (region == 0) {
        return;
    }
    for (unsigned before = 0; before != region; region |= around(region) & open) {
        before = region;
    }
    s->seen[placement] |= (uint16_t)region;
    s->distances[placement] = (uint8_t)min_int(s->distances[placement], distance);
    for (size_t slot = 0; slot < s->tile_count; slot++) {
        size_t cell = nibble_at(placement, slot);
        for (unsigned targets = around(1U << cell) & region; targets != 0; targets &= targets - 1) {
            s->next[placement ^ (cell ^ lowest_bit(targets)) << (4 * slot)] |=
                (uint16_t)(1U << cell);
        }
    }
}

static bool build_database(uint8_t *table, int side, const pattern_group *group) {
    size_t placements = (size_t)group->mask + 1;
    uint16_t *layers = calloc(3 * placements, sizeof *layers);
    if (layers == NULL) {
        return false;
    }
    database_search s = {side,
                         group->tile_count,
                         placements,
                         side == GRID_SIDE ? 0xFFFFU : 0x777U,
                         table + group->offset,
                         layers,
                         layers + placements,
                         layers + 2 * placements};
    memset(s.distances, UNREACHED, placements);
    size_t goal = 0;
    for (size_t slot = 0; slot < s.tile_count; slot++) {
        goal |= (size_t)sb_tiles_partition(side)->tiles[group->first_slot + slot] << (4 * slot);
    }
    s.frontier[goal] = 1;
    bool growing = true;
    for (int distance = 0; growing; distance++) {
        growing = false;
        for (size_t placement = 0; placement < placements; placement++) {
            if (s.frontier[placement] != 0) {
                expand_placement(&s, placement, distance);
                growing = true;
            }
        }
        uint16_t *emptied = s.frontier;
        s.frontier = s.next;
        s.next = emptied;
    }
    free(layers);
    return true;
}

static size_t table_bytes(const sb_instance *board, const double *parameters) {
    (void)parameters;
    int side = board->size;
    const pattern_group *last = &sb_tiles_partition(side)->groups[PATTERN_GROUPS - 1];
    return (size_t)last->offset + last->mask + 1;
}

static bool build(uint8_t *table, const sb_instance *board, const double *parameters, int threads) {
    (void)parameters;
    int side = board->size;
    bool built = true;
#pragma omp parallel for num_threads(threads) if (side == GRID_SIDE) schedule(dynamic) reduction(& : built)
    for (int group = 0; group < PATTERN_GROUPS; group++) {
        built &= build_database(table, side, &sb_tiles_partition(side)->groups[group]);
    }
    return built;
}

static void cache_name(const sb_instance *board, const double *parameters,
                       char name[SB_TABLE_NAME_BYTES]) {
    (void)parameters;
    snprintf(name, SB_TABLE_NAME_BYTES, "tiles-pdb-v1-%d", board->size);
}

const sb_table_recipe sb_tiles_patterns = {table_bytes, build, NULL};
const sb_table_recipe sb_tiles_cached_patterns = {table_bytes, build, cache_name};
