// MM: expands the state of either side with the least max(f, 2g), so neither passes the middle.
#include "algorithms/dispatch.h"
#include "kernel/kernel.h"

#ifdef PUZZLE_IS_TWO_WAY

#include "algorithms/bidirectional/two_sided.h"

enum { RANKS_READ_PER_EXPANSION = 16 };

// Where f decides, ties go to high g. Either way the tie gives what the priority leaves unknown.
SB_INLINE uint64_t rank_state(const two_sided *s, size_t side, const uint64_t *key, int g, int h) {
    (void)s, (void)side, (void)key;
    return h > g ? make_rank(g + h, h - (g + h + 1) / 2) : make_rank(2 * g, g + 1 + h);
}

typedef struct least_values {
    int g;
    int f;
} least_values;

static least_values least_open(const bucket_queue *open) {
    least_values least = {SB_NO_WAY, SB_NO_WAY};
    for (size_t i = 0; i < queue_rank_count(open); i++) {
        int priority = priority_of(queue_rank_at(open, i));
        int tie = (int)(uint32_t)queue_rank_at(open, i);
        least.g = min_int(least.g, 2 * tie <= priority ? priority / 2 - tie : priority / 2);
        least.f = min_int(least.f, 2 * tie <= priority ? priority : tie - 1);
    }
    return least;
}

static int bound_from_open_lists(const two_sided *s) {
    least_values forward = least_open(&s->sides[FORWARD_SIDE].open);
    least_values backward = least_open(&s->sides[BACKWARD_SIDE].open);
    return max_int(max_int(forward.f, backward.f),
                   forward.g + backward.g + puzzle_least_cost(s->p));
}

static bool expand_sides(two_sided *s) {
    const bucket_queue *forward = &s->sides[FORWARD_SIDE].open;
    const bucket_queue *backward = &s->sides[BACKWARD_SIDE].open;
    uint64_t next_reading = 0;
    while (forward->count > 0 && backward->count > 0) {
        size_t side = queue_least(forward) <= queue_least(backward) ? FORWARD_SIDE : BACKWARD_SIDE;
        int bound = priority_of(queue_least(&s->sides[side].open));
        if (s->best != SB_NO_WAY && s->run->expanded >= next_reading) {
            bound = max_int(bound, bound_from_open_lists(s));
            next_reading =
                s->run->expanded +
                (queue_rank_count(forward) + queue_rank_count(backward)) / RANKS_READ_PER_EXPANSION;
        }
        if (is_settled(s, bound)) {
            break;
        }
        if (!expand_best(s, side)) {
            return false;
        }
    }
    return true;
}

sb_status KERNEL_NAME(sb_mm)(sb_run *run) {
    return open_and_search(run, search_two_sided);
}

#endif
