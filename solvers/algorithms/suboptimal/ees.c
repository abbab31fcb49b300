// Explicit estimation search. It corrects h and d by the mean error that one step has shown so far,
// and heads for the nearest goal that it expects to be within the bound.
//
// The focal states are those whose corrected f is within w of the least. The others wait.
#include <searchbench/search.h>

typedef struct state_note {
    sb_cost h;
    double corrected_f;
    float d, corrected_d;
} state_note;

#include "algorithms/suboptimal/noted_search.h"

// As if so many steps had shown no error, so that the first few do not decide.
enum { IMAGINED_STEPS = 10 };

typedef struct estimation_search {
    noted_search search;
    sb_queue by_f, by_corrected_f; // All open states.
    sb_queue focal, waiting;
    double h_errors, d_errors, steps;
    double w;
    double scale; // From a corrected f to a priority.
    double focal_limit;
} estimation_search;

static sb_rank corrected_rank(const estimation_search *e, const state_note *note) {
    return (sb_rank){(sb_cost)fmin(note->corrected_f * e->scale, (double)SB_NEVER / 2), 0};
}

static sb_rank focal_rank(const estimation_search *e, const state_note *note) {
    (void)e;
    return (sb_rank){(sb_cost)(note->corrected_d * 16), note->h};
}

static bool place(estimation_search *e, uint32_t number) {
    const state_note *note = &e->search.notes[number];
    sb_rank by_f = corrected_rank(e, note);
    return (double)by_f.priority <= e->focal_limit
               ? sb_queue_push(&e->focal, focal_rank(e, note), number)
               : sb_queue_push(&e->waiting, by_f, number);
}

// A state that has had a cheaper way since was ranked again, by other errors. False if that leaves
// the queue empty.
SB_INLINE bool skip_stale(const estimation_search *e, sb_queue *queue,
                          sb_rank (*rank)(const estimation_search *, const state_note *)) {
    while (sb_frontier_skip_closed(&e->search.states, queue) &&
           rank(e, &e->search.notes[sb_queue_peek(queue)]).priority != queue->least.priority) {
        sb_queue_pop(queue);
    }
    return queue->count > 0;
}

// Learns from the best child what the parent's estimates had missed.
static bool add_block(estimation_search *e, uint32_t parent) {
    noted_search *s = &e->search;
    const sb_block *block = &s->block;
    sb_cost moves[SB_BLOCK_STATES];
    s->states.problem->count_moves(s->states.problem, block->keys, block->states, block->count,
                                   moves);
    const double d_factor = 1 / (1 - e->d_errors / e->steps);
    const double h_error = e->h_errors / e->steps;
    sb_cost least_f = SB_NEVER;
    double its_d = 0;
    bool going = reserve_notes(s);
    for (size_t i = 0; going && i < block->count; i++) {
        uint32_t number = add_state(s, i);
        if (number == SB_ABSENT) {
            continue;
        }
        sb_cost f = block->states[i].cost + block->states[i].estimate;
        double d = fmin((double)moves[i], 0x1p30);
        its_d = f < least_f ? d : its_d;
        least_f = min_cost(least_f, f);
        s->notes[number] =
            (state_note){block->states[i].estimate, (double)f + h_error * d * d_factor, (float)d,
                         (float)(d * d_factor)};
        going = sb_queue_push(&e->by_f, (sb_rank){f, moves[i]}, number) &&
                sb_queue_push(&e->by_corrected_f, corrected_rank(e, &s->notes[number]), number) &&
                place(e, number);
    }
    if (parent != SB_ABSENT && least_f != SB_NEVER) {
        e->steps++;
        e->h_errors += (double)max_cost(
            least_f - sb_frontier_cost(&s->states, parent) - s->notes[parent].h, 0);
        e->d_errors += fmin(fmax(its_d + 1 - s->notes[parent].d, 0), 1);
    }
    return going;
}

// Leaves the best focal state at the head of its queue. False if the run has failed.
static bool refresh_focal(estimation_search *e) {
    const sb_frontier *states = &e->search.states;
    e->focal_limit = e->w * (double)e->by_corrected_f.least.priority;
    bool going = true;
    while (going && e->waiting.count > 0 && (double)e->waiting.least.priority <= e->focal_limit) {
        uint32_t number = sb_queue_pop(&e->waiting);
        going = !sb_frontier_is_open(states, number) || place(e, number);
    }
    while (going && skip_stale(e, &e->focal, focal_rank) &&
           (double)corrected_rank(e, &e->search.notes[sb_queue_peek(&e->focal)]).priority >
               e->focal_limit) {
        going = place(e, sb_queue_pop(&e->focal));
    }
    return going;
}

static uint32_t choose(const estimation_search *e) {
    double limit = e->w * (double)e->search.lower_bound;
    const sb_queue *queues[] = {&e->focal, &e->by_corrected_f};
    for (size_t i = 0; i < SB_COUNT_OF(queues); i++) {
        if (queues[i]->count > 0 &&
            e->search.notes[sb_queue_peek(queues[i])].corrected_f <= limit) {
            return sb_queue_peek(queues[i]);
        }
    }
    return sb_queue_peek(&e->by_f);
}

static sb_status search(sb_run *run, const sb_problem *problem, const sb_context *context) {
    estimation_search e;
    noted_search *s = &e.search;
    e.by_f = e.by_corrected_f = e.focal = e.waiting = sb_queue_open(run);
    e.h_errors = e.d_errors = e.focal_limit = 0;
    e.steps = IMAGINED_STEPS;
    e.w = *context->parameters;
    e.scale = 16 / (double)max_cost(problem->least_cost, 1);
    bool going = noted_open(s, run, problem);
    for (uint32_t number = SB_ABSENT; going && (going = add_block(&e, number));) {
        sb_frontier_skip_closed(&s->states, &e.by_f);
        skip_stale(&e, &e.by_corrected_f, corrected_rank);
        raise_lower_bound(s, e.by_f.least.priority);
        if (is_within_bound(s, e.w) || !(going = refresh_focal(&e))) {
            break;
        }
        number = choose(&e);
        going = sb_frontier_expand(&s->states, &number, 1, &s->block);
    }
    sb_queue_close(&e.by_f);
    sb_queue_close(&e.by_corrected_f);
    sb_queue_close(&e.focal);
    sb_queue_close(&e.waiting);
    return noted_close(s, context, going);
}

const sb_solver_spec sb_ees = {
    .name = "ees",
    .summary = "explicit estimation search; at most w times the least cost",
    .traits = SB_INFORMED | SB_COSTS | SB_PRUNED,
    .parameters = (const sb_parameter[]){WEIGHT_PARAMETER("the bound", 2), {0}},
    .counters = noted_counters,
    .bound = weight_bound,
    .search = search,
};
