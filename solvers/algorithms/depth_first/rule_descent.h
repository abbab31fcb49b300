// IDA* for a kernel with PUZZLE_HAS_RULES, which leaves out the rules that are needless after the
// last one. Every move must cost at least 1. Nodes of one depth are expanded together, so that
// their look-ups overlap and few branches depend on a state.
//
// graph_descent.h's table holds the first states met, and below a state that does not fit lies a
// plain tree. What is left of the cheapest ways to a state is the first in the order of rules. At
// unit cost one thread meets that way before the others, so its table never cuts it off. Otherwise
// there is no such order, and all rules are tried from a state in the table.
#ifndef SB_ALGORITHMS_DEPTH_FIRST_RULE_DESCENT_H
#define SB_ALGORITHMS_DEPTH_FIRST_RULE_DESCENT_H

#include "algorithms/depth_first/graph_descent.h"

enum {
    BATCH_MOVES = 1024,
    BATCH_WORDS = SUCCESSOR_WORDS > BATCH_MOVES ? SUCCESSOR_WORDS : BATCH_MOVES,
};

typedef struct rule_node {
    rule_move move; // From a state of the batch above.
    int32_t g;
    int32_t f; // As g only at a goal.
    uint32_t depth : 31;
    uint32_t is_below_table : 1;
    uint64_t key[];
} __attribute__((may_alias)) rule_node;

// The latest batch at one depth.
typedef struct rule_mark {
    rule_move moves[RULE_BATCH];
    uint64_t keys[];
} __attribute__((may_alias)) rule_mark;

// What else is known of a batch while it is expanded.
typedef struct rule_batch {
    rule_mark *mark;
    size_t count;
    size_t depth;
    int g[RULE_BATCH];
    bool is_below_table[RULE_BATCH];
} rule_batch;

SB_INLINE size_t batch_states(const puzzle *p) {
    size_t moves = puzzle_most_moves(p);
    return min_size(RULE_BATCH, min_size(BATCH_MOVES, BATCH_WORDS / puzzle_words(p)) / moves);
}

SB_INLINE size_t rule_node_bytes(size_t words) {
    return sizeof(rule_node) + words * sizeof(uint64_t);
}

SB_INLINE size_t rule_mark_bytes(size_t words) {
    return sizeof(rule_mark) + RULE_BATCH * words * sizeof(uint64_t);
}

SB_INLINE rule_node *rule_node_at(const descent *d, size_t index, size_t words) {
    return (rule_node *)((char *)d->stack + index * rule_node_bytes(words));
}

SB_INLINE rule_mark *rule_mark_at(const descent *d, size_t depth, size_t words) {
    return (rule_mark *)((char *)d->path + depth * rule_mark_bytes(words));
}

SB_INLINE int cost_of_move(const puzzle *p, rule_move move) {
    return HAS_COSTS ? puzzle_rule_cost(p, rule_of(move)) : 1;
}

// The rules do not always show that a move undoes the last.
SB_INLINE bool undoes_last_move(const descent *d, const rule_node *node, size_t words) {
    if (node->depth < 2) {
        return false;
    }
    rule_move last = rule_mark_at(d, node->depth - 1U, words)->moves[parent_of(node->move)];
    const uint64_t *before = rule_mark_at(d, node->depth - 2U, words)->keys;
    return key_equal(node->key, before + parent_of(last) * words, words);
}

// Takes nodes of one depth from the stack, but no goal. True if all lie below the table.
SB_INLINE bool take_rule_batch(descent *d, size_t most, size_t words, rule_batch *b) {
    descent local = *d;
    rule_mark *mark = b->mark;
    size_t depth = b->depth;
    size_t count = 0;
    bool below = true;
    for (; count < most && local.pending > 0; local.pending--) {
        const rule_node *node = rule_node_at(&local, local.pending - 1, words);
        if (node->depth != depth || node->f == node->g) {
            break;
        }
        if (HAS_COSTS && node->f > local.bound) { // A solution has lowered the bound.
            d->next_bound = min_int(d->next_bound, node->f);
            continue;
        }
        mark->moves[count] = node->move;
        key_copy(mark->keys + count * words, node->key, words);
        b->g[count] = node->g;
        below &= b->is_below_table[count] = node->is_below_table;
        count += !undoes_last_move(&local, node, words);
    }
    d->pending = local.pending;
    b->count = count;
    return below;
}

