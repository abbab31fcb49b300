// The user's rules as a graph, which the `indirect` kernels search.
//
// A key is the board's bytes and then zeros, at least one, so that no key has all its bits set.
#include "containers/key.h"
#include "domains/own/own.h"

#include <string.h>

_Static_assert(SB_PUZZLE_MAX_CELLS / sizeof(uint64_t) < SB_MAX_KEY_WORDS, "a board fits a key");

static size_t expand(const sb_graph *graph, const uint64_t *key, uint64_t *children,
                     sb_move *places, int *costs) {
    const sb_instance *instance = graph->instance;
    const sb_puzzle *rules = &own_of(instance->domain)->rules;
    const uint8_t *board = (const uint8_t *)key;
    uint32_t moves[OWN_MOVE_ROOM];
    size_t count = sb_own_moves(instance, board, moves);
    for (size_t i = 0; i < count; i++, children += graph->key_words) {
        key_copy(children, key, graph->key_words);
        rules->play(instance, (uint8_t *)children, moves[i]);
        places[i] = (sb_move)i;
        costs[i] = rules->cost != NULL ? sb_own_cost(instance, board, moves[i]) : 1;
    }
    return count;
}

static size_t expand_unpruned(const sb_graph *graph, const uint64_t *key, uint64_t *children,
                              int *costs) {
    sb_move places[SB_PUZZLE_MAX_MOVES];
    return expand(graph, key, children, places, costs);
}

static bool is_goal(const sb_graph *graph, const uint64_t *key) {
    return own_of(graph->instance->domain)->rules.is_goal(graph->instance, (const uint8_t *)key);
}

static int estimate(const sb_graph *graph, const uint64_t *key) {
    const sb_run *run = graph->puzzle;
    const sb_puzzle *rules = &own_of(graph->instance->domain)->rules;
    const uint8_t *board = (const uint8_t *)key;
    int h = 0;
    if (run->heuristic >= 0) {
        h = rules->estimate(graph->instance, board);
    } else if (run->plugin_heuristic != NULL) {
        h = run->plugin_heuristic->estimate(graph->instance, board, &run->guide);
    }
    return h >= (rules->cost != NULL ? SB_NO_WAY : SB_DEAD_END) ? SB_NO_WAY : max_int(h, 0);
}

static void unpack(const sb_graph *graph, const uint64_t *key, uint8_t *board) {
    memcpy(board, key, graph->instance->cell_count);
}

static sb_status with_graph(sb_run *run, graph_visitor *visit, void *context) {
    const sb_instance *instance = run->instance;
    const sb_puzzle *rules = &own_of(instance->domain)->rules;
    uint64_t start[SB_MAX_KEY_WORDS] = {0};
    memcpy(start, instance->cells, instance->cell_count);
    sb_graph graph = {.instance = instance,
                      .key_words = instance->cell_count / sizeof *start + 1,
                      .max_successors = rules->max_moves,
                      .least_cost = rules->cost == NULL,
                      .start = start,
                      .expand = expand,
                      .is_goal = is_goal,
                      .estimate = estimate,
                      .unpack = unpack,
                      .puzzle = run};
    return visit(run, &graph, context);
}

static bool accepts(const sb_instance *instance) {
    return instance->cell_count <= SB_PUZZLE_MAX_CELLS;
}

const sb_kernel sb_own_plain_kernel = {
    .accepts = accepts, .with_graph = with_graph, .expand_pruned = expand_unpruned};
