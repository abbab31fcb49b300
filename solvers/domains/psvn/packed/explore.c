// BFS backwards from the goals, or with costs Dijkstra's algorithm.
#include "domains/psvn/packed/explorer.h"
#include "domains/psvn/packed/ground.h"
#include "domains/psvn/packed/rewriting.h"

enum {
    LEAST_RANKED = 1 << 12,
    INDEX_BYTES = 6,     // For each state in the store.
    RANKS_PER_BYTE = 16, // Of the store when it is given up: a quarter of what two bits take.
};

SB_INLINE bool has_costs(store_layout layout) {
    return layout.record_words > layout.key_words;
}

SB_INLINE bool make_room(explorer *e, store_layout layout, size_t count) {
    e->run->generated += count;
    if (e->store.count > e->order->most_states || e->run->generated > e->order->most_work) {
        e->end = EXPLORE_TOO_LARGE;
        return false;
    }
    return store_reserve(&e->store, layout, count);
}

static bool relax(explorer *e, const uint64_t *key, uint64_t hash, uint64_t distance) {
    size_t before = e->store.count;
    uint32_t number = store_add(&e->store, e->layout, key, hash);
    uint64_t *known = store_record(&e->store, e->layout, number) + e->layout.key_words;
    if (e->store.count == before && *known <= distance) {
        return true;
    }
    *known = distance;
    return queue_push(&e->open, distance, number);
}

static bool add_goal_state(explorer *e, const uint64_t *key) {
    if (!make_room(e, e->layout, 1)) {
        return false;
    }
    if (e->run->generated % STORE_CACHED_STATES == 0 && sb_run_is_late(e->run)) {
        e->run->failure = SB_TIMEOUT;
        return false;
    }
    uint64_t hash = key_hash(key, e->layout.key_words);
    return has_costs(e->layout) ? relax(e, key, hash, 0)
                                : store_add(&e->store, e->layout, key, hash) != STORE_ABSENT;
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
    store_layout layout = {words, words};
    for (size_t head = e->layer_start; head < e->layer_end && !is_ranked(e);) {
        size_t states = run_claim(e->run, min_size(e->batch, e->layer_end - head));
        size_t count = expand_batch(&e->program, words, store_record(&e->store, layout, head),
                                    states, NULL, NULL, e->keys, e->moves);
        if (states == 0 || e->arena.failed || !make_room(e, layout, count)) {
            return false;
        }
        store_add_all(&e->store, layout, e->keys, count);
        head += states;
    }
    return true;
}

static bool explore_by_layers(explorer *e) {
    size_t words = e->layout.key_words;
    if (e->order->aim == GOALS_ALONE) {
        return e->order->visit(e->order->context, 0, e->store.records, e->store.count);
    }
    for (; e->layer_start < e->store.count; e->layer_start = e->layer_end) {
        e->layer_end = e->store.count;
        if (!(words == 1 ? expand_layer(e, 1) : expand_layer(e, words))) {
            return false;
        }
        if (is_ranked(e)) {
            return sb_psvn_explore_by_ranks(e);
        }
        if (!e->order->visit(e->order->context, e->distance++,
                             store_record(&e->store, e->layout, e->layer_start),
                             e->layer_end - e->layer_start)) {
            return false;
        }
    }
    return true;
}

static bool expand_by_cost(explorer *e, const uint64_t *key, uint64_t distance) {
    size_t words = e->layout.key_words;
    size_t count = sb_psvn_apply_rules(&e->program, key, e->keys, e->moves);
    bool going = make_room(e, e->layout, count);
    uint64_t hashes[STORE_BATCH_KEYS];
    for (size_t i = 0; going && i < count; i++) {
        if (i % STORE_BATCH_KEYS == 0) {
            store_prefetch(&e->store, e->layout, e->keys + i * words,
                           min_size(STORE_BATCH_KEYS, count - i), hashes);
        }
        going = relax(e, e->keys + i * words, hashes[i % STORE_BATCH_KEYS],
                      distance + (uint64_t)e->program.costs[e->moves[i]]);
    }
    return going;
}

static bool explore_by_cost(explorer *e) {
    bool going = true;
    while (going && e->open.count > 0) {
        uint64_t distance = queue_least(&e->open);
        const uint64_t *record = store_record(&e->store, e->layout, queue_pop(&e->open));
        going = record[e->layout.key_words] < distance ||
                (e->order->visit(e->order->context, (int64_t)distance, record, 1) &&
                 run_claim(e->run, 1) != 0 && expand_by_cost(e, record, distance));
    }
    return going;
}

static bool plan_ranks(explorer *e) {
    size_t words = e->layout.key_words;
    if (!sb_psvn_count_values(&e->arena, &e->backward, e->order->part_of, &e->counts)) {
        return false;
    }
    // The table and the store are held together for a moment.
    double ranks = e->counts.most_states;
    if (!has_costs(e->layout) && e->program.rule_count * words <= EXPLORED_WORDS &&
        ranks < (double)min_size(bit_at(RANK_BITS - 2), e->run->limits.bytes) * 3) {
        size_t state_bytes = e->store.record_bytes + INDEX_BYTES;
        e->ranked_from = max_size((size_t)ranks / RANKS_PER_BYTE / state_bytes, LEAST_RANKED);
    }
    if (e->order->aim == COUNTS_ALONE && !has_costs(e->layout) &&
        (e->ranked_from == SIZE_MAX ||
         !sb_psvn_make_ranking(&e->arena, &e->counts, e->order->layout, &e->ranking))) {
        e->end = EXPLORE_NOT_DENSE;
        return false;
    }
    return true;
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
    size_t words = order->layout->words;
    store_layout layout = {words, words + has_costed_rule(order->space)};
    explorer e = {run,
                  order,
                  .arena.run = run,
                  .end = EXPLORE_FAILED,
                  .layout = layout,
                  .store = store_open(run, layout),
                  .open = queue_open(run),
                  .ranked_from = SIZE_MAX};
    bool going = prepare(&e);
    for (size_t g = 0; going && g < order->space->goals.count; g++) {
        going = add_goal(&e, &order->space->goals.items[g]);
    }
    going = going && (has_costs(layout) ? explore_by_cost(&e) : explore_by_layers(&e));
    sb_queue_close(&e.open);
    sb_store_close(&e.store);
    sb_arena_free(&e.arena);
    return going ? EXPLORED : e.end;
}
