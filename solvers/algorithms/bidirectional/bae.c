// BAE*: each side adds to f the error that the other side's heuristic has made so far, g - h'. With
// consistent heuristics, half the sum of the two least priorities is a lower bound.
enum { WEIGHS_ERRORS = 1 };
#include "algorithms/bidirectional/two_sided.h"

SB_INLINE sb_rank rank_state(const two_sided *s, size_t index) {
    sb_cost g = s->block.states[index].cost;
    sb_cost error = max_cost(g - s->from_root[index].estimate, 0);
    return (sb_rank){g + s->block.states[index].estimate + error, -g};
}

static bool expand_sides(two_sided *s) {
    for (size_t side = FORWARD_SIDE;; side = !side) {
        sb_cost forward = s->open[FORWARD_SIDE].least.priority;
        sb_cost backward = s->open[BACKWARD_SIDE].least.priority;
        if (forward == SB_NEVER || backward == SB_NEVER ||
            is_settled(s, (forward + backward + 1) / 2)) {
            return true;
        }
        if (!expand_best(s, side)) {
            return false;
        }
    }
}

const sb_solver_spec sb_bae = {
    .name = "bae",
    .summary = "BAE*: bidirectional A* that counts each side's heuristic error",
    .traits = TWO_SIDED_TRAITS | SB_CONSISTENT,
    .parameters = (const sb_parameter[]){BATCH_PARAMETER(LARGEST_BATCH), {0}},
    .counters = two_sided_counters,
    .search = search_two_sided,
};
