// MM: expands the state of either side with the least max(f, 2g), so neither passes the middle.
// MMe adds the cheapest move to 2g.
enum { WEIGHS_ERRORS = 0 };
#include "algorithms/bidirectional/two_sided.h"

enum { BATCH, TIES, EPSILON };
enum { HIGH_G, LOW_G };
enum { RANKS_READ_PER_EXPANSION = 16 };

SB_INLINE sb_cost epsilon_of(const two_sided *s) {
    return s->context->parameters[EPSILON] != 0 ? s->sides[FORWARD_SIDE].problem->least_cost : 0;
}

SB_INLINE bool prefers_low_g(const two_sided *s) {
    return s->context->parameters[TIES] == LOW_G;
}

// Of the states of one priority, those where 2g decides have the highest g, and go by f. The group
// that comes second has ties above the priority, so a rank tells both g and f.
SB_INLINE sb_rank rank_state(const two_sided *s, size_t index) {
    sb_cost g = s->block.states[index].cost;
    sb_cost f = g + s->block.states[index].estimate;
    sb_cost far = 2 * g + epsilon_of(s);
    return f > far ? (sb_rank){f, prefers_low_g(s) ? g : 2 * f + 1 - g}
                   : (sb_rank){far, prefers_low_g(s) ? far + 1 + f : f};
}

typedef struct least_values {
    sb_cost g;
    sb_cost f;
} least_values;

static least_values least_open(const two_sided *s, size_t side) {
    least_values least = {SB_NEVER, SB_NEVER};
    for (size_t i = sb_queue_rank_count(&s->open[side]); i-- > 0;) {
        sb_rank rank = sb_queue_rank_at(&s->open[side], i);
        sb_cost p = rank.priority;
        bool is_second = rank.tie > p;
        if (is_second != prefers_low_g(s)) {
            least.g = min_cost(least.g, is_second ? 2 * p + 1 - rank.tie : rank.tie);
            least.f = min_cost(least.f, p);
        } else {
            least.g = min_cost(least.g, (p - epsilon_of(s)) / 2);
            least.f = min_cost(least.f, is_second ? rank.tie - p - 1 : rank.tie);
        }
    }
    return least;
}

static sb_cost bound_from_open_lists(const two_sided *s) {
    least_values forward = least_open(s, FORWARD_SIDE);
    least_values backward = least_open(s, BACKWARD_SIDE);
    return max_cost(max_cost(forward.f, backward.f),
                    forward.g + backward.g + s->sides[FORWARD_SIDE].problem->least_cost);
}

static bool expand_sides(two_sided *s) {
    const sb_queue *forward = &s->open[FORWARD_SIDE];
    const sb_queue *backward = &s->open[BACKWARD_SIDE];
    uint64_t next_reading = 0;
    while (forward->count > 0 && backward->count > 0) {
        size_t side =
            sb_ranks_before(backward->least, forward->least) ? BACKWARD_SIDE : FORWARD_SIDE;
        sb_cost bound = s->open[side].least.priority;
        if (s->best != SB_NEVER && sb_expansions(s->run) >= next_reading) {
            size_t ranks = sb_queue_rank_count(forward) + sb_queue_rank_count(backward);
            bound = max_cost(bound, bound_from_open_lists(s));
            next_reading = sb_expansions(s->run) + ranks / RANKS_READ_PER_EXPANSION;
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

const sb_solver_spec sb_mm = {
    .name = "mm",
    .summary = "MM: bidirectional heuristic search that meets in the middle",
    .traits = TWO_SIDED_TRAITS,
    .parameters =
        (const sb_parameter[]){
            BATCH_PARAMETER(LARGEST_BATCH),
            {"ties", "which of two states of equal priority goes first; low-g is the paper's",
             SB_CHOICE, 0, 0, LOW_G, (const char *const[]){"high-g", "low-g", NULL}},
            {"epsilon", "add the cheapest move to 2g, as MMe does", SB_CHOICE, 0, 0, 0, NO_OR_YES},
            {0}},
    .counters = two_sided_counters,
    .search = search_two_sided,
};
