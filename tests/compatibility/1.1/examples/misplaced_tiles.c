// A heuristic plugin: the number of tiles that are not in their place.
//
//     cc -O2 -shared -fPIC $(pkg-config --cflags searchbench) misplaced_tiles.c -o misplaced.so
//     searchbench check-heuristic --plugin ./misplaced.so small.tiles
//     searchbench solve --plugin ./misplaced.so --solver astar:misplaced-tiles small.tiles
#include <searchbench/plugin.h>

// A move shifts one tile, so this never exceeds the moves left. Counting the blank as well would.
// puzzle.h says what the cells of each puzzle's board hold.
static int count_misplaced(const sb_instance *instance, const uint8_t *board, void *data) {
    (void)data; // What prepare() returned, had we one.
    int misplaced = 0;
    for (size_t cell = 0; cell < instance->cell_count; cell++) {
        misplaced += board[cell] != 0 && board[cell] != cell;
    }
    return misplaced;
}

static const sb_plugin_heuristic heuristic = {
    .name = "misplaced-tiles",
    .summary = "Tiles that are not in their place",
    .domain = "tiles",
    .estimate = count_misplaced,
};

const sb_plugin searchbench_plugin = {
    .abi = SB_PLUGIN_ABI,
    .heuristics = &heuristic,
    .heuristic_count = 1,
};
