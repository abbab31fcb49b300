// Beam search: a layer at a time, keeping only the best few children of each.
//
// Only the states that enter the beam are remembered. One enters it again if its way is cheaper.
#include "algorithms/algorithm.h"

#include <string.h>

enum { WIDTH, BY };
enum { PARENT, COST, OWN_WORDS }; // The words after a key.

typedef struct beam_search {
    sb_run *run;
    const sb_problem *problem;
    bool by_distance;
    sb_store seen;
    uint32_t *beam;
    size_t count, capacity;
    uint64_t *children; // Of the layer, as records of `seen`.
    size_t child_count, child_capacity;
    sb_queue order;
    uint32_t goal; // The cheapest among the children.
    sb_block block;
} beam_search;

static uint64_t *child_at(const beam_search *s, size_t index) {
    return s->children + index * s->seen.record_words;
}

static bool offer_block(beam_search *s) {
    const sb_block *block = &s->block;
    const size_t words = s->seen.key_words;
    sb_cost moves[SB_BLOCK_STATES];
    s->problem->estimate(s->problem, block->keys, s->block.states, block->count, SB_NEVER);
    const bool by_distance = s->by_distance;
    if (by_distance) {
        s->problem->count_moves(s->problem, block->keys, block->states, block->count, moves);
    }
    uint64_t *children =
        sb_reserve(s->run, s->children, &s->child_capacity, s->child_count + block->count,
                   s->seen.record_words * sizeof *children);
    s->children = children != NULL ? children : s->children;
    bool going = children != NULL;
    for (size_t i = 0; going && i < block->count; i++) {
        const sb_state *state = &block->states[i];
        uint32_t index = (uint32_t)s->child_count++;
        uint64_t *child = child_at(s, index);
        memcpy(child, block->keys + i * words, words * sizeof *child);
        child[words + PARENT] = state->parent;
        child[words + COST] = (uint64_t)state->cost;
        sb_cost f = state->cost + state->estimate;
        if (state->is_goal &&
            (s->goal == SB_ABSENT || child[words + COST] < child_at(s, s->goal)[words + COST])) {
            s->goal = index;
        }
        going =
            f >= SB_NEVER ||
            sb_queue_push(&s->order,
                          by_distance ? (sb_rank){moves[i], f} : (sb_rank){f, -state->cost}, index);
    }
    return going;
}

static bool expand_beam(beam_search *s) {
    bool going = true;
    for (size_t first = 0, count; going && first < s->count; first += count) {
        sb_parent parents[SB_BLOCK_PARENTS];
        count = sb_claim(s->run, min_size(s->count - first, s->problem->block_parents));
        for (size_t i = 0; i < count; i++) {
            const uint64_t *own = sb_store_own(&s->seen, s->beam[first + i]);
            parents[i] =
                (sb_parent){own - s->seen.key_words,
                            own[PARENT] != SB_ABSENT ? sb_store_key(&s->seen, own[PARENT]) : NULL,
                            (sb_cost)own[COST], .name = s->beam[first + i]};
        }
        sb_count_generated(s->run, s->problem->expand(s->problem, parents, count, &s->block));
        going = count > 0 && offer_block(s);
    }
    return going;
}

static bool fill_beam(beam_search *s, size_t width) {
    const size_t words = s->seen.key_words;
    uint32_t *beam =
        sb_reserve(s->run, s->beam, &s->capacity, min_size(width, s->order.count), sizeof *beam);
    s->beam = beam != NULL ? beam : s->beam;
    for (s->count = 0; beam != NULL && s->count < width && s->order.count > 0;) {
        const uint64_t *child = child_at(s, sb_queue_pop(&s->order));
        size_t known = s->seen.count;
        uint32_t number = sb_store_add(&s->seen, child);
        if (number == SB_ABSENT) {
            return false;
        }
        if (number == known || child[words + COST] < sb_store_own(&s->seen, number)[COST]) {
            memcpy(sb_store_own(&s->seen, number), child + words, OWN_WORDS * sizeof *child);
            beam[s->count++] = number;
        }
    }
    return beam != NULL;
}

static sb_status write_solution(const beam_search *s) {
    const size_t words = s->seen.key_words;
    size_t count = 1;
    for (const uint64_t *at = child_at(s, s->goal); at[words + PARENT] != SB_ABSENT; count++) {
        at = sb_store_key(&s->seen, at[words + PARENT]);
    }
    const uint64_t **keys = sb_alloc(s->run, count * sizeof *keys);
    for (size_t i = count; keys != NULL && i-- > 0;) {
        keys[i] = i + 1 == count ? child_at(s, s->goal)
                                 : sb_store_key(&s->seen, keys[i + 1][words + PARENT]);
    }
    sb_status status =
        keys != NULL ? sb_solution_through(s->run, s->problem, keys, count) : SB_MEMOUT;
    sb_free(s->run, keys, count * sizeof *keys);
    return status;
}

static sb_status search(sb_run *run, const sb_problem *problem, const sb_context *context) {
    beam_search s;
    memset(&s, 0, offsetof(beam_search, block));
    s.run = run;
    s.problem = problem;
    s.by_distance = context->parameters[BY] != 0;
    s.seen = sb_store_open(run, problem->key_words, OWN_WORDS);
    s.order = sb_queue_open(run);
    s.goal = SB_ABSENT;
    s.block.count = 1;
    s.block.states[0] = (sb_state){.parent = SB_ABSENT};
    memcpy(s.block.keys, problem->start, problem->key_words * sizeof *problem->start);
    bool going = offer_block(&s);
    bool has_dropped = false;
    while (going && s.goal == SB_ABSENT && s.order.count > 0) {
        going = fill_beam(&s, (size_t)context->parameters[WIDTH]);
        has_dropped |= s.order.count > 0;
        sb_queue_close(&s.order);
        s.order = sb_queue_open(run);
        s.child_count = 0;
        going = going && expand_beam(&s);
    }
    sb_status status = !going                ? sb_failure(run)
                       : s.goal != SB_ABSENT ? write_solution(&s)
                       : has_dropped         ? sb_give_up(run)
                                             : SB_UNSOLVABLE;
    sb_note_stored(run, s.seen.count);
    sb_free(run, s.children, s.child_capacity * s.seen.record_words * sizeof *s.children);
    sb_free(run, s.beam, s.capacity * sizeof *s.beam);
    sb_queue_close(&s.order);
    sb_store_close(&s.seen);
    return status;
}

const sb_solver_spec sb_beam = {
    .name = "beam",
    .summary = "beam search; no bound on the cost, and it may find nothing",
    .traits = SB_INFORMED | SB_COSTS | SB_PRUNED,
    .parameters = (const sb_parameter[]){{"width", "the states that it keeps of each layer",
                                          SB_INTEGER, 1, 1e8, 100, NULL},
                                         {"by", "g + h, or the distance to go in moves", SB_CHOICE,
                                          0, 0, 0, (const char *const[]){"f", "d", NULL}},
                                         {0}},
    .bound = no_bound,
    .search = search,
};
