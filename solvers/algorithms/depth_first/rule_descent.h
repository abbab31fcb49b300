// IDA* for a kernel with PUZZLE_HAS_RULES, which leaves out the rules that are needless after the
// last one. Every move must cost at least 1.
//
// graph_descent.h's table holds the first states met, and below a state that does not fit lies a
// plain tree. What is left of the cheapest ways to a state is the first in the order of rules. One
// thread meets that way before the others, so its table never cuts it off. A team has no such
// order, and so tries all rules from a state in the table.
#ifndef SB_ALGORITHMS_DEPTH_FIRST_RULE_DESCENT_H
#define SB_ALGORITHMS_DEPTH_FIRST_RULE_DESCENT_H

#include "algorithms/depth_first/graph_descent.h"

// A node is also its own mark on the path.
typedef struct rule_node {
    uint32_t rule;
    int32_t g;
    int32_t f; // As g only at a goal.
    uint32_t depth : 31;
    uint32_t is_below_table : 1;
    uint64_t key[];
} __attribute__((may_alias)) rule_node;

SB_INLINE size_t rule_node_bytes(size_t words) {
    return sizeof(rule_node) + words * sizeof(uint64_t);
}

SB_INLINE rule_node *rule_node_at(void *nodes, size_t index, size_t words) {
    return (rule_node *)((char *)nodes + index * rule_node_bytes(words));
}

SB_INLINE int cost_of_rule(const puzzle *p, uint32_t rule) {
    return HAS_COSTS ? puzzle_rule_cost(p, rule) : 1;
}

// Marks a node that finds no room.
SB_OUTLINE visit_choice note_visit(graph_search *s, const descent *d, rule_node *node) {
    store_layout layout = noted_layout(puzzle_words(s->p));
    table_part *part = lock_part(s, node->key);
    state_store *table = &part->store;
    uint32_t number = store_find(table, layout, node->key, key_hash(node->key, layout.key_words));
    visit_choice choice = EXPAND;
    if (number != STORE_ABSENT) {
        choice = has_been_by(*note_at(table, layout, number), node->g, d) ? PASS_BY : EXPAND;
    } else if (table->count >= s->part_states) {
        node->is_below_table = true;
    } else if ((number = store_put(table, layout, node->key)) == STORE_ABSENT) {
        choice = GIVE_UP;
    }
    if (choice == EXPAND && number != STORE_ABSENT) {
        *note_at(table, layout, number) = (visit_note){node->g, d->iteration};
    }
    unlock_part(part);
    return choice;
}

SB_OUTLINE void estimate_children(const puzzle *p, const descent *d, int g, const uint64_t *keys,
                                  const uint32_t *rules, size_t count, int *estimates) {
    if (d->run->heuristic < 0) {
        for (size_t i = 0; i < count; i++) {
            estimates[i] = estimate(p, d->run, keys + i * puzzle_words(p));
        }
        return;
    }
    int enough[PUZZLE_MAX_MOVES];
    for (size_t i = 0; i < count; i++) {
        enough[i] = d->bound - g - cost_of_rule(p, rules[i]);
    }
    if (count > 0) {
        puzzle_estimate_all(p, d->run->heuristic, keys, count, enough, estimates);
    }
}

// Pushes the children that are within the bound, the first of them last.
SB_INLINE void expand_by_rules(const graph_search *s, descent *d, const rule_node *node,
                               size_t words, bool informed) {
    const puzzle *p = s->p;
    uint64_t children[SUCCESSOR_WORDS];
    uint32_t rules[PUZZLE_MAX_MOVES];
    int estimates[PUZZLE_MAX_MOVES];
    bool skips = s->part_count == 1 || node->is_below_table;
    size_t count = puzzle_expand_after(p, node->key, skips ? node->rule : NO_RULE, children, rules);
    if (informed) {
        estimate_children(p, d, node->g, children, rules, count, estimates);
    }
    rule_node child = *node;
    child.depth++;
    const int parent_g = child.g;
    const int bound = d->bound;
    int next_bound = d->next_bound;
    rule_node *top = rule_node_at(d->stack, d->pending, words);
    size_t pushed = 0;
    for (size_t i = count; i-- > 0;) {
        const uint64_t *key = children + i * words;
        int h = informed ? estimates[i] : 0;
        h = h == 0 && SB_RARELY(puzzle_is_goal(p, key)) ? 0 : max_int(h, puzzle_least_cost(p));
        child.rule = rules[i];
        child.g = parent_g + cost_of_rule(p, rules[i]);
        child.f = h != DEAD_END ? child.g + h : SB_NO_WAY;
        if (child.f > bound) {
            next_bound = min_int(next_bound, child.f);
            continue;
        }
        rule_node *place = rule_node_at(top, pushed++, words);
        *place = child;
        key_copy(place->key, key, words);
    }
    d->next_bound = next_bound;
    d->pending += pushed;
    d->generated += count;
}

