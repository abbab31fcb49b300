// Heuristic search from both ends: what MM, NBS and BAE* share. Each adds its order, its choice of
// side and its proof that the cheapest meeting is optimal.
//
// A state that cannot beat the cheapest meeting is not queued. So once a side has nothing open,
// that meeting is optimal, or there is no solution.
#ifndef SB_ALGORITHMS_BIDIRECTIONAL_TWO_SIDED_H
#define SB_ALGORITHMS_BIDIRECTIONAL_TWO_SIDED_H

#include "algorithms/best_first/frontier.h"

enum { FORWARD_SIDE, BACKWARD_SIDE };
enum { PRIORITY_SHIFT = 32 }; // Below a rank's priority lie the bits that break ties.
_Static_assert(PUZZLE_MAX_PREDECESSORS <= (int)STORE_BATCH_KEYS,
               "a batch must hold one state's parents");

typedef struct two_sided {
    sb_run *run;
    const puzzle *p;
    frontier sides[2];
    size_t largest_batch;
    int best; // The cost of the cheapest meeting, or SB_NO_WAY.
    uint32_t meeting[2];
} two_sided;

// The including file defines these two. `h` estimates the side's far end.
SB_INLINE uint64_t rank_state(const two_sided *s, size_t side, const uint64_t *key, int g, int h);
// Expands until is_settled(); false if the run has failed.
static bool expand_sides(two_sided *s);

SB_INLINE int priority_of(uint64_t rank) {
    return rank != NO_RANK ? (int)(rank >> PRIORITY_SHIFT) : SB_NO_WAY;
}

SB_INLINE uint64_t make_rank(int priority, int tie) {
    return (uint64_t)priority << PRIORITY_SHIFT | (uint32_t)tie;
}

SB_INLINE int estimate_far_end(const two_sided *s, size_t side, const uint64_t *key) {
    return side == FORWARD_SIDE ? estimate(s->p, s->run, key)
                                : estimate_to_start(s->p, s->run, key);
}

// Takes a lower bound on the solutions that the sides have not yet met on.
SB_INLINE bool is_settled(const two_sided *s, int lower_bound) {
    s->run->lower_bound = max_int(s->run->lower_bound, min_int(lower_bound, s->best));
    return s->best <= lower_bound;
}

SB_INLINE void look_for_meeting(two_sided *s, size_t side, uint32_t number, uint64_t hash, int g) {
    const frontier *far = &s->sides[!side];
    uint32_t twin =
        store_find(&far->store, noted_keys(s->p), key_of(&s->sides[side], s->p, number), hash);
    if (SB_RARELY(twin != STORE_ABSENT) && g + node_cost(*node_of(far, s->p, twin)) < s->best) {
        s->best = g + node_cost(*node_of(far, s->p, twin));
        s->meeting[side] = number;
        s->meeting[!side] = twin;
    }
}

static bool add_to_side(two_sided *s, size_t side, successors *in) {
    const puzzle *p = s->p;
    frontier *near = &s->sides[side];
    size_t count = in->count;
    in->count = 0;
    if (!store_reserve(&near->store, noted_keys(p), count)) {
        return false;
    }
    uint64_t hashes[STORE_BATCH_KEYS];
    store_prefetch(&near->store, noted_keys(p), in->keys, count, hashes);
    for (size_t i = 0; i < count && s->sides[!side].store.count >= STORE_CACHED_STATES; i++) {
        __builtin_prefetch(store_home(&s->sides[!side].store, hashes[i]));
    }
    for (size_t i = 0; i < count; i++) {
        const uint64_t *key = in->keys + i * puzzle_words(p);
        frontier_place place;
        if (!frontier_improves(near, p, key, hashes[i], in->nodes[i], true, &place)) {
            continue;
        }
        int g = node_cost(in->nodes[i]);
        int h = estimate_far_end(s, side, key);
        if (h == DEAD_END || g + h >= s->best) {
            continue;
        }
        uint32_t number = frontier_record(near, p, key, hashes[i], in->nodes[i], place);
        look_for_meeting(s, side, number, hashes[i], g);
        if (!queue_push(&near->open, rank_state(s, side, key, g, h), number)) {
            return false;
        }
    }
    return true;
}

