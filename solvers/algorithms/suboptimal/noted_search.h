// What DPS, EES and ARA* share: a frontier whose states have notes beside them, and the cheapest
// goal so far. A goal is never open.
#ifndef SB_ALGORITHMS_SUBOPTIMAL_NOTED_SEARCH_H
#define SB_ALGORITHMS_SUBOPTIMAL_NOTED_SEARCH_H

#include "algorithms/algorithm.h"

// The including file has defined `state_note`.
typedef struct noted_search {
    sb_run *run;
    sb_frontier states;
    state_note *notes;
    size_t note_capacity;
    uint32_t goal;
    sb_cost best;        // The goal's cost, or SB_NEVER.
    sb_cost lower_bound; // On the least cost.
    sb_block block;
} noted_search;

static const char *const noted_counters[] = {"reopened", NULL};

// Leaves the start in the block. False if the run has failed.
SB_INLINE bool noted_open(noted_search *s, sb_run *run, const sb_problem *problem) {
    s->run = run;
    s->states = sb_frontier_open(run, problem);
    s->notes = NULL;
    s->note_capacity = 0;
    s->goal = SB_ABSENT;
    s->best = SB_NEVER;
    s->lower_bound = 0;
    return sb_frontier_start(&s->states, &s->block);
}

// Call it once for each block, and then the next for each of its states.
SB_INLINE bool reserve_notes(noted_search *s) {
    state_note *notes = sb_reserve(s->run, s->notes, &s->note_capacity,
                                   s->states.store.count + s->block.count, sizeof *notes);
    s->notes = notes != NULL ? notes : s->notes;
    return notes != NULL;
}

// The state's number if it is now open. One that cannot beat the best goal is left out.
SB_INLINE uint32_t add_state(noted_search *s, size_t index) {
    const sb_state *state = &s->block.states[index];
    uint32_t number = state->cost + (state->is_goal ? 0 : state->estimate) < s->best
                          ? sb_frontier_add(&s->states, &s->block, index)
                          : SB_ABSENT;
    if (state->is_goal && number != SB_ABSENT) {
        s->goal = number;
        s->best = state->cost;
    }
    return state->is_goal ? SB_ABSENT : number;
}

SB_INLINE void raise_lower_bound(noted_search *s, sb_cost least_f) {
    s->lower_bound = max_cost(s->lower_bound, min_cost(least_f, s->best));
}

// Whether the best goal costs at most w times the least; or there is none, and nothing is open.
SB_INLINE bool is_within_bound(const noted_search *s, double w) {
    return s->best <= s->lower_bound ||
           (s->best != SB_NEVER && (long double)s->best <= (long double)w * s->lower_bound);
}

SB_INLINE sb_status noted_close(noted_search *s, const sb_context *context, bool has_ended) {
    sb_status status = !has_ended             ? sb_failure(s->run)
                       : s->goal != SB_ABSENT ? sb_frontier_solution(&s->states, s->goal)
                                              : SB_UNSOLVABLE;
    sb_note_least_cost(s->run, s->lower_bound);
    sb_note_stored(s->run, s->states.store.count);
    context->counters[0] = s->states.reopened;
    sb_free(s->run, s->notes, s->note_capacity * sizeof *s->notes);
    sb_frontier_close(&s->states);
    return status;
}

#endif
