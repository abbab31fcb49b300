// A solver plugin: A* on the blocks and containers of the built-in solvers. It has the counts of
// `astar`, and its speed, so a change to it is measured and nothing else.
//
//     cc -O2 -shared -fPIC $(pkg-config --cflags searchbench) block_astar.c -o block_astar.so
//     searchbench run --out mine --plugin ./block_astar.so --solvers block-astar,astar deals.gap
#include <searchbench/containers.h>

enum { BATCH };
enum { REOPENED };
enum { LARGEST_BATCH = 64 };

// Runs go on several threads at once, so all state lives here and none in globals.
typedef struct search_state {
    sb_frontier states;
    sb_queue open;
    sb_cost floor; // The highest f that has been the least in the queue. No solution is cheaper.
    sb_cost best;  // The cost of the cheapest goal so far.
    uint32_t goal;
} search_state;

static sb_cost larger(sb_cost a, sb_cost b) {
    return a > b ? a : b;
}

// The block holds only states that are new or cheaper than before. False at a limit.
static bool add_children(search_state *s, sb_block *block) {
    sb_cost least_h = s->states.problem->least_cost;
    for (size_t i = 0; i < block->count; i++) {
        const sb_state *child = &block->states[i];
        sb_cost f = child->cost + larger(child->estimate, least_h);
        // From SB_NEVER up, a state is dropped. That is where the f of a dead end lies.
        block->ranks[i].priority = child->is_goal ? SB_NEVER : larger(f, s->floor);
        block->ranks[i].tie = -child->cost;
        if (child->is_goal && child->cost < s->best) {
            s->best = child->cost;
            s->goal = sb_frontier_add(&s->states, block, i);
            block->count = s->best <= s->floor ? i : block->count; // Nothing can beat it.
        }
    }
    return sb_frontier_push(&s->states, block, &s->open);
}

static sb_status explore(search_state *s, sb_run *run, size_t largest_batch) {
    sb_block block;
    bool going = sb_frontier_start(&s->states, &block);
    while (going && add_children(s, &block)) {
        sb_cost f = s->open.least.priority; // SB_NEVER once the queue is empty.
        if (s->best <= larger(f, s->floor)) {
            return s->best != SB_NEVER ? sb_frontier_solution(&s->states, s->goal) : SB_UNSOLVABLE;
        }
        s->floor = larger(f, s->floor);
        uint32_t numbers[LARGEST_BATCH];
        size_t wanted = sb_batch_size(run, s->states.problem, largest_batch);
        size_t count = sb_queue_take(&s->open, f, wanted, numbers);
        going = sb_frontier_expand(&s->states, numbers, count, &block); // It also counts them.
    }
    sb_note_least_cost(run, s->floor);
    return sb_failure(run);
}

static sb_status search(sb_run *run, const sb_problem *problem, const sb_context *context) {
    search_state s = {sb_frontier_open(run, problem), sb_queue_open(run), 0, SB_NEVER, SB_ABSENT};
    sb_status status = explore(&s, run, (size_t)context->parameters[BATCH]);
    sb_note_stored(run, s.states.store.count);
    context->counters[REOPENED] = s.states.reopened;
    sb_queue_close(&s.open);
    sb_frontier_close(&s.states);
    return status;
}

static const sb_parameter parameters[] = {
    [BATCH] = {"batch", "most states of equal f expanded together", SB_INTEGER, .least = 1,
               .most = LARGEST_BATCH, .usual = LARGEST_BATCH},
    {0},
};

static const char *const counters[] = {[REOPENED] = "reopened", NULL};

static const sb_solver_spec solver = {
    .name = "block-astar",
    .summary = "A* on the public blocks and containers",
    .traits = SB_INFORMED | SB_COSTS | SB_PRUNED,
    .parameters = parameters,
    .counters = counters,
    .search = search,
};

const sb_plugin2 searchbench_plugin2 = {SB_PLUGIN2, .solvers = &solver, .solver_count = 1};
