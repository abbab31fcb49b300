// BFS from both ends, a whole layer at a time on the side where that is cheaper.
//
// While the sides have not met, no solution is as short as their two depths together. So after one
// more layer, the first meeting is optimal, and it lies in the last layer of each side.
#include "algorithms/breadth_first/bfs.h"

typedef struct two_sides {
    const sb_problem *problem;
    bfs_shard forward;
    const backward_search *backward;
    void *side;
    int forward_depth;
    int backward_depth;
    size_t backward_layer;
    size_t meeting; // A forward state that the backward side has reached, or SB_ABSENT.
} two_sides;

static void look_for_meeting(two_sides *s, size_t first) {
    const sb_store *store = &s->forward.store;
    while (first < store->count && s->meeting == SB_ABSENT) {
        size_t count = min_size(STORE_BATCH_KEYS, store->count - first);
        size_t met = s->backward->first_met(s->side, s->problem, sb_store_key(store, first), count);
        s->meeting = met < count ? first + met : SB_ABSENT;
        first += count;
    }
}

static bool grow_forward(two_sides *s) {
    s->forward_depth++;
    while (s->forward.head < s->forward.layer_end && s->meeting == SB_ABSENT) {
        size_t first_new = s->forward.store.count;
        if (!sb_bfs_advance(&s->forward, NULL)) {
            return false;
        }
        look_for_meeting(s, first_new);
    }
    s->forward.layer_end = s->forward.store.count;
    return true;
}

static bool grow_backward(two_sides *s) {
    size_t before = s->backward->count(s->side);
    if (!s->backward->grow(s->side, s->problem)) {
        return false;
    }
    s->backward_depth++;
    s->backward_layer = s->backward->count(s->side) - before;
    look_for_meeting(s, s->forward.head);
    return true;
}

static sb_status meet(two_sides *s, sb_run *run) {
    while (s->meeting == SB_ABSENT) {
        size_t forward_layer = s->forward.layer_end - s->forward.head;
        if (forward_layer == 0 || s->backward_layer == 0) {
            return SB_UNSOLVABLE;
        }
        run->lower_bound = s->forward_depth + s->backward_depth + 1;
        bool forward = forward_layer <= s->backward_layer * s->backward->weight;
        if (!(forward ? grow_forward(s) : grow_backward(s))) {
            return run->failure;
        }
    }
    sb_move *moves = sb_solution(run, s->forward_depth + s->backward_depth);
    if (moves == NULL) {
        return SB_MEMOUT;
    }
    sb_bfs_moves(&s->forward, 0, s->meeting, s->forward_depth, moves);
    s->backward->moves(s->side, s->problem, sb_store_key(&s->forward.store, s->meeting),
                       s->backward_depth, moves + s->forward_depth);
    return SB_SOLVED;
}

static sb_status search(sb_run *run, const sb_problem *problem, const sb_context *context) {
    const backward_search *own = opened_of(problem)->kernel->backward;
    if (own == NULL && problem->backward == NULL) {
        return sb_packed_bfs.search(run, problem, context);
    }
    two_sides s = {problem, .backward = own != NULL ? own : &sb_backward_states,
                   .backward_layer = 1, .meeting = SB_ABSENT};
    s.side = sb_alloc(run, s.backward->bytes);
    if (s.side == NULL) {
        return SB_MEMOUT;
    }
    sb_bfs_open(&s.forward, run, problem);
    bool opened = s.backward->open(s.side, problem) && sb_bfs_start(&s.forward, problem->start);
    sb_status status = opened ? meet(&s, run) : run->failure;
    run->stored = s.forward.store.count + s.backward->count(s.side);
    s.backward->close(s.side);
    sb_free(run, s.side, s.backward->bytes);
    sb_bfs_close(&s.forward);
    return status;
}

const sb_solver_spec sb_bidirectional = {
    .name = "bidirectional",
    .summary = "BFS from both ends",
    .traits = STANDARD | BACKWARD,
    .search = search,
};
