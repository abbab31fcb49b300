// MM: expands the state of either side with the least max(f, 2g), so neither passes the middle.
enum { WEIGHS_ERRORS = 0 };
#include "algorithms/bidirectional/two_sided.h"

enum { BATCH, TIES };
enum { HIGH_G, LOW_G };
enum { RANKS_READ_PER_EXPANSION = 16 };

// Where f decides, g is below half the priority, and the tie is g counted from one end of that half
// or the other. Where 2g decides, the tie is f + 1, which lies above the half. So a rank tells
// both.
SB_INLINE sb_cost tie_of(const two_sided *s, sb_cost priority, sb_cost g) {
    return s->context->parameters[TIES] == LOW_G ? g : priority / 2 - g;
}

SB_INLINE sb_rank rank_state(const two_sided *s, size_t index) {
    sb_cost g = s->block.states[index].cost;
    sb_cost h = s->block.states[index].estimate;
    return h > g ? (sb_rank){g + h, tie_of(s, g + h, g)} : (sb_rank){2 * g, g + 1 + h};
}

typedef struct least_values {
    sb_cost g;
    sb_cost f;
} least_values;

static least_values least_open(const two_sided *s, size_t side) {
    least_values least = {SB_NEVER, SB_NEVER};
    for (size_t i = sb_queue_rank_count(&s->open[side]); i-- > 0;) {
        sb_rank rank = sb_queue_rank_at(&s->open[side], i);
        bool by_f = 2 * rank.tie <= rank.priority;
        least.g = min_cost(least.g, by_f ? tie_of(s, rank.priority, rank.tie) : rank.priority / 2);
        least.f = min_cost(least.f, by_f ? rank.priority : rank.tie - 1);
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
            {0}},
    .counters = two_sided_counters,
    .search = search_two_sided,
};
