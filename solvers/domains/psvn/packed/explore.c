// BFS backwards from the goals, or with costs Dijkstra's algorithm.
#include "containers/census.h"
#include "domains/psvn/packed/explorer.h"
#include "domains/psvn/packed/ground.h"
#include "domains/psvn/packed/rewriting.h"

enum {
    LEAST_RANKED = 1 << 12,
    INDEX_BYTES = 6,     // For each state in the store.
    RANKS_PER_BYTE = 16, // Of the store when it is given up: a quarter of what two bits take.
};

static bool is_within_bounds(explorer *e, size_t states) {
    if (states > e->order->most_states || e->run->generated > e->order->most_work) {
        e->end = EXPLORE_TOO_LARGE;
    }
    return e->end != EXPLORE_TOO_LARGE;
}

// Trying a further block of rules on a state costs about as much as storing a predecessor.
static size_t trial_work(const explorer *e) {
    return max_size(e->program.block_count, 1) - 1;
}

static bool add_states(explorer *e, const uint64_t *keys, size_t count) {
    e->run->generated += count;
    return is_within_bounds(e, e->store.count) && sb_store_add_all(&e->store, keys, count, NULL);
}

static bool add_goal_state(explorer *e, const uint64_t *key) {
    if (e->run->generated % STORE_CACHED_STATES == 0 && sb_run_is_late(e->run)) {
        e->run->failure = SB_TIMEOUT;
        return false;
    }
    return add_states(e, key, 1);
}

// Counts through the values that the goal leaves open.
static bool add_goal(explorer *e, const psvn_rule *goal) {
    const psvn_space *space = e->order->space;
    ground_cell cells[PSVN_MAX_POSITIONS];
    sb_psvn_ground(space, goal, 0, cells);
    size_t values[PSVN_MAX_POSITIONS] = {0};
    for (bool carry = false; !carry;) {
        uint64_t key[PSVN_MAX_WORDS] = {0};
        carry = true;
        for (size_t i = 0; i < space->positions; i++) {
            if (cells[i].wanted != GROUND_NONE) {
                values[i] = (size_t)cells[i].wanted;
            } else if (cells[i].twin != GROUND_NONE) {
                values[i] = values[cells[i].twin];
            } else if (carry) {
                values[i] = (values[i] + 1) % space->sizes[i];
                carry = values[i] == 0;
            }
            psvn_field field = e->order->layout->fields[i];
            key[field.word] |= field_bits(field, values[i]);
        }
        if (!add_goal_state(e, key)) {
            return false;
        }
    }
    return true;
}

static bool is_ranked(explorer *e) {
    if (e->store.count >= e->ranked_from && e->ranking.size == 0 &&
        !sb_psvn_make_ranking(&e->arena, &e->counts, e->order->layout, &e->ranking)) {
        e->ranked_from = SIZE_MAX;
    }
    return e->store.count >= e->ranked_from;
}

// Stops early if ranks are to take over.
SB_INLINE bool expand_layer(explorer *e, size_t words) {
    for (size_t head = e->layer_start; head < e->layer_end && !is_ranked(e);) {
        size_t states = run_claim(e->run, min_size(e->batch, e->layer_end - head));
        size_t count = expand_batch(&e->program, words, sb_store_key(&e->store, head), states, NULL,
                                    NULL, e->keys, e->moves);
        e->run->generated += states * trial_work(e);
        if (states == 0 || e->arena.failed || !add_states(e, e->keys, count)) {
            return false;
        }
        head += states;
    }
    return true;
}

static bool explore_by_layers(explorer *e) {
    const exploration *order = e->order;
    size_t words = e->store.key_words;
    for (; e->layer_start < e->store.count; e->layer_start = e->layer_end, e->distance++) {
        e->layer_end = e->store.count;
        if (!(words == 1 ? expand_layer(e, 1) : expand_layer(e, words))) {
            return false;
        }
        if (is_ranked(e)) {
            return sb_psvn_explore_by_ranks(e);
        }
        size_t count = e->layer_end - e->layer_start;
        if (order->counts != NULL) {
            order->counts->visit(e->distance, count, order->counts->context);
        } else if (!order->visit(order->context, e->distance,
                                 sb_store_key(&e->store, e->layer_start), count)) {
            return false;
        }
    }
    return true;
}

