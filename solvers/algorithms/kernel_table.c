// One kernel's entry in the dispatch table. Compiled once for each kernel.
#include "algorithms/dispatch.h"
#include "kernel/kernel.h"

#ifdef PUZZLE_WALK_HEADER
#include "kernel/walk.h"
#endif

#include <string.h>

typedef struct opened_puzzle {
    puzzle p;
    sb_run *run;
} opened_puzzle;

SB_INLINE const puzzle *puzzle_of(const sb_graph *graph) {
    return &((const opened_puzzle *)graph->puzzle)->p;
}

SB_INLINE sb_run *run_of(const sb_graph *graph) {
    return ((const opened_puzzle *)graph->puzzle)->run;
}

SB_INLINE int public_estimate(int h) {
    return h != DEAD_END ? h : SB_NO_WAY;
}

// A kernel may scribble on PUZZLE_MAX_MOVES entries, and a caller has room for max_successors.
static size_t graph_expand(const sb_graph *graph, const uint64_t *key, uint64_t *children,
                           sb_move *moves, int *costs) {
    const puzzle *p = puzzle_of(graph);
    size_t count = 0;
    if (puzzle_most_moves(p) == PUZZLE_MAX_MOVES) {
        count = expand_costed(p, key, children, moves, costs);
    } else {
        uint64_t all_children[SUCCESSOR_WORDS];
        sb_move all_moves[PUZZLE_MAX_MOVES];
        int all_costs[PUZZLE_MAX_MOVES];
        count = expand_costed(p, key, all_children, all_moves, all_costs);
        memcpy(children, all_children, count * puzzle_words(p) * sizeof *children);
        memcpy(moves, all_moves, count * sizeof *moves);
        memcpy(costs, all_costs, HAS_COSTS ? count * sizeof *costs : 0);
    }
    for (size_t i = 0; !HAS_COSTS && i < puzzle_most_moves(p); i++) {
        costs[i] = 1;
    }
    return count;
}

static bool graph_is_goal(const sb_graph *graph, const uint64_t *key) {
    return puzzle_is_goal(puzzle_of(graph), key);
}

static int graph_estimate(const sb_graph *graph, const uint64_t *key) {
    return public_estimate(estimate(puzzle_of(graph), run_of(graph), key));
}

static void graph_unpack(const sb_graph *graph, const uint64_t *key, uint8_t *board) {
    puzzle_unpack(puzzle_of(graph), key, board);
}

static size_t graph_expand_pruned(const sb_graph *graph, const uint64_t *key, uint64_t *children,
                                  int *costs) {
    search_step steps[PUZZLE_MAX_STEPS];
    return expand_pruned(puzzle_of(graph), run_of(graph), key, children, steps, costs);
}

#ifdef PUZZLE_IS_TWO_WAY
static size_t graph_predecessors(const sb_graph *graph, const uint64_t *key, uint64_t *parents,
                                 int *costs) {
    size_t count = predecessors_costed(puzzle_of(graph), key, parents, costs);
    for (size_t i = 0; i < count; i++) {
        costs[i] = cost_at(costs, i);
    }
    return count;
}

static int graph_estimate_to_start(const sb_graph *graph, const uint64_t *key) {
    return public_estimate(estimate_to_start(puzzle_of(graph), run_of(graph), key));
}
#endif

static sb_status with_graph(sb_run *run, graph_visitor *visit, void *context) {
    opened_puzzle opened;
    uint64_t start[PUZZLE_MAX_WORDS];
    opened.run = run;
    open_puzzle(&opened.p, run, start);
    sb_graph graph = {.instance = run->instance,
                      .key_words = puzzle_words(&opened.p),
                      .max_successors = puzzle_most_moves(&opened.p),
                      .least_cost = puzzle_least_cost(&opened.p),
                      .start = start,
                      .expand = graph_expand,
                      .is_goal = graph_is_goal,
                      .estimate = graph_estimate,
                      .unpack = graph_unpack,
                      .puzzle = &opened};
#ifdef PUZZLE_IS_TWO_WAY
    uint64_t goal[PUZZLE_MAX_WORDS];
    if (run->two_way) {
        puzzle_goal(&opened.p, goal);
        graph.goal = goal;
        graph.max_predecessors = PUZZLE_MAX_PREDECESSORS + 1; // One to scribble on.
        graph.predecessors = graph_predecessors;
        graph.estimate_to_start = graph_estimate_to_start;
    }
#endif
    return visit(run, &graph, context);
}

#ifdef PUZZLE_WALK_HEADER
static bool visit_walk(const sb_graph *graph, estimate_visitor *visit, void *context) {
    sb_run *run = run_of(graph);
    size_t capacity = 0;
    walk_node *stack = sb_grow(run, NULL, &capacity, 1, sizeof *stack);
    walker *w = stack != NULL ? sb_alloc_zeroed(run, sizeof *w) : NULL;
    bool going = w != NULL;
    if (going) {
        walk_open(w, puzzle_of(graph), run->heuristic);
        walk_root(w, run->heuristic, graph->start, stack);
    }
    for (size_t pending = 1; going && pending > 0;) {
        walk_node node = stack[--pending];
        uint64_t key[PUZZLE_MAX_WORDS];
        walk_key(w, &node, key);
        size_t count = visit(key, node.h, context) ? walk_child_count(w, &node) : 0;
        walk_node *grown = run_reserve(run, stack, &capacity, pending + count, sizeof *stack);
        going = grown != NULL;
        stack = going ? grown : stack;
        for (size_t i = 0; going && i < count; i++) {
            walk_child(w, run->heuristic, &node, i, &stack[pending++]);
        }
    }
    sb_free(run, w, sizeof *w);
    sb_free(run, stack, capacity * sizeof *stack);
    return going;
}
#endif

static bool accepts(const sb_instance *instance) {
    return puzzle_accepts(instance);
}

#define WHERE_ANY(search) search
#ifdef PUZZLE_HAS_COSTS
#define WHERE_UNIT_COST(search) NULL
#else
#define WHERE_UNIT_COST(search) search
#endif
#ifdef PUZZLE_IS_TWO_WAY
#define WHERE_TWO_WAY(search) search
#else
#define WHERE_TWO_WAY(search) NULL
#endif

const sb_kernel KERNEL_NAME(sb_kernel) = {
    .domain = PUZZLE_DOMAIN,
    .accepts = accepts,
#if defined(PUZZLE_BACKWARD_HEADER) || defined(PUZZLE_MAX_PREDECESSORS)
    .has_backward_side = true,
#endif
    .searches =
        {
#define ALGORITHM(id, need, ...) [ALGORITHM_##id] = WHERE_##need(KERNEL_NAME(sb_##id)),
#define PLAIN_ALGORITHM(...)
#include "algorithms/algorithms.def"
        },
    .with_graph = with_graph,
    .expand_pruned = graph_expand_pruned,
#ifdef PUZZLE_WALK_HEADER
    .visit_walk = visit_walk,
#endif
};
