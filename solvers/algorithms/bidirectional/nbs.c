// NBS: expands both states of a pair with the least max(f, f', g + g' + e), which is a lower bound.
//
// A state waits in its side's open list, by f, until the bound has reached it. It is then ready, in
// a second list by g.
enum { WEIGHS_ERRORS = 0 };
#include "algorithms/bidirectional/two_sided.h"

typedef struct pairing {
    two_sided *s;
    sb_queue ready[2];
    sb_cost least_move;
    sb_cost bound;
} pairing;

SB_INLINE sb_rank rank_state(const two_sided *s, size_t index) {
    const sb_state *state = &s->block.states[index];
    return (sb_rank){state->cost + state->estimate, -state->cost};
}

SB_INLINE sb_cost least_waiting(const pairing *n, size_t side) {
    return n->s->open[side].least.priority;
}

SB_INLINE sb_cost least_pair(const pairing *n) {
    return n->ready[FORWARD_SIDE].least.priority + n->ready[BACKWARD_SIDE].least.priority +
           n->least_move;
}

static bool make_ready(pairing *n, size_t side) {
    sb_queue *waiting = &n->s->open[side];
    sb_rank by_g = {-waiting->least.tie, 0};
    return sb_queue_push(&n->ready[side], by_g, sb_queue_pop(waiting));
}

// States whose f equals the bound are let in only as needed, since the search may end without them.
static bool ready_a_pair(pairing *n) {
    for (size_t side = 0; side < 2; side++) {
        while (least_waiting(n, side) < n->bound) {
            if (!make_ready(n, side)) {
                return false;
            }
        }
    }
    for (bool more = true; more && least_pair(n) > n->bound;) {
        more = false;
        for (size_t side = 0; side < 2; side++) {
            bool due = least_waiting(n, side) <= n->bound;
            if (due && !make_ready(n, side)) {
                return false;
            }
            more |= due;
        }
    }
    return true;
}

static bool expand_pairs(pairing *n) {
    uint32_t numbers[2][LARGEST_BATCH];
    size_t wanted = batch_size(n->s);
    size_t count = 0;
    for (; count < wanted && least_pair(n) <= n->bound; count++) {
        for (size_t side = 0; side < 2; side++) {
            numbers[side][count] = sb_queue_pop(&n->ready[side]);
            __builtin_prefetch(sb_store_own(&n->s->sides[side].store, numbers[side][count]));
        }
        if (!ready_a_pair(n)) {
            return false;
        }
    }
    return expand_states(n->s, FORWARD_SIDE, numbers[FORWARD_SIDE], count) &&
           expand_states(n->s, BACKWARD_SIDE, numbers[BACKWARD_SIDE], count);
}

static bool has_run_dry(const pairing *n, size_t side) {
    return n->ready[side].count + n->s->open[side].count == 0;
}

static bool expand_sides(two_sided *s) {
    pairing n = {s,
                 {sb_queue_open(s->run), sb_queue_open(s->run)},
                 s->sides[FORWARD_SIDE].problem->least_cost,
                 0};
    bool going = true;
    while (going && !has_run_dry(&n, FORWARD_SIDE) && !has_run_dry(&n, BACKWARD_SIDE) &&
           !is_settled(s, n.bound)) {
        going = ready_a_pair(&n);
        if (least_pair(&n) <= n.bound) {
            going = going && expand_pairs(&n);
        } else {
            n.bound = min_cost(least_pair(&n), min_cost(least_waiting(&n, FORWARD_SIDE),
                                                        least_waiting(&n, BACKWARD_SIDE)));
        }
    }
    sb_queue_close(&n.ready[FORWARD_SIDE]);
    sb_queue_close(&n.ready[BACKWARD_SIDE]);
    return going;
}

const sb_solver_spec sb_nbs = {
    .name = "nbs",
    .summary = "NBS: near-optimal bidirectional search",
    .traits = TWO_SIDED_TRAITS,
    .parameters = (const sb_parameter[]){BATCH_PARAMETER(LARGEST_BATCH), {0}},
    .counters = two_sided_counters,
    .search = search_two_sided,
};
