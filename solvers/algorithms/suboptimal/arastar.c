// ARA*: weighted A* with a falling weight, which announces each better solution and ends optimal.
//
// A round expands a state at most once; one that gets a cheaper way after that waits for the next
// round. The last round, at the weight 1, reopens at once, so any admissible heuristic will do.
#include <searchbench/search.h>

typedef struct state_note {
    sb_cost h : 62;
    unsigned is_expanded : 1; // In this round.
} state_note;

#include "algorithms/suboptimal/noted_search.h"

enum { WEIGHT, STEP, BATCH };

typedef struct repairing_search {
    noted_search search;
    sb_queue open;
    double w;
} repairing_search;

static bool enqueue(repairing_search *r, uint32_t number, sb_cost g, sb_cost h) {
    sb_cost extra = (sb_cost)fmin((r->w - 1) * (double)h, (double)SB_MOST_COST);
    return sb_queue_push(&r->open, (sb_rank){g + h + extra, -g}, number);
}

static bool add_block(repairing_search *r) {
    noted_search *s = &r->search;
    sb_cost best = s->best;
    bool going = reserve_notes(s);
    for (size_t i = 0; going && i < s->block.count; i++) {
        size_t known = s->states.store.count;
        uint32_t number = add_state(s, i);
        const sb_state *state = &s->block.states[i];
        if (s->states.store.count > known) {
            s->notes[known] =
                (state_note){state->is_goal ? 0 : state->estimate & (SB_NEVER - 1), false};
        }
        going = number == SB_ABSENT || s->notes[number].is_expanded ||
                enqueue(r, number, state->cost, state->estimate);
    }
    if (going && s->best < best &&
        (going = sb_frontier_solution(&s->states, s->goal) == SB_SOLVED)) {
        sb_note_least_cost(s->run, s->lower_bound);
        s->best = sb_announce_solution(s->run); // Less, if a state on its way has got cheaper.
    }
    return going;
}

// Queues the open states that might beat the best goal. The least of their f is a lower bound.
static bool begin_round(repairing_search *r, double step) {
    noted_search *s = &r->search;
    sb_queue_close(&r->open);
    r->open = sb_queue_open(s->run);
    r->w = r->w - step > 1.0001 ? r->w - step : 1;
    sb_cost least_f = SB_NEVER;
    bool going = true;
    for (uint32_t number = 0; going && number < s->states.store.count; number++) {
        state_note *note = &s->notes[number];
        sb_cost g = sb_frontier_cost(&s->states, number);
        note->is_expanded = false;
        if (sb_frontier_is_open(&s->states, number) && g + note->h < s->best) {
            least_f = min_cost(least_f, g + note->h);
            going = enqueue(r, number, g, note->h);
        }
    }
    raise_lower_bound(s, going ? least_f : 0);
    return going;
}

static bool expand_next(repairing_search *r, size_t largest_batch) {
    noted_search *s = &r->search;
    uint32_t numbers[LARGEST_BATCH];
    if (r->w == 1) {
        raise_lower_bound(s, r->open.least.priority);
        size_t wanted = sb_batch_size(s->run, s->states.problem, largest_batch);
        return sb_frontier_expand(&s->states, numbers,
                                  sb_queue_take(&r->open, r->open.least.priority, wanted, numbers),
                                  &s->block);
    }
    *numbers = sb_queue_pop(&r->open);
    bool is_due = !s->notes[*numbers].is_expanded;
    s->notes[*numbers].is_expanded = true;
    return sb_frontier_expand(&s->states, numbers, is_due, &s->block);
}

static sb_status search(sb_run *run, const sb_problem *problem, const sb_context *context) {
    const double *parameters = context->parameters;
    repairing_search r;
    noted_search *s = &r.search;
    r.open = sb_queue_open(run);
    r.w = parameters[WEIGHT];
    bool going = noted_open(s, run, problem) && add_block(&r);
    while (going && !is_within_bound(s, 1)) {
        going = r.open.least.priority >= s->best
                    ? begin_round(&r, parameters[STEP])
                    : expand_next(&r, (size_t)parameters[BATCH]) && add_block(&r);
    }
    sb_queue_close(&r.open);
    return noted_close(s, context, going);
}

const sb_solver_spec sb_arastar = {
    .name = "arastar",
    .summary = "ARA*: anytime weighted A*, which is optimal if it finishes",
    .traits = SB_INFORMED | SB_COSTS | SB_PRUNED,
    .parameters = (const sb_parameter[]){WEIGHT_PARAMETER("the first weight", 3),
                                         {"step", "by how much the weight falls after each round",
                                          SB_REAL, 0.001, 100, 0.25, NULL},
                                         {"batch", "most states expanded together at the weight 1",
                                          SB_INTEGER, 1, LARGEST_BATCH, LARGEST_BATCH, NULL},
                                         {0}},
    .counters = noted_counters,
    .search = search,
};
