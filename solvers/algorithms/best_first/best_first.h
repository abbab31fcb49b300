// Best-first search from the start, in the order of a * g + b * h.
//
// A goal is never queued. The cheapest one so far ends the search once its priority is no more than
// `floor`, the highest that the best open state has had. With reopening, some open state always
// lies on a cheapest way, so `floor` is at most b times the least cost.
#ifndef SB_ALGORITHMS_BEST_FIRST_BEST_FIRST_H
#define SB_ALGORITHMS_BEST_FIRST_BEST_FIRST_H

#include "algorithms/best_first/frontier.h"

enum { TIE_BITS = 20, LAST_TIE = (1 << TIE_BITS) - 1 };

typedef struct search_order {
    uint64_t g_weight;
    uint64_t h_weight;
    int ties;
    bool reopen;
} search_order;

typedef struct best_first {
    frontier states;
    search_order order;
    uint64_t floor;
    uint32_t goal;
    uint64_t goal_priority; // NO_RANK until there is a goal.
} best_first;

SB_INLINE best_first best_first_open(sb_run *run, const puzzle *p, search_order order) {
    return (best_first){frontier_open(run, p), order, 0, STORE_ABSENT, NO_RANK};
}

SB_INLINE bool is_weighted(search_order order) {
    return order.g_weight != order.h_weight;
}

// NO_RANK if nothing is open.
SB_INLINE uint64_t least_priority(const best_first *s) {
    return s->states.open.count > 0 ? queue_least(&s->states.open) >> TIE_BITS : NO_RANK;
}

SB_INLINE uint64_t first_rank_after(uint64_t priority) {
    return (priority + 1) << TIE_BITS;
}

// In plain A*, f is raised to the floor, which keeps batches full under an inconsistent heuristic.
SB_INLINE uint64_t rank_of(search_order order, uint64_t floor, int g, int h) {
    uint64_t priority = order.g_weight * (uint64_t)g + order.h_weight * (uint64_t)h;
    int depth = min_int(g, LAST_TIE);
    int tie = order.ties == TIES_HIGH_G ? LAST_TIE - depth : order.ties == TIES_LOW_G ? depth : 0;
    return max_size(priority, is_weighted(order) ? 0 : floor) << TIE_BITS | (uint64_t)tie;
}

// Stores and queues a batch, up to a goal that ends the search. False if the run has failed.
SB_INLINE bool add_successors(best_first *s, const puzzle *p, const successors *in) {
    frontier *states = &s->states;
    const sb_run *run = states->store.run;
    const search_order order = s->order;
    const uint64_t floor = s->floor;
    const size_t count = in->count;
    if (!store_reserve(&states->store, noted_keys(p), count)) {
        return false;
    }
    uint64_t hashes[STORE_BATCH_KEYS];
    store_prefetch(&states->store, noted_keys(p), in->keys, count, hashes);
    for (size_t i = 0; i < count; i++) {
        const uint64_t *key = in->keys + i * puzzle_words(p);
        frontier_node node = in->nodes[i];
        frontier_place place;
        if (!frontier_improves(states, p, key, hashes[i], node, order.reopen, &place)) {
            continue;
        }
        int g = node_cost(node);
        if (SB_RARELY(puzzle_is_goal(p, key))) {
            if (order.g_weight * (uint64_t)g < s->goal_priority) {
                s->goal = frontier_record(states, p, key, hashes[i], node, place);
                s->goal_priority = order.g_weight * (uint64_t)g;
            }
            if (s->goal_priority <= floor) {
                return true;
            }
            continue;
        }
        int h = max_int(estimate(p, run, key), puzzle_least_cost(p));
        if (h != DEAD_END && g + h < SB_NO_WAY &&
            !queue_push(&states->open, rank_of(order, floor, g, h),
                        frontier_record(states, p, key, hashes[i], node, place))) {
            return false;
        }
    }
    return true;
}

SB_OUTLINE sb_status write_way_to(frontier_chain goal, const puzzle *p, sb_run *run) {
    int room = chain_room(goal, p);
    sb_move *moves = sb_solution(run, room);
    if (moves == NULL) {
        return SB_MEMOUT;
    }
    run->answer.length = chain_moves(goal, p, room, moves);
    return SB_SOLVED;
}

#endif
