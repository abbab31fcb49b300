// Heuristic search from both ends: what MM, NBS and BAE* share. Each adds its order, its choice of
// side and its proof that the cheapest meeting is optimal.
//
// A state that cannot beat the cheapest meeting is not queued. So once a side has nothing open,
// that meeting is optimal, or there is no solution.
#ifndef SB_ALGORITHMS_BIDIRECTIONAL_TWO_SIDED_H
#define SB_ALGORITHMS_BIDIRECTIONAL_TWO_SIDED_H

#include "algorithms/algorithm.h"
#include "containers/key.h"

enum { FORWARD_SIDE, BACKWARD_SIDE };
enum { TWO_SIDED_TRAITS = SB_INFORMED | SB_COSTS | SB_TWO_WAY };
enum { COUNTER_REOPENED, COUNTER_BACKWARD };

static const char *const two_sided_counters[] = {"reopened", "backward", NULL};

typedef struct two_sided {
    sb_run *run;
    const sb_context *context; // Its first parameter is `batch`.
    sb_frontier sides[2];
    sb_queue open[2];
    sb_cost best; // The cost of the cheapest meeting, or SB_NEVER.
    uint32_t meeting[2];
    sb_cost reached[2]; // No state of the side costs more.
    sb_block block;
    uint64_t suspects[SB_BLOCK_WORDS];
    sb_state from_root[SB_BLOCK_STATES]; // With WEIGHS_ERRORS, the other side's estimates.
} two_sided;

// The including file defines these two, and WEIGHS_ERRORS.
SB_INLINE sb_rank rank_state(const two_sided *s, size_t index);
// Expands until is_settled(); false if the run has failed.
static bool expand_sides(two_sided *s);

// Takes a lower bound on the solutions that the sides have not yet met on.
SB_INLINE bool is_settled(const two_sided *s, sb_cost lower_bound) {
    sb_note_least_cost(s->run, min_cost(lower_bound, s->best));
    return s->best <= lower_bound;
}

SB_INLINE size_t batch_size(const two_sided *s) {
    return sb_batch_size(s->run, s->sides[FORWARD_SIDE].problem, (size_t)s->context->parameters[0]);
}

// The far side can hold a state only if it has come as far as the state's estimate.
SB_INLINE bool may_have_twin(const sb_state *state, sb_cost reached) {
    return state->estimate <= reached || state->is_goal;
}

static bool add_to_side(two_sided *s, size_t side) {
    sb_block *block = &s->block;
    sb_frontier *near = &s->sides[side];
    const sb_frontier *far = &s->sides[!side];
    const size_t count = block->count;
    const size_t words = near->store.key_words;
    const sb_cost reached = s->reached[!side];
    size_t suspects = 0;
    for (size_t i = 0; i < count; i++) {
        s->reached[side] = max_cost(s->reached[side], block->states[i].cost);
        if (may_have_twin(&block->states[i], reached)) {
            uint64_t *suspect = s->suspects + suspects++ * words;
            BY_WIDTH(words, key_copy, suspect, block->keys + i * words);
        }
    }
    uint32_t twins[SB_BLOCK_STATES];
    if (suspects > 0) {
        sb_store_find_all(&far->store, s->suspects, suspects, twins);
    }
    if (WEIGHS_ERRORS) {
        for (size_t i = 0; i < count; i++) {
            s->from_root[i].cost = 0;
        }
        far->problem->estimate(far->problem, block->keys, s->from_root, count, SB_NEVER);
    }
    size_t met = count;
    sb_cost best = s->best;
    for (size_t i = 0, suspect = 0; i < count; i++) {
        sb_cost g = block->states[i].cost;
        bool may_win = g + block->states[i].estimate < best;
        block->ranks[i] = rank_state(s, i);
        block->ranks[i].priority = may_win ? block->ranks[i].priority : SB_NEVER;
        uint32_t twin = suspects > 0 && may_have_twin(&block->states[i], reached) ? twins[suspect++]
                                                                                  : SB_ABSENT;
        if (SB_RARELY(twin != SB_ABSENT) && may_win && g + sb_frontier_cost(far, twin) < best) {
            best = g + sb_frontier_cost(far, twin);
            s->meeting[!side] = twin;
            met = i;
        }
    }
    bool going = sb_frontier_push(near, block, &s->open[side]);
    if (SB_RARELY(met < count)) {
        s->best = best;
        s->meeting[side] = sb_store_find(&near->store, block->keys + met * words);
    }
    return going;
}

// A state may have many more predecessors than successors, so a batch may need several blocks.
static bool expand_states(two_sided *s, size_t side, const uint32_t *numbers, size_t count) {
    sb_frontier *near = &s->sides[side];
    uint64_t before = sb_expansions(s->run);
    bool going = true;
    for (size_t first = 0; going && first < count; first += near->problem->block_parents) {
        size_t some = min_size(count - first, near->problem->block_parents);
        going = sb_frontier_expand(near, numbers + first, some, &s->block) && add_to_side(s, side);
    }
    s->context->counters[COUNTER_BACKWARD] += side * (sb_expansions(s->run) - before);
    return going;
}

// Expands a batch of the side's states of the least priority.
SB_INLINE bool expand_best(two_sided *s, size_t side) {
    sb_queue *open = &s->open[side];
    uint32_t numbers[LARGEST_BATCH];
    return expand_states(s, side, numbers,
                         sb_queue_take(open, open->least.priority, batch_size(s), numbers));
}

static sb_status search_two_sided(sb_run *run, const sb_problem *problem,
                                  const sb_context *context) {
    two_sided s;
    s.run = run;
    s.context = context;
    s.best = SB_NEVER;
    for (size_t side = 0; side < 2; side++) {
        s.sides[side] = sb_frontier_open(run, side == FORWARD_SIDE ? problem : problem->backward);
        s.sides[side].store.siblings = 2;
        s.open[side] = sb_queue_open(run);
        s.reached[side] = 0;
    }
    bool going = true;
    for (size_t side = 0; side < 2 && going; side++) {
        going = sb_frontier_start(&s.sides[side], &s.block) && add_to_side(&s, side);
    }
    sb_status status = SB_UNSOLVABLE;
    if (!going || !expand_sides(&s)) {
        status = sb_failure(run);
    } else if (s.best != SB_NEVER) {
        status = sb_frontier_meeting(&s.sides[FORWARD_SIDE], s.meeting[FORWARD_SIDE],
                                     &s.sides[BACKWARD_SIDE], s.meeting[BACKWARD_SIDE]);
    }
    sb_note_stored(run, s.sides[FORWARD_SIDE].store.count + s.sides[BACKWARD_SIDE].store.count);
    for (size_t side = 0; side < 2; side++) {
        context->counters[COUNTER_REOPENED] += s.sides[side].reopened;
        sb_queue_close(&s.open[side]);
        sb_frontier_close(&s.sides[side]);
    }
    return status;
}

#endif
