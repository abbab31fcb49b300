// Plugins of the first interface, presented as ones of the second.
#include "engine/engine.h"

static const sb_graph *graph_of(const sb_space *space) {
    return space->puzzle;
}

static size_t space_expand(const sb_space *space, const uint64_t *key, uint64_t *children,
                           sb_move *moves) {
    int costs[SB_MAX_SUCCESSORS];
    return graph_of(space)->expand(graph_of(space), key, children, moves, costs);
}

static bool space_is_goal(const sb_space *space, const uint64_t *key) {
    return graph_of(space)->is_goal(graph_of(space), key);
}

static int space_estimate(const sb_space *space, const uint64_t *key) {
    return min_int(graph_of(space)->estimate(graph_of(space), key), SB_DEAD_END);
}

static void space_unpack(const sb_space *space, const uint64_t *key, uint8_t *board) {
    graph_of(space)->unpack(graph_of(space), key, board);
}

static sb_status solve(sb_run *run, const sb_graph *graph, const sb_context *context) {
    (void)context;
    sb_space space = {graph->instance, graph->key_words, graph->start, space_expand,
                      space_is_goal,   space_estimate,   space_unpack, (void *)graph};
    return ((const solver_entry *)run->solver)->abi_1->solve(run, &space);
}

solver_entry sb_adapt_solver(const sb_plugin_solver *solver) {
    return (solver_entry){.spec = {.name = solver->name,
                                   .summary = solver->summary,
                                   .domain = solver->domain,
                                   .traits = solver->uses_heuristic ? SB_INFORMED : 0,
                                   .solve = solver->solve != NULL ? solve : NULL},
                          .abi_1 = solver};
}

// A heuristic's context lies in its run.
static const sb_plugin_heuristic *heuristic_of(const sb_context *context) {
    const sb_run *run = (const void *)((const char *)context - offsetof(sb_run, guide));
    return ((const heuristic_entry *)run->plugin_heuristic)->abi_1;
}

static int estimate(const sb_instance *instance, const uint8_t *board, const sb_context *context) {
    return heuristic_of(context)->estimate(instance, board, context->data);
}

static void *prepare(sb_run *run, const sb_instance *instance, const sb_context *context) {
    return heuristic_of(context)->prepare(run, instance);
}

static void release(sb_run *run, const sb_context *context) {
    heuristic_of(context)->release(run, context->data);
}

heuristic_entry sb_adapt_heuristic(const sb_plugin_heuristic *heuristic) {
    return (heuristic_entry){.spec = {.name = heuristic->name,
                                      .summary = heuristic->summary,
                                      .domain = heuristic->domain,
                                      .estimate = heuristic->estimate != NULL ? estimate : NULL,
                                      .prepare = heuristic->prepare != NULL ? prepare : NULL,
                                      .release = heuristic->release != NULL ? release : NULL},
                             .abi_1 = heuristic};
}