// Marks a state that finds no room.
SB_INLINE visit_choice note_visit(graph_search *s, const descent *d, const uint64_t *key, int g,
                                  bool *is_below_table) {
    store_layout layout = noted_layout(puzzle_words(s->p));
    table_part *part = lock_part(s, key);
    state_store *table = &part->store;
    uint32_t number = store_find(table, layout, key, key_hash(key, layout.key_words));
    visit_choice choice = EXPAND;
    if (number != STORE_ABSENT) {
        choice = has_been_by(*note_at(table, layout, number), g, d) ? PASS_BY : EXPAND;
    } else if (table->count >= s->part_states) {
        *is_below_table = true;
    } else if ((number = store_put(table, layout, key)) == STORE_ABSENT) {
        choice = GIVE_UP;
    }
    if (choice == EXPAND && number != STORE_ABSENT) {
        *note_at(table, layout, number) = (visit_note){g, d->iteration};
    }
    unlock_part(part);
    return choice;
}

// Drops the states that the table has seen, and says which rule each of the others follows. False
// if the run has failed.
SB_OUTLINE bool sift_batch(graph_search *s, const descent *d, rule_batch *b, rule_move *latest) {
    size_t words = puzzle_words(s->p);
    rule_mark *mark = b->mark;
    bool alone = s->part_count == 1;
    if (alone && s->parts->store.count > 0) {
        store_prefetch(&s->parts->store, noted_layout(words), mark->keys, b->count,
                       (uint64_t[RULE_BATCH]){0});
    }
    size_t kept = 0;
    for (size_t i = 0; i < b->count; i++) {
        const uint64_t *key = mark->keys + i * words;
        bool below = b->is_below_table[i];
        visit_choice choice = below ? EXPAND : note_visit(s, d, key, b->g[i], &below);
        if (choice == GIVE_UP) {
            return false;
        }
        memmove(mark->keys + kept * words, key, words * sizeof *key);
        mark->moves[kept] = mark->moves[i];
        latest[kept] = below || (alone && !HAS_COSTS) ? mark->moves[i] : NO_MOVE;
        b->g[kept] = b->g[i];
        b->is_below_table[kept] = below;
        kept += choice == EXPAND;
    }
    b->count = kept;
    return true;
}

SB_OUTLINE void estimate_children(const puzzle *p, const descent *d, const uint64_t *keys,
                                  const int *g, size_t count, int *estimates) {
    if (d->run->heuristic < 0) {
        for (size_t i = 0; i < count; i++) {
            estimates[i] = estimate(p, d->run, keys + i * puzzle_words(p));
        }
        return;
    }
    int enough[BATCH_MOVES];
    for (size_t i = 0; i < count; i++) {
        enough[i] = d->bound - g[i];
    }
    if (count > 0) {
        puzzle_estimate_all(p, d->run->heuristic, keys, count, enough, estimates);
    }
}

// Pushes the children that are within the bound, the first of them last.
SB_INLINE void expand_rule_batch(const puzzle *p, descent *d, const rule_batch *b,
                                 const rule_move *latest, size_t words, bool informed) {
    uint64_t children[BATCH_WORDS];
    rule_move moves[BATCH_MOVES + SPARE_MOVES];
    int g[BATCH_MOVES];
    int f[BATCH_MOVES];
    uint16_t within[BATCH_MOVES];
    size_t count = puzzle_expand_after(p, b->mark->keys, b->count, latest, children, moves);
    for (size_t i = 0; i < count; i++) {
        g[i] = (HAS_COSTS ? b->g[parent_of(moves[i])] : (int)b->depth) + cost_of_move(p, moves[i]);
    }
    if (informed) {
        estimate_children(p, d, children, g, count, f);
    }
    const int bound = d->bound;
    int next_bound = d->next_bound;
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        int h = informed ? f[i] : 0;
        bool is_goal = h == 0 && puzzle_is_goal(p, children + i * words);
        f[i] = h != DEAD_END ? g[i] + (is_goal ? 0 : max_int(h, puzzle_least_cost(p))) : SB_NO_WAY;
        next_bound = min_int(next_bound, f[i] > bound ? f[i] : SB_NO_WAY);
        within[kept] = (uint16_t)i;
        kept += f[i] <= bound;
    }
    descent local = *d;
    while (kept > 0) {
        size_t i = within[--kept];
        rule_node *child = rule_node_at(&local, local.pending++, words);
        *child = (rule_node){moves[i], g[i], f[i], (b->depth + 1) & INT32_MAX,
                             b->is_below_table[parent_of(moves[i])]};
        key_copy(child->key, children + i * words, words);
    }
    d->pending = local.pending;
    d->next_bound = next_bound;
    d->generated += count;
}

