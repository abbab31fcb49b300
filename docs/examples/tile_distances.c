// A heuristic plugin: the Manhattan distance, for tiles of any shape, goal and costs.
//
//     cc -O2 -shared -fPIC $(pkg-config --cflags searchbench) tile_distances.c -o distances.so
//     searchbench solve --plugin ./distances.so --solver idastar:distances small.tiles
#include <searchbench/plugin2.h>
#include <stdlib.h>

// What each tile must pay from each cell, by cell and then by tile.
static size_t table_bytes(const sb_instance *instance) {
    return instance->cell_count * instance->cell_count * sizeof(sb_cost);
}

static void *prepare(sb_run *run, const sb_instance *instance, const sb_context *context) {
    const sb_board *board = context->board;
    int cells = (int)instance->cell_count;
    sb_cost *table = sb_alloc(run, table_bytes(instance));
    for (int cell = 0; table && cell < cells; cell++) {
        for (int home = 0; home < cells; home++) {
            int moves = abs(cell % board->columns - home % board->columns) +
                        abs(cell / board->columns - home / board->columns);
            uint8_t tile = board->goal[home];
            table[cell * cells + tile] = moves * board->piece_costs[tile]; // The blank costs 0.
        }
    }
    return table;
}

static void release(sb_run *run, const sb_context *context) {
    size_t cells = (size_t)context->board->columns * (size_t)context->board->rows;
    sb_free(run, context->data, cells * cells * sizeof(sb_cost));
}

static sb_cost add_distances(const sb_instance *instance, const uint8_t *board,
                             const sb_context *context) {
    const sb_cost *table = context->data;
    sb_cost sum = 0;
    for (size_t cell = 0; cell < instance->cell_count; cell++) {
        sum += table[cell * instance->cell_count + board[cell]];
    }
    return sum;
}

static const sb_heuristic_spec heuristic = {
    .name = "distances",
    .summary = "each tile's distance from its cell, times its cost",
    .domain = "tiles",
    .traits = SB_COSTS | SB_CONSISTENT,
    .prepare = prepare,
    .release = release,
    .cost_to_goal = add_distances,
};

const sb_plugin2 searchbench_plugin2 = {SB_PLUGIN2, .heuristics = &heuristic, .heuristic_count = 1};
