// NBS: expands both states of a pair with the least max(f, f', g + g' + e), which is a lower bound.
//
// A state waits in its side's open list, by f, until the bound has reached it. It is then ready, in
// a second list by g.
#include "algorithms/dispatch.h"
#include "kernel/kernel.h"

#ifdef PUZZLE_IS_TWO_WAY

#include "algorithms/bidirectional/two_sided.h"

typedef struct pairing {
    two_sided *s;
    bucket_queue ready[2];
    int bound;
} pairing;

SB_INLINE uint64_t rank_state(const two_sided *s, size_t side, const uint64_t *key, int g, int h) {
    (void)s, (void)side, (void)key;
    return make_rank(g + h, SB_NO_WAY - g);
}

SB_INLINE int least_waiting(const pairing *n, size_t side) {
    return priority_of(queue_least(&n->s->sides[side].open));
}

SB_INLINE int least_pair(const pairing *n) {
    return priority_of(queue_least(&n->ready[FORWARD_SIDE])) +
           priority_of(queue_least(&n->ready[BACKWARD_SIDE])) + puzzle_least_cost(n->s->p);
}

static bool make_ready(pairing *n, size_t side) {
    bucket_queue *waiting = &n->s->sides[side].open;
    int g = SB_NO_WAY - (int)(uint32_t)queue_least(waiting);
    return queue_push(&n->ready[side], make_rank(g, 0), queue_pop(waiting));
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
    two_sided *s = n->s;
    uint32_t numbers[2][LARGEST_BATCH];
    size_t wanted = batch_size(s->run, s->largest_batch);
    size_t count = 0;
    for (; count < wanted && least_pair(n) <= n->bound; count++) {
        for (size_t side = 0; side < 2; side++) {
            numbers[side][count] = queue_pop(&n->ready[side]);
            __builtin_prefetch(node_of(&s->sides[side], s->p, numbers[side][count]));
        }
        if (!ready_a_pair(n)) {
            return false;
        }
    }
    for (size_t side = 0; side < 2; side++) {
        size_t open = close_states(&s->sides[side], s->p, numbers[side], count);
        if (!expand_states(s, side, numbers[side], open)) {
            return false;
        }
    }
    return true;
}

static bool has_run_dry(const pairing *n, size_t side) {
    return n->ready[side].count + n->s->sides[side].open.count == 0;
}

static bool expand_sides(two_sided *s) {
    pairing n = {s, {queue_open(s->run), queue_open(s->run)}, 0};
    bool going = true;
    while (going && !has_run_dry(&n, FORWARD_SIDE) && !has_run_dry(&n, BACKWARD_SIDE) &&
           !is_settled(s, n.bound)) {
        going = ready_a_pair(&n);
        if (least_pair(&n) <= n.bound) {
            going = going && expand_pairs(&n);
        } else {
            n.bound = min_int(least_pair(&n), min_int(least_waiting(&n, FORWARD_SIDE),
                                                      least_waiting(&n, BACKWARD_SIDE)));
        }
    }
    sb_queue_close(&n.ready[FORWARD_SIDE]);
    sb_queue_close(&n.ready[BACKWARD_SIDE]);
    return going;
}

sb_status KERNEL_NAME(sb_nbs)(sb_run *run) {
    return open_and_search(run, search_two_sided);
}

#endif
