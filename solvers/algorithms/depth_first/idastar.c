// Iterative-deepening A*: its iterations, on one thread or on a team.
//
// A team shares one descent through the top of the tree, which hands out the subtrees below in the
// order in which one thread would meet them.
//
// Where moves have costs, the next f may add only a few nodes. The bound is then stretched until an
// iteration about doubles, and a solution is kept only as an upper bound until nothing cheaper is
// left. An iteration that is stretched too far is given up, so an overshoot costs little.
#include "algorithms/depth_first/block_descent.h"
#include "containers/store.h"

#include <omp.h>
#include <string.h>

enum {
    EXPANSIONS_AT_ONCE = 4096,
    SUBTREES_PER_THREAD = 1024,
    LEAST_GROWTH = 2, // Of an iteration over the one before, where the bound may stretch.
    USUAL_MOST_GROWTH = 6,
    MOST_GROWTH = 32,
    MOST_WALKED_BOUND = 16000, // A walk's nodes keep depths and estimates in 16 bits.
};

typedef struct deepening {
    sb_run *run;
    const descent_method *method;
    descent top;
    omp_lock_t top_lock;
    size_t split_depth;
    size_t subtrees;

    // The run's lock guards the rest.
    sb_cost bound;
    sb_cost next_bound;
    sb_cost best;    // The cost of the solution in the run, or SB_NEVER.
    uint64_t budget; // The iteration is given up when the run has expanded so many.
    atomic_bool halted;
    bool failed;
} deepening;

static void halt(deepening *s, bool failed) {
    s->halted = true;
    s->failed |= failed;
}

// Deals with a descent that has stopped, and if it has paused allows it up to `wanted` expansions.
static void attend(deepening *s, descent *d, descent_stop stop, size_t wanted) {
    sb_run *run = s->run;
    run_lock(run);
    run->expanded -= d->allowed;
    d->allowed = 0;
    if (s->halted || stop == DESCENT_FAILED) {
        halt(s, !s->halted);
    } else if (stop == DESCENT_PAUSED) {
        d->allowed = run->expanded < s->budget ? run_claim(run, wanted) : 0;
        if (d->allowed == 0) {
            halt(s, run->expanded < s->budget);
        }
    } else if (stop == DESCENT_AT_GOAL && d->goal_cost < s->best) {
        s->best = d->goal_cost;
        s->bound = min_cost(s->bound, s->best - 1);
        bool written = s->method->write_solution(s->method->context, d);
        if (!written || s->best <= run->lower_bound) {
            halt(s, !written);
        }
    }
    d->bound = s->bound;
    run_unlock(run);
}

static void descend_fully(deepening *s, descent *d) {
    while (d->pending > 0 && !s->halted) {
        attend(s, d, s->method->advance(s->method->context, d), EXPANSIONS_AT_ONCE);
    }
}

static void add_up_descent(deepening *s, descent *d) {
    run_lock(s->run);
    s->run->expanded -= d->allowed;
    s->run->generated += d->generated;
    s->next_bound = min_cost(s->next_bound, d->next_bound);
    run_unlock(s->run);
}

static void free_descent(const deepening *s, descent *d) {
    sb_free(s->run, d->stack, d->stack_capacity * s->method->node_bytes);
    sb_free(s->run, d->path, d->path_capacity * s->method->mark_bytes);
    *d = (descent){.run = s->run};
}

// Makes a node the only one on the stack, below the marks of its ancestors.
static bool plant(deepening *s, descent *d, const void *node, const void *path, size_t depth) {
    const descent_method *method = s->method;
    if (!descent_reserve(d, 1, method->node_bytes, depth + 1, method->mark_bytes)) {
        attend(s, d, DESCENT_FAILED, 0);
        return false;
    }
    memcpy(d->stack, node, method->node_bytes);
    memcpy(d->path, path, depth * method->mark_bytes);
    d->pending = 1;
    return true;
}

static bool take_subtree(deepening *s, descent *d) {
    const descent_method *method = s->method;
    descent *top = &s->top;
    bool taken = false;
    omp_set_lock(&s->top_lock);
    while (!taken && top->pending > 0 && !s->halted) {
        const char *next = (char *)top->stack + (top->pending - 1) * method->node_bytes;
        size_t depth = method->depth_of(next);
        if (depth >= s->split_depth) {
            taken = plant(s, d, next, top->path, depth);
            attend(s, top, DESCENT_ENDED, 0);
            d->bound = top->bound;
            top->pending--;
            s->subtrees++;
        } else {
            // One expansion at a time, so that it never passes the split.
            attend(s, top, method->advance(method->context, top), 1);
        }
    }
    omp_unset_lock(&s->top_lock);
    return taken;
}

static void descend_subtrees(void *context) {
    deepening *s = context;
    descent d = {.run = s->run, .iteration = s->top.iteration, .next_bound = SB_NEVER};
    while (take_subtree(s, &d)) {
        descend_fully(s, &d);
    }
    add_up_descent(s, &d);
    free_descent(s, &d);
}

static void iterate(deepening *s) {
    sb_run *run = s->run;
    descent *top = &s->top;
    top->bound = s->bound;
    top->iteration = (uint32_t)++run->own.counters[0];
    top->allowed = top->generated = s->subtrees = 0;
    top->next_bound = s->next_bound = SB_NEVER;
    s->halted = false;
    if (!plant(s, top, s->method->root, "", 0)) {
        return;
    }
    if (run->threads == 1) {
        descend_fully(s, top);
    } else if (run->expanded < ALONE_BELOW) {
        descend_subtrees(s);
    } else {
        sb_run_team(run, descend_subtrees, s);
    }
    add_up_descent(s, top);
    if (s->subtrees < (size_t)run->threads * SUBTREES_PER_THREAD && s->subtrees > 0) {
        s->split_depth += 1 + s->split_depth / 4;
    }
}

