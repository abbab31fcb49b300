// A*, weighted A* and greedy search, which differ only in their order.
#include "algorithms/best_first/best_first.h"
#include "kernel/dispatch.h"

#include <math.h>

enum { BATCH, TIES, REOPEN, WEIGHT, PRIORITY, GREEDY_BY = WEIGHT };
enum { LINEAR, XDP, XUP };
enum { HIGH_G, LOW_G, NEWEST };

SB_INLINE sb_status expand_until_done(best_first *s, sb_run *run, search_order order,
                                      size_t largest_batch, sb_cost window) {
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
        size_t count = sb_queue_take(&s->open, priority + window, wanted, numbers);
        going = sb_frontier_expand(&s->states, numbers, count, &block);
    }
    return sb_failure(run);
}

SB_INLINE sb_status search(sb_run *run, const sb_problem *problem, const sb_context *context,
                           search_order order) {
    static const sb_cost tie_weights[] = {[HIGH_G] = -1, [LOW_G] = 1, [NEWEST] = 0};
    const double *parameters = context->parameters;
    best_first s;
    best_first_open(&s, run, problem);
    const sb_cost g_weight = order.g_weight;
    const sb_cost h_weight = order.h_weight;
    order.tie_weight = tie_weights[(int)parameters[TIES]];
    s.states.reopens = parameters[REOPEN] != 0;
    if (g_weight + h_weight > SB_NEVER / SB_MOST_COST - 1) {
        s.states.cost_limit = min_cost(s.states.cost_limit, (SB_NEVER - 1) / (g_weight + h_weight));
    }
    // A state that is expanded out of its turn may need to be reopened to keep the bound.
    bool mixes_priorities = g_weight != h_weight && (s.states.reopens || g_weight == 0);
    // Where costs are fractions few priorities are equal, so a batch takes those that nearly are.
    sb_cost window = s.states.reopens && sb_cost_unit(problem->instance->domain) > 1
                         ? problem->least_cost / 16
                         : 0;
    sb_status status = expand_until_done(&s, run, order, (size_t)parameters[BATCH],
                                         mixes_priorities ? SB_NEVER : window);
    if (g_weight > 0 && status != SB_SOLVED) {
        sb_note_least_cost(run, (s.floor + h_weight - 1) / h_weight);
    }
    sb_note_stored(run, s.states.store.count);
    context->counters[0] = s.states.reopened;
    best_first_close(&s);
    return status;
}

static sb_status search_plainly(sb_run *run, const sb_problem *problem, const sb_context *context) {
    const sb_kernel *kernel = opened_of(problem)->kernel;
    if (kernel->astar != NULL && run->may_walk && run->heuristic >= 0 &&
        context->parameters[TIES] == HIGH_G) {
        return kernel->astar(run, problem);
    }
    return search(run, problem, context, (search_order){.g_weight = 1, .h_weight = 1});
}

// XDP allows most of its error near the goal, and XUP near the start. Both are scaled so that a
// goal has g_weight * g.
SB_INLINE void prioritise_convexly(sb_block *block, search_order order, int priority) {
    const double scale = (double)order.g_weight / 2;
    const double w = (double)order.h_weight / (double)order.g_weight;
    for (size_t i = 0; i < block->count; i++) {
        double g = (double)block->states[i].cost;
        double h = (double)block->states[i].estimate;
        double sum = priority == XDP ? g + (2 * w - 1) * h + sqrt((g - h) * (g - h) + 4 * w * g * h)
                                     : g + h + sqrt((g + h) * (g + h) + 4 * w * (w - 1) * h * h);
        block->ranks[i].priority =
            scale * sum < (double)SB_NEVER / 2 ? (sb_cost)(scale * sum) : SB_NEVER / 2;
    }
}

static void by_xdp(const sb_problem *problem, sb_block *block, search_order order) {
    (void)problem;
    prioritise_convexly(block, order, XDP);
}

static void by_xup(const sb_problem *problem, sb_block *block, search_order order) {
    (void)problem;
    prioritise_convexly(block, order, XUP);
}

static void by_distance(const sb_problem *problem, sb_block *block, search_order order) {
    (void)order;
    sb_cost moves[SB_BLOCK_STATES];
    problem->count_moves(problem, block->keys, block->states, block->count, moves);
    for (size_t i = 0; i < block->count; i++) {
        block->ranks[i].priority = max_cost(moves[i], 1);
    }
}

// Whole numbers make equal priorities tie exactly. Rounding down keeps the bound.
static sb_status search_weighted(sb_run *run, const sb_problem *problem,
                                 const sb_context *context) {
    sb_cost scale = 1000;
    sb_cost weight = (sb_cost)(context->parameters[WEIGHT] * 1000 + 1e-9);
    int priority = (int)context->parameters[PRIORITY];
    bool needs_digits = priority != LINEAR && problem->least_cost < scale;
    for (; !needs_digits && scale > 1 && weight % 10 == 0; scale /= 10) {
        weight /= 10;
    }
    if (priority != LINEAR) {
        return search(run, problem, context,
                      (search_order){scale, weight, 0, priority == XDP ? by_xdp : by_xup});
    }
    return search(run, problem, context, (search_order){.g_weight = scale, .h_weight = weight});
}

static sb_status search_greedily(sb_run *run, const sb_problem *problem,
                                 const sb_context *context) {
    return search(
        run, problem, context,
        (search_order){0, 1, 0, context->parameters[GREEDY_BY] != 0 ? by_distance : NULL});
}

static double bound_by_weight(const double *parameters) {
    return parameters[WEIGHT];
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
    .parameters =
        (const sb_parameter[]){
            PARAMETERS(1, HIGH_G, true),
            {"w", "the heuristic's weight, to three decimals", SB_REAL, 1, 100, 2, NULL},
            {"priority", "g + w h, or a convex one that needs no reopening", SB_CHOICE, 0, 0,
             LINEAR, (const char *const[]){"linear", "xdp", "xup", NULL}},
            {0}},
    .counters = counters,
    .bound = bound_by_weight,
    .search = search_weighted,
};

const sb_solver_spec sb_greedy = {
    .name = "greedy",
    .summary = "greedy best-first search; no bound on the cost",
    .traits = SB_INFORMED | SB_COSTS | SB_PRUNED,
    .parameters =
        (const sb_parameter[]){PARAMETERS(1, LOW_G, false),
                               {"by", "the estimate of cost, or the distance to go in moves",
                                SB_CHOICE, 0, 0, 0, (const char *const[]){"h", "d", NULL}},
                               {0}},
    .counters = counters,
    .bound = no_bound,
    .search = search_greedily,
};
