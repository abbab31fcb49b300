// The interfaces of releases 1.0.0 and 1.1, which go a state at a time, over an sb_problem.
#include "engine/engine.h"

typedef struct adapter {
    const sb_problem *problem;
    bool has_clamped; // An estimate was too large for the interface.
} adapter;

static const sb_problem *problem_of(const void *puzzle) {
    return ((const adapter *)puzzle)->problem;
}

static size_t list_narrowly(const sb_problem *problem, const uint64_t *key, uint64_t *children,
                            sb_move *moves, int *costs) {
    sb_cost wide[MOST_SUCCESSORS];
    size_t count = problem->list_moves(problem, key, children, moves, wide);
    for (size_t i = 0; i < count; i++) {
        costs[i] = (int)wide[i];
    }
    return count;
}

static int estimate_narrowly(adapter *a, const sb_problem *problem, const uint64_t *key) {
    sb_state state = {0};
    problem->estimate(problem, key, &state, 1, SB_NEVER);
    if (state.estimate == SB_NEVER) {
        return SB_NO_WAY;
    }
    if (state.estimate >= SB_NO_WAY - 1) {
        __atomic_store_n(&a->has_clamped, true, __ATOMIC_RELAXED);
    }
    return (int)min_cost(state.estimate, SB_NO_WAY - 1);
}

static size_t graph_expand(const sb_graph *graph, const uint64_t *key, uint64_t *children,
                           sb_move *moves, int *costs) {
    return list_narrowly(problem_of(graph->puzzle), key, children, moves, costs);
}

static bool graph_is_goal(const sb_graph *graph, const uint64_t *key) {
    return problem_of(graph->puzzle)->find_goal(problem_of(graph->puzzle), key, 1) == 0;
}

static int graph_estimate(const sb_graph *graph, const uint64_t *key) {
    return estimate_narrowly(graph->puzzle, problem_of(graph->puzzle), key);
}

static void graph_unpack(const sb_graph *graph, const uint64_t *key, uint8_t *board) {
    problem_of(graph->puzzle)->unpack(problem_of(graph->puzzle), key, board);
}

static size_t graph_predecessors(const sb_graph *graph, const uint64_t *key, uint64_t *parents,
                                 int *costs) {
    sb_move moves[MOST_SUCCESSORS];
    return list_narrowly(problem_of(graph->puzzle)->backward, key, parents, moves, costs);
}

static int graph_estimate_to_start(const sb_graph *graph, const uint64_t *key) {
    return estimate_narrowly(graph->puzzle, problem_of(graph->puzzle)->backward, key);
}

sb_status sb_solve_by_graph(sb_run *run, const sb_problem *problem) {
    adapter a = {problem, false};
    sb_graph graph = {.instance = problem->instance,
                      .key_words = problem->key_words,
                      .max_successors = problem->most_moves,
                      .least_cost = (int)problem->least_cost,
                      .start = problem->start,
                      .expand = graph_expand,
                      .is_goal = graph_is_goal,
                      .estimate = graph_estimate,
                      .unpack = graph_unpack,
                      .puzzle = &a};
    if (run->two_way) {
        graph.goal = problem->backward->start;
        graph.max_predecessors = max_size(problem->backward->most_moves, 1);
        graph.predecessors = graph_predecessors;
        graph.estimate_to_start = graph_estimate_to_start;
    }
    if ((run->solver->traits & SB_INFORMED) != 0) {
        int h = graph_estimate(&graph, graph.start);
        run->initial_h = h != SB_NO_WAY ? h : SB_UNKNOWN;
    }
    sb_status status = run->solver->solve(run, &graph, &run->own);
    // Such a solver was promised that every cost lies below SB_NO_WAY, so it has proved nothing.
    if (status == SB_UNSOLVABLE && a.has_clamped) {
        sb_run_overflow(run, SB_NO_WAY - 1);
        return run->failure;
    }
    return status;
}

static size_t space_expand(const sb_space *space, const uint64_t *key, uint64_t *children,
                           sb_move *moves) {
    sb_cost costs[SB_MAX_SUCCESSORS];
    const sb_problem *problem = problem_of(space->puzzle);
    return problem->list_moves(problem, key, children, moves, costs);
}

static bool space_is_goal(const sb_space *space, const uint64_t *key) {
    return problem_of(space->puzzle)->find_goal(problem_of(space->puzzle), key, 1) == 0;
}

static int space_estimate(const sb_space *space, const uint64_t *key) {
    return min_int(estimate_narrowly(space->puzzle, problem_of(space->puzzle), key), SB_DEAD_END);
}

static void space_unpack(const sb_space *space, const uint64_t *key, uint8_t *board) {
    problem_of(space->puzzle)->unpack(problem_of(space->puzzle), key, board);
}

static sb_status solve(sb_run *run, const sb_graph *graph, const sb_context *context) {
    (void)context;
    sb_space space = {graph->instance, graph->key_words, graph->start, space_expand,
                      space_is_goal,   space_estimate,   space_unpack, graph->puzzle};
    return ((const solver_entry *)run->solver)->abi_1->solve(run, &space);
}

solver_entry sb_adapt_solver(const sb_plugin_solver *solver) {
    return (solver_entry){.spec = {.name = solver->name,
                                   .summary = solver->summary,
                                   .domain = solver->domain,
                                   .traits = solver->uses_heuristic ? SB_INFORMED : 0U,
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
