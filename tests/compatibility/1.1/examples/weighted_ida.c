// A solver plugin with a parameter, a bound and two counters: weighted IDA*. tutorial.md runs it.
#include <searchbench/plugin2.h>

#include <math.h>
#include <string.h>

enum { WEIGHT };
static const sb_parameter parameters[] = {
    [WEIGHT] = {"w", "the heuristic's weight", SB_REAL, .least = 1, .most = 10, .usual = 2}, {0}};

enum { ITERATIONS, CUTOFFS };
static const char *const counters[] = {[ITERATIONS] = "iterations", [CUTOFFS] = "cutoffs", NULL};

enum { DEEPEST = 1000, WIDEST = 256 };

// Runs go on several threads at once, so all state lives here and none in globals.
typedef struct search {
    sb_run *run;
    const sb_graph *graph;
    const sb_context *context;
    double limit;
    double next_limit;
    sb_move path[DEEPEST];
    uint64_t children[]; // Room for max_successors keys at each depth.
} search;

static sb_status write_path(const search *s, int length) {
    sb_move *moves = sb_solution(s->run, length);
    if (!moves) {
        return SB_MEMOUT;
    }
    memcpy(moves, s->path, (size_t)length);
    return SB_SOLVED;
}

// SB_UNSOLVABLE means that no solution is within the limit.
// NOLINTNEXTLINE(misc-no-recursion): DEEPEST bounds it
static sb_status visit(search *s, const uint64_t *key, const uint64_t *parent, int g, int depth) {
    const sb_graph *graph = s->graph;
    int h = graph->estimate(graph, key);
    double f = h == SB_NO_WAY ? INFINITY : g + s->context->parameters[WEIGHT] * h;
    if (f > s->limit) {
        s->context->counters[CUTOFFS]++;
        s->next_limit = f < s->next_limit ? f : s->next_limit;
        return SB_UNSOLVABLE;
    }
    if (graph->is_goal(graph, key)) {
        return write_path(s, depth);
    }
    if (depth == DEEPEST || !sb_may_expand(s->run)) {
        return depth == DEEPEST ? SB_MEMOUT : SB_TIMEOUT;
    }
    size_t words = graph->key_words;
    uint64_t *children = s->children + (size_t)depth * graph->max_successors * words;
    sb_move moves[WIDEST];
    int costs[WIDEST];
    size_t count = graph->expand(graph, key, children, moves, costs);
    sb_count_generated(s->run, count);
    sb_status status = SB_UNSOLVABLE;
    for (size_t i = 0; i < count && status == SB_UNSOLVABLE; i++) {
        const uint64_t *child = children + i * words;
        if (memcmp(child, parent, words * sizeof *child) != 0) {
            s->path[depth] = moves[i];
            status = visit(s, child, key, g + costs[i], depth + 1);
        }
    }
    return status;
}

static sb_status solve(sb_run *run, const sb_graph *graph, const sb_context *context) {
    size_t bytes =
        sizeof(search) + DEEPEST * graph->max_successors * graph->key_words * sizeof(uint64_t);
    search *s = sb_alloc(run, bytes);
    if (!s) {
        return SB_MEMOUT;
    }
    *s = (search){.run = run, .graph = graph, .context = context};
    sb_status status = SB_UNSOLVABLE;
    while (status == SB_UNSOLVABLE && s->next_limit < INFINITY) {
        context->counters[ITERATIONS]++;
        s->limit = s->next_limit;
        s->next_limit = INFINITY;
        status = visit(s, graph->start, graph->start, 0, 0);
    }
    sb_free(run, s, bytes);
    return status;
}

// No limit passes w times the least cost, and no solution costs more than its limit.
static double bound(const double *values) {
    return values[WEIGHT];
}

static const sb_solver_spec solver = {
    .name = "widastar",
    .summary = "weighted IDA*",
    .traits = SB_INFORMED | SB_COSTS,
    .parameters = parameters,
    .counters = counters,
    .bound = bound,
    .solve = solve,
};

const sb_plugin2 searchbench_plugin2 = {SB_PLUGIN2, .solvers = &solver, .solver_count = 1};
