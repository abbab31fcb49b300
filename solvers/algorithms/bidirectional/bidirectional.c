// BFS from both ends, a whole layer at a time on the side where that is cheaper.
//
// While the sides have not met, no solution is as short as their two depths together. So after one
// more layer, the first meeting is optimal, and it lies in the last layer of each side.
#include "algorithms/breadth_first/bfs.h"
#include "algorithms/dispatch.h"

#if defined(PUZZLE_BACKWARD_HEADER) || defined(PUZZLE_MAX_PREDECESSORS)

#ifdef PUZZLE_BACKWARD_HEADER
#include PUZZLE_BACKWARD_HEADER
#else
#include "algorithms/breadth_first/backward_states.h"
#endif

typedef struct two_sides {
    bfs_shard forward;
    backward_side backward;
    int forward_depth;
    int backward_depth;
    size_t backward_layer;
    size_t meeting; // A forward state that the backward side has reached, or STORE_ABSENT.
} two_sides;

static void look_for_meeting(two_sides *s, const puzzle *p, size_t first) {
    while (first < s->forward.store.count && s->meeting == STORE_ABSENT) {
        size_t count = min_size(STORE_BATCH_KEYS, s->forward.store.count - first);
        size_t met = backward_first_met(&s->backward, p, bfs_key(&s->forward, p, first), count);
        s->meeting = met < count ? first + met : STORE_ABSENT;
        first += count;
    }
}

static bool grow_forward(two_sides *s, const puzzle *p) {
    s->forward_depth++;
    while (s->forward.head < s->forward.layer_end && s->meeting == STORE_ABSENT) {
        size_t first_new = s->forward.store.count;
        bool found = false;
        if (!bfs_advance(&s->forward, p, false, &found)) {
            return false;
        }
        look_for_meeting(s, p, first_new);
    }
    s->forward.layer_end = s->forward.store.count;
    return true;
}

static bool grow_backward(two_sides *s, const puzzle *p) {
    size_t before = backward_count(&s->backward);
    if (!backward_grow(&s->backward, p)) {
        return false;
    }
    s->backward_depth++;
    s->backward_layer = backward_count(&s->backward) - before;
    look_for_meeting(s, p, s->forward.head);
    return true;
}

static sb_status meet(two_sides *s, const puzzle *p, sb_run *run) {
    while (s->meeting == STORE_ABSENT) {
        size_t forward_layer = s->forward.layer_end - s->forward.head;
        if (forward_layer == 0 || s->backward_layer == 0) {
            return SB_UNSOLVABLE;
        }
        run->lower_bound = s->forward_depth + s->backward_depth + 1;
        bool forward = forward_layer <= s->backward_layer * BACKWARD_WEIGHT;
        if (!(forward ? grow_forward(s, p) : grow_backward(s, p))) {
            return run->failure;
        }
    }
    sb_move *moves = sb_solution(run, s->forward_depth + s->backward_depth);
    if (moves == NULL) {
        return SB_MEMOUT;
    }
    bfs_moves(&s->forward, p, 0, s->meeting, s->forward_depth, moves);
    backward_moves(&s->backward, p, bfs_key(&s->forward, p, s->meeting), s->backward_depth,
                   moves + s->forward_depth);
    return SB_SOLVED;
}

static sb_status search(sb_run *run, const puzzle *p, const uint64_t *start) {
    two_sides s = {.forward.store = store_open(run, keys_only(p)),
                   .backward_layer = 1,
                   .meeting = STORE_ABSENT};
    bool opened = backward_open(&s.backward, p, run) && bfs_start(&s.forward, p, start);
    sb_status status = opened ? meet(&s, p, run) : run->failure;
    run->stored = s.forward.store.count + backward_count(&s.backward);
    backward_close(&s.backward);
    bfs_close(&s.forward);
    return status;
}

sb_status KERNEL_NAME(sb_bidirectional)(sb_run *run) {
    return run->instance->domain->guidance->lacks_backward_side ? KERNEL_NAME(sb_packed_bfs)(run)
                                                                : open_and_search(run, search);
}

#else

// With no backward steps, only the forward side can grow.
sb_status KERNEL_NAME(sb_bidirectional)(sb_run *run) {
    return KERNEL_NAME(sb_packed_bfs)(run);
}

#endif