// A state may have many more predecessors than successors, so the batch is sent when it is full.
static bool append_predecessors(two_sided *s, uint32_t number, successors *out) {
    const frontier *back = &s->sides[BACKWARD_SIDE];
    size_t words = puzzle_words(s->p);
    uint64_t parents[(PUZZLE_MAX_PREDECESSORS + 1) * PUZZLE_MAX_WORDS];
    int costs[PUZZLE_MAX_PREDECESSORS + 1];
    int g = node_cost(*node_of(back, s->p, number));
    size_t count = predecessors_costed(s->p, key_of(back, s->p, number), parents, costs);
    if (out->count + count > STORE_BATCH_KEYS && !add_to_side(s, BACKWARD_SIDE, out)) {
        return false;
    }
    s->run->generated += count;
    const uint64_t *onward = way_back(back, s->p, no_peers(back), number);
    size_t kept = out->count;
    for (size_t i = 0; i < count; i++) {
        const uint64_t *parent = parents + i * words;
        append_child(out, &kept, parent, open_node(number, g + cost_at(costs, i)),
                     key_equal(parent, onward, words), words);
    }
    out->count = kept;
    return true;
}

// Takes states that have just been closed.
static bool expand_states(two_sided *s, size_t side, const uint32_t *numbers, size_t count) {
    if (run_claim(s->run, count) < count) {
        s->run->failure = SB_TIMEOUT;
        return false;
    }
    successors batch;
    batch.count = 0;
    if (side == FORWARD_SIDE) {
        s->run->generated += list_successors(&s->sides[side], s->p, numbers, count,
                                             no_peers(&s->sides[side]), &batch);
        return add_to_side(s, side, &batch);
    }
    s->run->own.counters[COUNTER_BACKWARD] += count;
    for (size_t i = 0; i < count; i++) {
        __builtin_prefetch(way_back(&s->sides[side], s->p, no_peers(&s->sides[side]), numbers[i]));
    }
    for (size_t i = 0; i < count; i++) {
        if (!append_predecessors(s, numbers[i], &batch)) {
            return false;
        }
    }
    return add_to_side(s, side, &batch);
}

// Expands a batch of the side's states of the least priority.
SB_INLINE bool expand_best(two_sided *s, size_t side) {
    frontier *near = &s->sides[side];
    uint32_t numbers[LARGEST_BATCH];
    size_t wanted = min_size(batch_size(s->run, s->largest_batch), run_allowance(s->run));
    uint64_t limit = make_rank(priority_of(queue_least(&near->open)) + 1, 0);
    return expand_states(s, side, numbers, frontier_take(near, s->p, limit, wanted, numbers));
}

static sb_status write_meeting(const two_sided *s) {
    const frontier *sides[] = {&s->sides[FORWARD_SIDE], &s->sides[BACKWARD_SIDE]};
    frontier_chain before = {&sides[FORWARD_SIDE], 1, s->meeting[FORWARD_SIDE]};
    frontier_chain after = {&sides[BACKWARD_SIDE], 1, s->meeting[BACKWARD_SIDE]};
    int room = chain_room(before, s->p);
    sb_move *moves = sb_solution(s->run, room + chain_room(after, s->p));
    if (moves == NULL) {
        return SB_MEMOUT;
    }
    int length = chain_moves(before, s->p, room, moves);
    for (const uint64_t *from = chain_key(after, s->p); chain_rise(&after, s->p);
         from = chain_key(after, s->p)) {
        moves[length++] = step_between(s->p, s->run, from, chain_key(after, s->p)).moves[0];
    }
    s->run->answer.length = length;
    return SB_SOLVED;
}

static sb_status search_two_sided(sb_run *run, const puzzle *p, const uint64_t *start) {
    if (!estimate_start(p, run, start)) {
        return SB_UNSOLVABLE;
    }
    two_sided s = {.run = run,
                   .p = p,
                   .sides = {frontier_open(run, p), frontier_open(run, p)},
                   .largest_batch = largest_batch(run, most_steps(p, run)),
                   .best = SB_NO_WAY};
    s.sides[FORWARD_SIDE].store.siblings = s.sides[BACKWARD_SIDE].store.siblings = 2;
    uint64_t goal[PUZZLE_MAX_WORDS];
    puzzle_goal(p, goal);
    bool going = true;
    for (size_t side = 0; side < 2 && going; side++) {
        successors root;
        begin_with(&root, p, side == FORWARD_SIDE ? start : goal);
        going = add_to_side(&s, side, &root);
    }
    sb_status status = SB_UNSOLVABLE;
    if (!going || !expand_sides(&s)) {
        status = run->failure;
    } else if (s.best != SB_NO_WAY) {
        status = write_meeting(&s);
    }
    run->stored = 0;
    frontier_close(&s.sides[FORWARD_SIDE]);
    frontier_close(&s.sides[BACKWARD_SIDE]);
    return status;
}

#endif