// Several threads may call this, so the numbers of the rules go into the spare room.
static size_t list_all_predecessors(const sb_problem *problem, const uint64_t *keys, size_t count,
                                    uint64_t *parents) {
    const psvn_program *program = &((const explorer *)problem)->program;
    size_t words = program->words;
    uint32_t *rules = (uint32_t *)(parents + count * program->rule_count * words);
    size_t made = 0;
    for (size_t i = 0; i < count; i++) {
        made += sb_psvn_apply_rules(program, keys + i * words, parents + made * words, rules);
    }
    return made;
}

static size_t list_predecessors(const sb_problem *problem, const uint64_t *key, uint64_t *parents,
                                sb_move *moves, sb_cost *costs) {
    const explorer *e = (const explorer *)problem;
    size_t count = sb_psvn_apply_rules(&e->program, key, parents, e->moves);
    for (size_t i = 0; i < count; i++) {
        moves[i] = 0;
        costs[i] = e->program.costs[e->moves[i]];
    }
    return count;
}

static bool pass_on(void *context, const uint64_t *key, sb_cost cost, size_t known) {
    explorer *e = context;
    e->run->generated += trial_work(e);
    return is_within_bounds(e, known) && e->order->visit(e->order->context, cost, key, 1);
}

// The store holds the goals.
static bool explore_by_census(explorer *e) {
    const exploration *order = e->order;
    e->problem = (sb_problem){.key_words = e->program.words,
                              .expand_keys = list_all_predecessors,
                              .most_moves = e->program.rule_count,
                              .spare_keys = e->program.rule_count,
                              .list_moves = list_predecessors};
    census_space space = {&e->problem, has_costed_rule(order->space), e->store.records,
                          e->store.count, order->identity};
    return order->counts != NULL ? sb_count_states(e->run, &space, order->counts)
                                 : sb_visit_by_cost(e->run, &space, pass_on, e);
}

static bool plan_ranks(explorer *e) {
    if (!sb_psvn_count_values(&e->arena, &e->backward, e->order->part_of, &e->counts)) {
        return false;
    }
    // The table and the store are held together for a moment.
    double ranks = e->counts.most_states;
    if (e->program.rule_count * e->store.key_words <= EXPLORED_WORDS &&
        ranks < (double)min_size(bit_at(RANK_BITS - 2), e->run->limits.bytes) * 3) {
        size_t state_bytes = e->store.key_words * sizeof(uint64_t) + INDEX_BYTES;
        e->ranked_from = max_size((size_t)ranks / RANKS_PER_BYTE / state_bytes, LEAST_RANKED);
    }
    return true;
}

// A count that cannot end in two bits a state goes by sorted layers, which may lie on disk.
static bool suits_layers(explorer *e) {
    return !has_costed_rule(e->order->space) &&
           (e->order->counts == NULL ||
            (e->ranked_from != SIZE_MAX &&
             sb_psvn_make_ranking(&e->arena, &e->counts, e->order->layout, &e->ranking)));
}

static bool prepare(explorer *e) {
    const exploration *order = e->order;
    if (!sb_psvn_reverse(&e->arena, order->space, &e->backward)) {
        return false;
    }
    size_t rules = sb_psvn_ground_count(&e->backward, e->backward.rules);
    if (rules > PSVN_MAX_BACKWARD_RULES) {
        e->end = EXPLORE_TOO_BRANCHY;
        return false;
    }
    e->run->generated += rules * e->backward.positions;
    if (e->run->generated > order->most_work) {
        e->end = EXPLORE_TOO_LARGE;
        return false;
    }
    size_t words = order->layout->words;
    e->batch = min_size(RULE_BATCH, max_size(EXPLORED_WORDS / max_size(rules * words, 1), 1));
    e->keys = ARENA_ARRAY(&e->arena, uint64_t, e->batch * rules * words);
    e->moves = ARENA_ARRAY(&e->arena, rule_move, e->batch * rules + SPARE_MOVES);
    return sb_psvn_compile(&e->arena, &e->backward, e->backward.rules, order->layout,
                           &e->program) &&
           plan_ranks(e);
}

explore_end sb_psvn_explore(sb_run *run, const exploration *order) {
    explorer e = {.run = run,
                  .order = order,
                  .arena.run = run,
                  .end = EXPLORE_FAILED,
                  .store = sb_store_open(run, order->layout->words, 0),
                  .ranked_from = SIZE_MAX};
    bool going = prepare(&e);
    for (size_t g = 0; going && g < order->space->goals.count; g++) {
        going = add_goal(&e, &order->space->goals.items[g]);
    }
    going = going && (suits_layers(&e) ? explore_by_layers(&e) : explore_by_census(&e));
    sb_store_close(&e.store);
    sb_arena_free(&e.arena);
    return going ? EXPLORED : e.end;
}
