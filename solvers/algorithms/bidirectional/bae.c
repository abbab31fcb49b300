// BAE*: each side adds to f the error that the other side's heuristic has made so far, g - h'. With
// consistent heuristics, half the sum of the two least priorities is a lower bound.
#include "algorithms/dispatch.h"
#include "kernel/kernel.h"

#ifdef PUZZLE_IS_TWO_WAY

#include "algorithms/bidirectional/two_sided.h"

SB_INLINE uint64_t rank_state(const two_sided *s, size_t side, const uint64_t *key, int g, int h) {
    return make_rank(g + h + max_int(g - estimate_far_end(s, !side, key), 0), SB_NO_WAY - g);
}

static bool expand_sides(two_sided *s) {
    for (size_t side = FORWARD_SIDE;; side = !side) {
        uint64_t forward = queue_least(&s->sides[FORWARD_SIDE].open);
        uint64_t backward = queue_least(&s->sides[BACKWARD_SIDE].open);
        if (forward == NO_RANK || backward == NO_RANK ||
            is_settled(s, (priority_of(forward) + priority_of(backward) + 1) / 2)) {
            return true;
        }
        if (!expand_best(s, side)) {
            return false;
        }
    }
}

sb_status KERNEL_NAME(sb_bae)(sb_run *run) {
    return open_and_search(run, search_two_sided);
}

#endif
