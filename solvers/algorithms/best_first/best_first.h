// Best-first search from the start, in the order of a * g + b * h.
//
// A goal is never queued. The cheapest one so far ends the search once its priority is no more than
// `floor`, the highest that the best open state has had. With reopening, some open state always
// lies on a cheapest way, so `floor` is at most b times the least cost.
#ifndef SB_ALGORITHMS_BEST_FIRST_BEST_FIRST_H
#define SB_ALGORITHMS_BEST_FIRST_BEST_FIRST_H

#include "algorithms/algorithm.h"

typedef struct search_order {
    sb_cost g_weight;
    sb_cost h_weight;
    sb_cost tie_weight; // Of g: -1, 0 or 1.
    // Optional, for another order. It gives the states that are no goals their priorities, which
    // are at most h_weight * (g + h).
    void (*prioritise)(const sb_problem *problem, sb_block *block, struct search_order order);
} search_order;

typedef struct best_first {
    sb_frontier states;
    sb_queue open;
    sb_cost floor;
    uint32_t goal;
    sb_cost goal_priority; // SB_NEVER until there is a goal.
} best_first;

SB_INLINE void best_first_open(best_first *s, sb_run *run, const sb_problem *problem) {
    s->states = sb_frontier_open(run, problem);
    s->open = sb_queue_open(run);
    s->floor = 0;
    s->goal = SB_ABSENT;
    s->goal_priority = SB_NEVER;
}

SB_INLINE void best_first_close(best_first *s) {
    sb_queue_close(&s->open);
    sb_frontier_close(&s->states);
}

// Stores and queues a block, up to a goal that ends the search. False if the run has failed.
SB_INLINE bool add_children(best_first *s, sb_block *block, search_order order) {
    // In plain A*, f is raised to the floor, which keeps batches full under an inconsistent
    // heuristic.
    const sb_cost least_priority = order.g_weight == order.h_weight ? s->floor : 0;
    const sb_cost least_h = s->states.problem->least_cost;
    const sb_cost most_h = s->states.cost_limit;
    if (order.prioritise != NULL) {
        order.prioritise(s->states.problem, block, order);
    }
    for (size_t i = 0, count = block->count; i < count; i++) {
        const sb_state *child = &block->states[i];
        sb_cost g_part = order.g_weight * child->cost;
        sb_cost h_part = order.h_weight * min_cost(max_cost(child->estimate, least_h), most_h);
        sb_cost priority =
            child->estimate != SB_NEVER ? max_cost(g_part + h_part, least_priority) : SB_NEVER;
        priority =
            order.prioritise != NULL && priority != SB_NEVER ? block->ranks[i].priority : priority;
        block->ranks[i] = (sb_rank){priority, order.tie_weight * child->cost};
        if (SB_RARELY(child->is_goal)) {
            block->ranks[i].priority = SB_NEVER;
            if (g_part < s->goal_priority) {
                s->goal = sb_frontier_add(&s->states, block, i);
                s->goal_priority = g_part;
            }
            block->count = count = s->goal_priority <= s->floor ? i : count;
        }
    }
    return sb_frontier_push(&s->states, block, &s->open);
}

#endif
