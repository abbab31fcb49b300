// A*, weighted A* and greedy search, which differ only in their order.
#include "algorithms/best_first/best_first.h"

#include <math.h>

enum { BATCH, TIES, REOPEN, WEIGHT };
enum { HIGH_G, LOW_G, NEWEST };

SB_INLINE sb_status expand_until_done(best_first *s, sb_run *run, search_order order,
                                      size_t largest_batch, bool mixes_priorities) {
    sb_block block;
    bool going = sb_frontier_start(&s->states, &block);
    while (going && add_children(s, &block, order)) {
        sb_cost priority = s->open.least.priority;
        if (s->goal_priority <= max_cost(s->floor, priority)) {
            return s->goal != SB_ABSENT ? sb_frontier_solution(&s->states, s->goal) : SB_UNSOLVABLE;
        }
        s->floor = max_cost(s->floor, priority);
        uint32_t numbers[LARGEST_BATCH];
        size_t wanted =
            largest_batch > 1 ? sb_batch_size(run, s->states.problem, largest_batch) : 1;
        size_t count =
            sb_queue_take(&s->open, mixes_priorities ? SB_NEVER : priority, wanted, numbers);
        going = sb_frontier_expand(&s->states, numbers, count, &block);
    }
    return sb_failure(run);
}

SB_INLINE sb_status search(sb_run *run, const sb_problem *problem, const sb_context *context,
                           sb_cost g_weight, sb_cost h_weight) {
    static const sb_cost tie_weights[] = {[HIGH_G] = -1, [LOW_G] = 1, [NEWEST] = 0};
    const double *parameters = context->parameters;
    best_first s;
    best_first_open(&s, run, problem);
    search_order order = {g_weight, h_weight, tie_weights[(int)parameters[TIES]]};
    s.states.reopens = parameters[REOPEN] != 0;
    if (g_weight + h_weight > SB_NEVER / SB_MOST_COST - 1) {
        s.states.cost_limit = min_cost(s.states.cost_limit, (SB_NEVER - 1) / (g_weight + h_weight));
    }
    // A state that is expanded out of its turn may need to be reopened to keep the bound.
    bool mixes_priorities = g_weight != h_weight && (s.states.reopens || g_weight == 0);
    sb_status status =
        expand_until_done(&s, run, order, (size_t)parameters[BATCH], mixes_priorities);
    if (g_weight > 0 && status != SB_SOLVED) {
        sb_note_least_cost(run, (s.floor + h_weight - 1) / h_weight);
    }
    sb_note_stored(run, s.states.store.count);
    context->counters[0] = s.states.reopened;
    best_first_close(&s);
    return status;
}

static sb_status search_plainly(sb_run *run, const sb_problem *problem, const sb_context *context) {
    return search(run, problem, context, 1, 1);
}

// Whole numbers make equal priorities tie exactly. Rounding down keeps the bound.
static sb_status search_weighted(sb_run *run, const sb_problem *problem,
                                 const sb_context *context) {
    sb_cost scale = 1000;
    sb_cost weight = (sb_cost)(context->parameters[WEIGHT] * 1000 + 1e-9);
    for (; scale > 1 && weight % 10 == 0; scale /= 10) {
        weight /= 10;
    }
    return search(run, problem, context, scale, weight);
}

static sb_status search_greedily(sb_run *run, const sb_problem *problem,
                                 const sb_context *context) {
    return search(run, problem, context, 0, 1);
}

static double weight_bound(const double *parameters) {
    return parameters[WEIGHT];
}

static double no_bound(const double *parameters) {
    (void)parameters;
    return INFINITY;
}

static const char *const tie_names[] = {"high-g", "low-g", "newest", NULL};
static const char *const counters[] = {"reopened", NULL};

// clang-format off
#define PARAMETERS(batch, ties, reopen) BATCH_PARAMETER(batch), \
    {"ties", "which of two states of equal priority goes first", SB_CHOICE, 0, 0, ties, tie_names}, \
    {"reopen", "whether a state is expanded again when a cheaper way to it turns up", \
     SB_CHOICE, 0, 0, reopen, NO_OR_YES}
// clang-format on

const sb_solver_spec sb_astar = {
    .name = "astar",
    .summary = "A*; bare, with the best heuristic and pruning",
    .traits = STANDARD | SB_INFORMED | SB_COSTS | SB_PRUNED | REOPENS | IN_BATCHES,
    .parameters = (const sb_parameter[]){PARAMETERS(LARGEST_BATCH, HIGH_G, true), {0}},
    .counters = counters,
    .search = search_plainly,
};

const sb_solver_spec sb_wastar = {
    .name = "wastar",
    .summary = "weighted A*; at most w times the least cost",
    .traits = SB_INFORMED | SB_COSTS | SB_PRUNED | REOPENS,
    .parameters = (const sb_parameter[]){PARAMETERS(1, HIGH_G, true),
                                         {"w", "the heuristic's weight, to three decimals", SB_REAL,
                                          1, 100, 2, NULL},
                                         {0}},
    .counters = counters,
    .bound = weight_bound,
    .search = search_weighted,
};

const sb_solver_spec sb_greedy = {
    .name = "greedy",
    .summary = "greedy best-first search; no bound on the cost",
    .traits = SB_INFORMED | SB_COSTS | SB_PRUNED,
    .parameters = (const sb_parameter[]){PARAMETERS(1, LOW_G, false), {0}},
    .counters = counters,
    .bound = no_bound,
    .search = search_greedily,
};
