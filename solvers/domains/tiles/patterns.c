// A board's shared tables: its additive pattern databases, and its automaton of repeats.
#include "base/allocator.h"
#include "base/shared_table.h"
#include "domains/tiles/database.h"
#include "domains/tiles/partition.h"

#include <xxhash.h>

// Anything smaller is built in a moment, and is worth neither threads, a file nor a progress bar.
enum { LARGE_BYTES = 1 << 20, LARGE_TABLE_BYTES = 8 << 20 };

enum { BYTES_PER_HISTORY = 2048, MOST_HISTORIES = 1 << 18 };

static view_plan plan_for(const sb_instance *board, const double *parameters) {
    return sb_tiles_plan_patterns(board, (int)parameters[0]);
}

static size_t table_bytes(const sb_instance *board, const double *parameters) {
    return plan_for(board, parameters).bytes;
}

static bool build(uint8_t *table, const sb_instance *board, const double *parameters, int threads) {
    view_plan plan = plan_for(board, parameters);
    sb_tiles_write_views(&plan, table);
    char name[SB_TABLE_NAME_BYTES];
    snprintf(name, sizeof name, "%dx%d pattern databases", plan.grid.columns, plan.grid.rows);
    build_share share = {.name = plan.bytes >= LARGE_TABLE_BYTES ? name : NULL};
    bool built = true;
    for (const planned_group *group = plan.groups; built && group < plan.groups + plan.group_count;
         group++) {
        size_t bytes = entry_count(group);
        share.start = (double)group->offset / (double)plan.bytes;
        share.width = (double)bytes / (double)plan.bytes;
        built =
            group->borrows || sb_tiles_build_database(table + group->offset, &plan.grid, group,
                                                      bytes >= LARGE_BYTES ? threads : 1, share);
    }
    if (share.name != NULL) {
        sb_table_progress(name, 1);
    }
    return built;
}

// The name ends with a digest of the groups, so that other groups never read the file.
static void cache_name(const sb_instance *board, const double *parameters,
                       char name[SB_TABLE_NAME_BYTES]) {
    view_plan plan = plan_for(board, parameters);
    const tiles_grid *grid = &plan.grid;
    uint64_t digest = sizeof(tile_views);
    for (size_t i = 0; i < plan.group_count; i++) {
        digest = XXH3_64bits_withSeed(plan.groups[i].tiles, sizeof plan.groups[i].tiles, digest);
    }
    // At unit cost the two goals are one puzzle, turned round.
    const char *cost = !grid->heavy ? "unit" : grid->turned ? "heavy-blank-last" : "heavy";
    name[0] = '\0';
    if (plan.bytes >= LARGE_TABLE_BYTES) {
        snprintf(name, SB_TABLE_NAME_BYTES, "tiles-pdb-v4-%dx%d-%s-%08x", grid->columns, grid->rows,
                 cost, (unsigned)digest);
    }
}

const sb_table_recipe sb_tiles_patterns = {table_bytes, build, cache_name};

// The histories take about as long to find as the databases do to build.
static size_t history_bytes(const sb_instance *board, const double *parameters) {
    if (!tiles_are_tuned(board)) {
        return sizeof(history_row); // The general kernel reads none.
    }
    view_plan plan = plan_for(board, parameters);
    size_t count = plan.grid.heavy ? 0 : min_size(plan.bytes / BYTES_PER_HISTORY, MOST_HISTORIES);
    return max_size(count, LEAST_HISTORIES) * sizeof(history_row);
}

static bool find_histories(uint8_t *table, const sb_instance *board, const double *parameters,
                           int threads) {
    (void)threads;
    if (!tiles_are_tuned(board)) {
        return true;
    }
    tiles_grid grid = grid_of(board);
    return sb_tiles_find_repeats(&grid, (history_row *)table,
                                 history_bytes(board, parameters) / sizeof(history_row));
}

static void name_histories(const sb_instance *board, const double *parameters,
                           char name[SB_TABLE_NAME_BYTES]) {
    tiles_rules rules = tiles_rules_of(board);
    size_t count = history_bytes(board, parameters) / sizeof(history_row);
    name[0] = '\0';
    if (count * BYTES_PER_HISTORY >= LARGE_TABLE_BYTES) {
        snprintf(name, SB_TABLE_NAME_BYTES, "tiles-repeats-v1-%dx%d-%zu", rules.columns, rules.rows,
                 count);
    }
}

const sb_table_recipe sb_tiles_histories = {history_bytes, find_histories, name_histories};