SB_INLINE descent_stop descend_by_rules(graph_search *s, descent *d, size_t words, bool informed) {
    size_t most_moves = puzzle_most_moves(s->p);
    size_t bytes = rule_node_bytes(words);
    while (d->pending > 0) {
        const rule_node *next = rule_node_at(d->stack, d->pending - 1, words);
        size_t depth = next->depth;
        if (SB_RARELY(d->allowed == 0) && next->f != next->g) {
            return DESCENT_PAUSED;
        }
        rule_node *node = memcpy(rule_node_at(d->path, depth, words), next, bytes);
        d->pending--;
        if (HAS_COSTS && node->f > d->bound) { // A solution has lowered the bound.
            d->next_bound = min_int(d->next_bound, node->f);
            continue;
        }
        if (SB_RARELY(node->f == node->g)) {
            d->goal_depth = depth;
            d->goal_cost = node->g;
            return DESCENT_AT_GOAL;
        }
        // The rules do not always show that a move undoes the last.
        if (depth >= 2 &&
            key_equal(node->key, rule_node_at(d->path, depth - 2, words)->key, words)) {
            continue;
        }
        visit_choice choice = node->is_below_table ? EXPAND : note_visit(s, d, node);
        if (choice == PASS_BY) {
            continue;
        }
        bool is_full = d->pending + most_moves > d->stack_capacity || depth + 2 > d->path_capacity;
        if (choice == GIVE_UP ||
            (SB_RARELY(is_full) &&
             !descent_reserve(d, d->pending + most_moves, bytes, depth + 2, bytes))) {
            return DESCENT_FAILED;
        }
        d->allowed--;
        expand_by_rules(s, d, rule_node_at(d->path, depth, words), words, informed);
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

static bool write_rule_solution(const void *context, descent *d) {
    const puzzle *p = ((const graph_search *)context)->p;
    size_t words = puzzle_words(p);
    sb_move *moves = sb_solution(d->run, (int)d->goal_depth);
    for (size_t depth = 0; moves != NULL && depth < d->goal_depth; depth++) {
        uint64_t children[SUCCESSOR_WORDS];
        uint32_t rules[PUZZLE_MAX_MOVES];
        size_t count = puzzle_expand_after(p, rule_node_at(d->path, depth, words)->key, NO_RULE,
                                           children, rules);
        for (size_t i = 0; i < count; i++) {
            moves[depth] = rules[i] == rule_node_at(d->path, depth + 1, words)->rule ? (sb_move)i
                                                                                     : moves[depth];
        }
    }
    return moves != NULL;
}

static size_t rule_depth(const void *context, const void *node) {
    (void)context;
    return ((const rule_node *)node)->depth;
}

static sb_status deepen_by_rules(sb_run *run, const puzzle *p, const uint64_t *start) {
    size_t bytes = rule_node_bytes(puzzle_words(p));
    uint64_t root[sizeof(rule_node) / sizeof(uint64_t) + PUZZLE_MAX_WORDS] = {0};
    *(rule_node *)root = (rule_node){.rule = NO_RULE, .f = puzzle_least_cost(p)};
    key_copy(((rule_node *)root)->key, start, puzzle_words(p));
    return deepen_with_table(run, p,
                             (descent_method){NULL, root, bytes, bytes, rule_depth,
                                              advance_by_rules, write_rule_solution});
}

#endif
