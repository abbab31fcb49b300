// The iterations of IDA*, on one thread or on a team.
//
// A team shares one descent through the top of the tree, which hands out the subtrees below in the
// order in which one thread would meet them.
//
// Where moves have costs, the next f may add only a few nodes. The bound is then stretched until an
// iteration about doubles, and a solution is kept only as an upper bound until nothing cheaper is
// left. An iteration that is stretched too far is given up, so an overshoot costs little.
#ifndef SB_ALGORITHMS_DEPTH_FIRST_DEEPENING_H
#define SB_ALGORITHMS_DEPTH_FIRST_DEEPENING_H

#include "algorithms/depth_first/descent.h"
#include "algorithms/parameters.h"
#include "algorithms/sharding.h"
#include "kernel/kernel.h"

#include <stdatomic.h>
#include <string.h>

enum {
    EXPANSIONS_AT_ONCE = 4096,
    SUBTREES_PER_THREAD = 1024,
    LEAST_GROWTH = 2, // Of an iteration over the one before, where the bound may stretch.
    USUAL_MOST_GROWTH = 6,
    MOST_GROWTH = 32,
};

typedef struct deepening {
    sb_run *run;
    const descent_method *method;
    descent top;
    omp_lock_t top_lock;
    size_t split_depth;
    size_t subtrees;

    // The run's lock guards the rest.
    int bound;
    int next_bound;
    int best;        // The cost of the solution in the run, or SB_NO_WAY.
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
        s->bound = min_int(s->bound, s->best - 1);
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
    s->next_bound = min_int(s->next_bound, d->next_bound);
    run_unlock(s->run);
}

static void free_descent(const deepening *s, descent *d) {
    sb_free(s->run, d->stack, d->stack_capacity * s->method->node_bytes);
    sb_free(s->run, d->path, d->path_capacity * s->method->mark_bytes);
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
        size_t depth = method->depth_of(method->context, next);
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
    descent d = {.run = s->run, .iteration = s->top.iteration, .next_bound = SB_NO_WAY};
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
    top->iteration = (int)++run->own.counters[COUNTER_ITERATIONS];
    top->allowed = top->generated = s->subtrees = 0;
    top->next_bound = s->next_bound = SB_NO_WAY;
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

static void iterate_until_done(deepening *s) {
    sb_run *run = s->run;
    uint64_t last_size = 0;
    int stretch = 0;
    while (!s->failed && run->lower_bound < s->best) {
        uint64_t before = run->expanded;
        s->bound = min_int(run->lower_bound + stretch, s->best - 1);
        s->budget = stretch > 0 ? before + MOST_GROWTH * last_size + EXPANSIONS_AT_ONCE * MAX_SHARDS
                                : UINT64_MAX;
        iterate(s);
        uint64_t size = run->expanded - before;
        if (s->halted || size > USUAL_MOST_GROWTH * last_size) {
            stretch /= 2;
        } else if (HAS_COSTS && size < LEAST_GROWTH * last_size) {
            stretch = min_int(2 * stretch + 1, SB_NO_WAY);
        }
        if (!s->halted) {
            run->lower_bound = min_int(s->next_bound, s->best);
            last_size = size;
        }
    }
}

static sb_status deepen(sb_run *run, const descent_method *method, int first_bound) {
    deepening s = {
        .run = run, .method = method, .top.run = run, .split_depth = 1, .best = SB_NO_WAY};
    omp_init_lock(&s.top_lock);
    run->lower_bound = first_bound;
    iterate_until_done(&s);
    omp_destroy_lock(&s.top_lock);
    free_descent(&s, &s.top);
    return s.failed ? run->failure : s.best != SB_NO_WAY ? SB_SOLVED : SB_UNSOLVABLE;
}

#endif