// Returns early, to go on by another method, once the least bound is past `most`.
static void deepen(deepening *s, const descent_method *method, sb_cost most) {
    sb_run *run = s->run;
    bool may_stretch = sb_domain_has_costs(run->instance->domain);
    uint64_t last_size = 0;
    sb_cost stretch = 0;
    s->method = method;
    while (!s->failed && run->lower_bound < s->best && run->lower_bound <= most) {
        uint64_t before = run->expanded;
        s->bound = min_cost(min_cost(run->lower_bound + stretch, most), s->best - 1);
        s->budget = stretch > 0 ? before + MOST_GROWTH * last_size + EXPANSIONS_AT_ONCE * MAX_SHARDS
                                : UINT64_MAX;
        iterate(s);
        uint64_t size = run->expanded - before;
        if (s->halted || size > USUAL_MOST_GROWTH * last_size) {
            stretch /= 2;
        } else if (may_stretch && size < LEAST_GROWTH * last_size) {
            stretch =
                min_cost(2 * stretch + 1 + sb_cost_unit(run->instance->domain) / 32, SB_MOST_COST);
        }
        if (!s->halted) {
            run->lower_bound = min_cost(s->next_bound, s->best);
            last_size = size;
        }
    }
    free_descent(s, &s->top);
}

// The kernel's walk is the descent on blocks made faster, for one set of parameters.
static void deepen_by_walk(deepening *s, const sb_problem *problem, const double *parameters) {
    sb_run *run = s->run;
    const kernel_walk *walk = opened_of(problem)->kernel->walk;
    if (walk == NULL || !run->may_walk || run->heuristic < 0 || parameters[DEEPENING_TABLE] > 0) {
        return;
    }
    bool probes = run->heuristic == walk->probed_heuristic;
    if (parameters[DEEPENING_SKIP] == (probes ? SKIP_REPEATS : SKIP_UNDO) &&
        parameters[DEEPENING_BATCH] == (probes ? WALK_BATCH : 1)) {
        void *context = sb_alloc_zeroed(run, walk->context_bytes);
        s->failed = context == NULL;
        if (context != NULL) {
            descent_method method = walk->open(context, problem);
            deepen(s, &method, MOST_WALKED_BOUND);
            s->method = NULL;
        }
        sb_free(run, context, walk->context_bytes);
    }
}

static sb_status search(sb_run *run, const sb_problem *problem, const sb_context *context) {
    const double *parameters = context->parameters;
    const sb_guidance *guidance = run->instance->domain->guidance;
    // A tree has no end, so a puzzle that can tell must.
    if (parameters[DEEPENING_SKIP] != SKIP_CYCLES && guidance->is_unsolvable != NULL &&
        run->heuristic < 0 && guidance->is_unsolvable(run->instance)) {
        return SB_UNSOLVABLE;
    }
    deepening s = {.run = run, .top.run = run, .split_depth = 1, .best = SB_NEVER};
    block_search blocks;
    descent_method method = sb_block_search_open(&blocks, run, problem, parameters);
    run->lower_bound = max_cost(run->initial_h, blocks.least_h);
    omp_init_lock(&s.top_lock);
    deepen_by_walk(&s, problem, parameters);
    deepen(&s, &method, cost_limit_of(problem));
    omp_destroy_lock(&s.top_lock);
    if (!s.failed && run->lower_bound < s.best) {
        s.failed = !sb_run_overflow(run, cost_limit_of(problem));
    }
    sb_status status = s.failed ? run->failure : s.best != SB_NEVER ? SB_SOLVED : SB_UNSOLVABLE;
    sb_note_stored(run, sb_block_search_close(&blocks));
    if (parameters[DEEPENING_TABLE] == 0 && status != SB_UNSOLVABLE) {
        sb_cost depth = status == SB_SOLVED ? run->answer.length
                                            : run->lower_bound / max_cost(problem->least_cost, 1);
        sb_note_stored(run, (uint64_t)depth + 1);
    }
    return status;
}

static const sb_parameter parameters[] = {
    [DEEPENING_TABLE] = {"table", "room for the states that it remembers; a puzzle may set it to 0",
                         SB_BYTES, 0, 0x1p35, 0x1p24, NULL},
    [DEEPENING_SKIP] = {"skip", "the moves that it never tries; a puzzle may choose others",
                        SB_CHOICE, 0, 0, SKIP_CYCLES,
                        (const char *const[]){"cycles", "undo", "repeats", NULL}},
    [DEEPENING_BATCH] = {"batch",
                         "most states of one depth expanded together; a puzzle may raise it",
                         SB_INTEGER, 1, WALK_BATCH, 1, NULL},
    {0},
};
static const char *const counters[] = {"iterations", NULL};

const sb_solver_spec sb_idastar = {
    .name = "idastar",
    .summary = "iterative-deepening A*",
    .traits = STANDARD | SB_INFORMED | SB_COSTS | SB_PRUNED | DEEPENS,
    .parameters = parameters,
    .counters = counters,
    .search = search,
};

const sb_solver_spec sb_parallel_idastar = {
    .name = "parallel-idastar",
    .summary = "idastar on several threads",
    .traits = SB_INFORMED | SB_COSTS | SB_PRUNED | SB_PARALLEL | DEEPENS,
    .parameters = parameters,
    .counters = counters,
    .search = search,
};
