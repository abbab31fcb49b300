// BFS backwards from the goals, or with costs Dijkstra's algorithm.
#include "domains/psvn/packed/explore.h"

#include "containers/bucket_queue.h"
#include "containers/state_store.h"
#include "domains/psvn/packed/ground.h"
#include "domains/psvn/packed/program.h"
#include "domains/psvn/packed/rewriting.h"

enum { NEAR_SHARE = 16 };

typedef struct explorer {
    sb_run *run;
    const exploration *order;
    psvn_program program;
    store_layout layout; // With costs, a state's distance follows its key.
    state_store store;
    bucket_queue open;
    uint64_t *keys; // A batch, and one more state's predecessors.
    uint32_t *rules;
    explore_end end;
} explorer;

SB_INLINE bool has_costs(store_layout layout) {
    return layout.record_words > layout.key_words;
}

// Takes room for the likely states while there are few to enter again, and leaves none over.
static size_t room_wanted(const explorer *e, size_t count) {
    size_t likely = e->order->likely_states;
    size_t held = e->store.count;
    bool affordable = likely <= e->run->limits.bytes / (2 * e->store.record_bytes);
    bool near = held >= likely / NEAR_SHARE && held < likely;
    return affordable && near ? max_size(likely - held + 2 * STORE_BATCH_KEYS, count) : count;
}

SB_INLINE bool make_room(explorer *e, store_layout layout, size_t count) {
    e->run->generated += count;
    if (e->store.count > e->order->most_states || e->run->generated > e->order->most_work) {
        e->end = EXPLORE_TOO_LARGE;
        return false;
    }
    return e->store.count + count <= e->store.room ||
           store_reserve(&e->store, layout, room_wanted(e, count));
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

SB_INLINE bool expand_layer(explorer *e, size_t words, size_t head, size_t end) {
    store_layout layout = {words, words};
    while (head < end) {
        size_t count = 0;
        for (; head < end && count < STORE_BATCH_KEYS * 7 / 8; head++) {
            if (run_claim(e->run, 1) == 0) {
                return false;
            }
            count += sb_psvn_apply_rules(&e->program, store_record(&e->store, layout, head), NULL,
                                         e->keys + count * words, e->rules);
        }
        if (!make_room(e, layout, count)) {
            return false;
        }
        store_add_all(&e->store, layout, e->keys, count);
    }
    return true;
}

static bool explore_by_layers(explorer *e) {
    size_t words = e->layout.key_words;
    bool going = true;
    for (size_t head = 0, distance = 0; going && head < e->store.count; distance++) {
        size_t end = e->store.count;
        going = e->order->visit(e->order->context, (int64_t)distance,
                                store_record(&e->store, e->layout, head), end - head) &&
                (words == 1 ? expand_layer(e, 1, head, end) : expand_layer(e, words, head, end));
        head = end;
    }
    return going;
}

static bool expand_by_cost(explorer *e, const uint64_t *key, uint64_t distance) {
    size_t words = e->layout.key_words;
    size_t count = sb_psvn_apply_rules(&e->program, key, NULL, e->keys, e->rules);
    bool going = make_room(e, e->layout, count);
    uint64_t hashes[STORE_BATCH_KEYS];
    for (size_t i = 0; going && i < count; i++) {
        if (i % STORE_BATCH_KEYS == 0) {
            store_prefetch(&e->store, e->layout, e->keys + i * words,
                           min_size(STORE_BATCH_KEYS, count - i), hashes);
        }
        going = relax(e, e->keys + i * words, hashes[i % STORE_BATCH_KEYS],
                      distance + (uint64_t)e->program.costs[e->rules[i]]);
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

static bool prepare(explorer *e, psvn_arena *arena) {
    const exploration *order = e->order;
    psvn_space backward;
    if (!sb_psvn_reverse(arena, order->space, &backward)) {
        return false;
    }
    size_t rules = sb_psvn_ground_count(&backward, backward.rules);
    if (rules > PSVN_MAX_BACKWARD_RULES) {
        e->end = EXPLORE_TOO_BRANCHY;
        return false;
    }
    e->run->generated += rules * backward.positions;
    if (e->run->generated > order->most_work) {
        e->end = EXPLORE_TOO_LARGE;
        return false;
    }
    e->keys = ARENA_ARRAY(arena, uint64_t, (STORE_BATCH_KEYS + rules) * order->layout->words);
    e->rules = ARENA_ARRAY(arena, uint32_t, rules);
    return sb_psvn_compile(arena, &backward, backward.rules, order->layout, &e->program);
}

explore_end sb_psvn_explore(sb_run *run, const exploration *order) {
    size_t words = order->layout->words;
    store_layout layout = {words, words + has_costed_rule(order->space)};
    psvn_arena arena = {.run = run};
    explorer e = {run,
                  order,
                  .layout = layout,
                  .store = store_open(run, layout),
                  .open = queue_open(run),
                  .end = EXPLORE_FAILED};
    bool going = prepare(&e, &arena);
    for (size_t g = 0; going && g < order->space->goals.count; g++) {
        going = add_goal(&e, &order->space->goals.items[g]);
    }
    going = going && (has_costs(layout) ? explore_by_cost(&e) : explore_by_layers(&e));
    sb_queue_close(&e.open);
    sb_store_close(&e.store);
    sb_arena_free(&arena);
    return going ? EXPLORED : e.end;
}
