#include "domains/tiles/general/patterns.h"

#include <stdlib.h>

enum { USUAL_ENTRIES = 1 << 20, MOST_ENTRIES = 1 << 24, MOST_TILES = 8 };

// Returns the tiles in a group.
static uint32_t plan(general_patterns *table, const sb_instance *board, uint32_t wanted) {
    uint32_t cells = (uint32_t)board->cell_count;
    uint32_t tiles = 0;
    table->group_entries = 1;
    // Without the blank, a group that filled the board could not move.
    while (tiles < min_size(wanted != 0 ? wanted : MOST_TILES, cells / 2) &&
           table->group_entries * cells <= (wanted != 0 ? MOST_ENTRIES : USUAL_ENTRIES)) {
        table->group_entries *= cells;
        tiles++;
    }
    table->group_count = (cells - 2) / (uint32_t)max_size(tiles, 1) + 1;
    return tiles;
}

static size_t table_bytes(const sb_instance *board, const double *parameters) {
    general_patterns table;
    plan(&table, board, (uint32_t)parameters[0]);
    return sizeof table + (size_t)table.group_count * table.group_entries * sizeof(sb_cost);
}

typedef struct group {
    tiles_rules rules;
    size_t count;
    sb_cost weights[MOST_TILES];
    sb_cost *entries;
    // The entries that have fallen and must pass that on, in a ring.
    uint32_t *ring;
    bool *is_listed;
    size_t room, head, tail;
} group;

static void lower(group *g, uint32_t index, sb_cost cost) {
    if (cost < g->entries[index]) {
        g->entries[index] = cost;
        if (!g->is_listed[index]) {
            g->is_listed[index] = true;
            g->ring[g->tail++ % g->room] = index;
        }
    }
}

static void spread(group *g, uint32_t index) {
    uint32_t columns = (uint32_t)g->rules.columns;
    uint32_t cells = columns * (uint32_t)g->rules.rows;
    uint32_t at[MOST_TILES];
    uint64_t taken = 0;
    for (uint32_t slot = 0, rest = index; slot < g->count; slot++, rest /= cells) {
        at[slot] = rest % cells;
        taken |= bit_at(at[slot]);
    }
    for (uint32_t slot = 0, unit = 1; slot < g->count; slot++, unit *= cells) {
        uint32_t cell = at[slot];
        uint32_t x = cell % columns;
        uint32_t next[] = {cell - columns, cell + columns, cell - (x > 0),
                           cell + (x + 1 < columns)};
        for (size_t i = 0; i < SB_COUNT_OF(next); i++) {
            if (next[i] < cells && (taken & bit_at(next[i])) == 0) {
                lower(g, index + (next[i] - cell) * unit, g->entries[index] + g->weights[slot]);
            }
        }
    }
}

// The way of the fewest moves is nearly always the cheapest, so few entries fall twice.
static void fill_group(group *g, uint32_t goal) {
    for (size_t i = 0; i < g->room; i++) {
        g->entries[i] = SB_NEVER;
    }
    for (lower(g, goal, 0); g->head < g->tail;) {
        uint32_t index = g->ring[g->head++ % g->room];
        g->is_listed[index] = false;
        spread(g, index);
    }
}

static bool build(uint8_t *bytes, const sb_instance *board, const double *parameters, int threads) {
    general_patterns *table = (general_patterns *)(void *)bytes;
    uint32_t most_tiles = plan(table, board, (uint32_t)parameters[0]);
    uint32_t cells = (uint32_t)board->cell_count;
    size_t room = table->group_entries;
    group g = {tiles_rules_of(board), .ring = calloc(room, sizeof *g.ring),
               .is_listed = calloc(room, 1), .room = room};
    uint8_t goal[TILES_MAX_CELLS];
    sb_tiles_write_goal(g.rules, goal);
    bool is_sound = g.ring != NULL && g.is_listed != NULL;
    (void)threads;
    for (uint32_t number = 0, cell = 0; is_sound && number < table->group_count; number++) {
        uint32_t index = 0;
        g.count = 0;
        for (uint32_t unit = 1; g.count < most_tiles && cell < cells; cell++) {
            if (goal[cell] != 0) {
                table->group_of[goal[cell]] = (uint8_t)number;
                table->unit[goal[cell]] = unit;
                g.weights[g.count++] = sb_tiles_weight(g.rules.cost, goal[cell]);
                index += cell * unit;
                unit *= cells;
            }
        }
        g.entries = table->entries + number * room;
        fill_group(&g, index);
        is_sound = sb_table_may_go_on();
    }
    free(g.ring);
    free(g.is_listed);
    return is_sound;
}

const sb_table_recipe sb_tiles_general_patterns = {.bytes = table_bytes, .build = build};
