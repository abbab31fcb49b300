// Dynamic potential search: expands the state with the greatest (w * fmin - g) / h.
//
// That is at least 1 only where f is at most w * fmin, so the other states wait. The order changes
// with fmin, and is then made anew.
#include <searchbench/search.h>

typedef sb_cost state_note; // Its estimate.

#include "algorithms/suboptimal/noted_search.h"

typedef struct potential_search {
    noted_search search;
    sb_queue by_f;    // All open states.
    sb_queue waiting; // By f too.
    sb_queue focal;
    sb_cost ordered_at; // The fmin of the order in `focal`.
    double budget;      // w times that.
} potential_search;

static sb_rank rank_by_f(const potential_search *p, uint32_t number) {
    return (sb_rank){sb_frontier_cost(&p->search.states, number) + p->search.notes[number], 0};
}

static bool place(potential_search *p, sb_queue *focal, uint32_t number) {
    sb_rank by_f = rank_by_f(p, number);
    sb_cost h = p->search.notes[number];
    if ((double)by_f.priority > p->budget) {
        return sb_queue_push(&p->waiting, by_f, number);
    }
    double potential = (p->budget - (double)(by_f.priority - h)) / (double)max_cost(h, 1);
    return sb_queue_push(focal, (sb_rank){-(sb_cost)(fmin(potential, 0x1p30) * 0x1p30), h}, number);
}

static bool reorder(potential_search *p, double w) {
    sb_queue old = p->focal;
    p->focal = sb_queue_open(p->search.run);
    p->ordered_at = p->search.lower_bound;
    p->budget = w * (double)p->ordered_at;
    bool going = true;
    while (going && sb_frontier_skip_closed(&p->search.states, &old)) {
        going = place(p, &p->focal, sb_queue_pop(&old));
    }
    while (going && p->waiting.count > 0 && (double)p->waiting.least.priority <= p->budget) {
        uint32_t number = sb_queue_pop(&p->waiting);
        going = !sb_frontier_is_open(&p->search.states, number) || place(p, &p->focal, number);
    }
    sb_queue_close(&old);
    return going;
}

static bool add_block(potential_search *p) {
    noted_search *s = &p->search;
    bool going = reserve_notes(s);
    for (size_t i = 0; going && i < s->block.count; i++) {
        uint32_t number = add_state(s, i);
        if (number != SB_ABSENT) {
            s->notes[number] = s->block.states[i].estimate;
            going = sb_queue_push(&p->by_f, rank_by_f(p, number), number) &&
                    place(p, &p->focal, number);
        }
    }
    return going;
}

// Where costs are fractions, fmin creeps. The order then follows it only by whole moves, or once
// nothing within the bound is left.
static sb_status search(sb_run *run, const sb_problem *problem, const sb_context *context) {
    const double w = *context->parameters;
    const sb_cost step =
        max_cost(min_cost(sb_cost_unit(problem->instance->domain), problem->least_cost), 1);
    potential_search p;
    noted_search *s = &p.search;
    p.by_f = p.waiting = p.focal = sb_queue_open(run);
    p.budget = -1;
    p.ordered_at = 0;
    bool going = noted_open(s, run, problem);
    while (going && (going = add_block(&p))) {
        sb_frontier_skip_closed(&s->states, &p.by_f);
        raise_lower_bound(s, p.by_f.least.priority);
        if (is_within_bound(s, w)) {
            break;
        }
        if (!sb_frontier_skip_closed(&s->states, &p.focal) ||
            s->lower_bound >= p.ordered_at + step) {
            going = reorder(&p, w);
        }
        going = going &&
                sb_frontier_expand(&s->states, &(uint32_t){sb_queue_pop(&p.focal)}, 1, &s->block);
    }
    sb_queue_close(&p.by_f);
    sb_queue_close(&p.waiting);
    sb_queue_close(&p.focal);
    return noted_close(s, context, going);
}

const sb_solver_spec sb_dps = {
    .name = "dps",
    .summary = "dynamic potential search; at most w times the least cost",
    .traits = SB_INFORMED | SB_COSTS | SB_PRUNED,
    .parameters = (const sb_parameter[]){WEIGHT_PARAMETER("the bound", 2), {0}},
    .counters = noted_counters,
    .bound = weight_bound,
    .search = search,
};