SB_INLINE descent_stop descend_by_rules(graph_search *s, descent *d, size_t words, bool informed) {
    size_t most = batch_states(s->p);
    rule_batch b;
    rule_move sifted[RULE_BATCH];
    while (d->pending > 0) {
        rule_node next = *rule_node_at(d, d->pending - 1, words);
        bool is_full =
            d->pending + BATCH_MOVES > d->stack_capacity || next.depth >= d->path_capacity;
        if (SB_RARELY(is_full) &&
            !descent_reserve(d, d->pending + BATCH_MOVES, rule_node_bytes(words), next.depth + 1U,
                             rule_mark_bytes(words))) {
            return DESCENT_FAILED;
        }
        b.depth = next.depth;
        b.mark = rule_mark_at(d, b.depth, words);
        if (SB_RARELY(next.f == next.g)) {
            d->pending--;
            b.mark->moves[0] = next.move;
            d->goal_depth = b.depth;
            d->goal_cost = next.g;
            return DESCENT_AT_GOAL;
        }
        if (SB_RARELY(d->allowed == 0)) {
            return DESCENT_PAUSED;
        }
        bool is_below_table = take_rule_batch(d, min_size(most, d->allowed), words, &b);
        if (!is_below_table && !sift_batch(s, d, &b, sifted)) {
            return DESCENT_FAILED;
        }
        d->allowed -= b.count;
        expand_rule_batch(s->p, d, &b, is_below_table ? b.mark->moves : sifted, words, informed);
    }
    return DESCENT_ENDED;
}

static descent_stop advance_by_rules(void *context, descent *d) {
    graph_search *s = context;
    size_t words = puzzle_words(s->p);
    return d->run->heuristic >= 0 || d->run->plugin_heuristic != NULL
               ? descend_by_rules(s, d, words, true)
               : descend_by_rules(s, d, words, false);
}

// A solution names a move by its place among all those of its state.
static bool write_rule_solution(const void *context, descent *d) {
    const puzzle *p = ((const graph_search *)context)->p;
    size_t words = puzzle_words(p);
    sb_move *places = sb_solution(d->run, (int)d->goal_depth);
    for (size_t depth = d->goal_depth, slot = 0; places != NULL && depth > 0; depth--) {
        rule_move played = rule_mark_at(d, depth, words)->moves[slot];
        slot = parent_of(played);
        uint64_t children[SUCCESSOR_WORDS];
        rule_move moves[PUZZLE_MAX_MOVES + SPARE_MOVES];
        size_t count = puzzle_expand_after(
            p, rule_mark_at(d, depth - 1, words)->keys + slot * words, 1, NULL, children, moves);
        size_t place = 0;
        for (size_t i = 0; i < count; i++) {
            place += rule_of(moves[i]) < rule_of(played);
        }
        places[depth - 1] = (sb_move)place;
    }
    return places != NULL;
}

static size_t rule_depth(const void *context, const void *node) {
    (void)context;
    return ((const rule_node *)node)->depth;
}

static sb_status deepen_by_rules(sb_run *run, const puzzle *p, const uint64_t *start) {
    size_t words = puzzle_words(p);
    uint64_t root[sizeof(rule_node) / sizeof(uint64_t) + PUZZLE_MAX_WORDS] = {0};
    *(rule_node *)root = (rule_node){.move = NO_MOVE, .f = puzzle_least_cost(p)};
    key_copy(((rule_node *)root)->key, start, words);
    return deepen_with_table(run, p,
                             (descent_method){NULL, root, rule_node_bytes(words),
                                              rule_mark_bytes(words), rule_depth, advance_by_rules,
                                              write_rule_solution});
}

#endif
