// IDA* for puzzles where many paths lead to one state.
//
// A table of bounded size keeps the cheapest way found to the first states met, across iterations.
// Once it holds every reachable state, an iteration cuts nothing off, which proves an instance
// unsolvable. States that do not fit are only checked against the path, which still ends.
#ifndef SB_ALGORITHMS_DEPTH_FIRST_GRAPH_DESCENT_H
#define SB_ALGORITHMS_DEPTH_FIRST_GRAPH_DESCENT_H

#include "algorithms/depth_first/deepening.h"
#include "containers/state_store.h"

#include <sched.h>

// The word after each key in the table.
typedef struct visit_note {
    int32_t g;
    int32_t iteration; // The last that came by at that cost.
} __attribute__((may_alias)) visit_note;

// A node is also its own mark on the path.
typedef struct graph_node {
    search_step step;
    int32_t g;
    uint32_t depth;
    uint64_t key[];
} __attribute__((may_alias)) graph_node;

// A team's table is in many parts, so that its threads seldom want the same lock.
typedef struct table_part {
    _Alignas(64) atomic_bool locked;
    state_store store;
} table_part;

typedef struct graph_search {
    const puzzle *p;
    size_t part_count;
    size_t part_states;
    table_part parts[MAX_SHARDS];
} graph_search;

SB_INLINE size_t graph_node_bytes(const puzzle *p) {
    return sizeof(graph_node) + puzzle_words(p) * sizeof(uint64_t);
}

SB_INLINE graph_node *node_at(const puzzle *p, void *nodes, size_t index) {
    return (graph_node *)((char *)nodes + index * graph_node_bytes(p));
}

SB_INLINE bool is_on_path(const puzzle *p, const descent *d, const graph_node *node) {
    for (size_t depth = 0; depth < node->depth; depth++) {
        if (key_equal(node_at(p, d->path, depth)->key, node->key, puzzle_words(p))) {
            return true;
        }
    }
    return false;
}

typedef enum visit_choice { PASS_BY, EXPAND, WAIT, GIVE_UP } visit_choice;

SB_INLINE visit_note *note_at(const state_store *table, store_layout layout, uint32_t number) {
    return (visit_note *)(store_record(table, layout, number) + layout.key_words);
}

SB_INLINE bool has_been_by(visit_note note, int g, const descent *d) {
    return note.g < g || (note.g == g && note.iteration == d->iteration);
}

SB_INLINE visit_choice consult_table(const graph_search *s, state_store *table, descent *d,
                                     const graph_node *node) {
    const puzzle *p = s->p;
    store_layout layout = noted_layout(puzzle_words(p));
    uint32_t number = store_find(table, layout, node->key, key_hash(node->key, layout.key_words));
    bool has_room = table->count < s->part_states;
    if (number != STORE_ABSENT) {
        if (has_been_by(*note_at(table, layout, number), node->g, d)) {
            return PASS_BY;
        }
    } else if (!has_room && is_on_path(p, d, node)) {
        return PASS_BY;
    }
    int h = max_int(estimate(p, d->run, node->key), puzzle_least_cost(p));
    if (h == DEAD_END || node->g + h > d->bound) {
        d->next_bound = min_int(d->next_bound, h == DEAD_END ? SB_NO_WAY : node->g + h);
        return PASS_BY;
    }
    if (d->allowed == 0) {
        return WAIT;
    }
    if (number == STORE_ABSENT && has_room &&
        (number = store_put(table, layout, node->key)) == STORE_ABSENT) {
        return GIVE_UP;
    }
    if (number != STORE_ABSENT) {
        *note_at(table, layout, number) = (visit_note){node->g, d->iteration};
    }
    return EXPAND;
}

SB_INLINE table_part *lock_part(graph_search *s, const uint64_t *key) {
    bool shared = s->part_count > 1;
    table_part *part = &s->parts[shared ? shard_of(key, puzzle_words(s->p), s->part_count) : 0];
    while (shared && atomic_exchange_explicit(&part->locked, true, memory_order_acquire)) {
        sched_yield();
    }
    return part;
}

SB_INLINE void unlock_part(table_part *part) {
    atomic_store_explicit(&part->locked, false, memory_order_release);
}

SB_INLINE visit_choice choose_visit(graph_search *s, descent *d, const graph_node *node) {
    table_part *part = lock_part(s, node->key);
    visit_choice choice = consult_table(s, &part->store, d, node);
    unlock_part(part);
    return choice;
}

// Replaces the last node of the stack with its children, the first of them last.
SB_INLINE bool push_children(const puzzle *p, descent *d, const graph_node *node) {
    uint64_t children[STEP_WORDS];
    search_step steps[PUZZLE_MAX_STEPS];
    int costs[PUZZLE_MAX_STEPS];
    size_t count = expand_pruned(p, d->run, node->key, children, steps, costs);
    graph_node parent = *node;
    size_t bytes = graph_node_bytes(p);
    if (SB_RARELY(d->pending + count > d->stack_capacity || parent.depth + 2 > d->path_capacity) &&
        !descent_reserve(d, d->pending + count, bytes, parent.depth + 2, bytes)) {
        return false;
    }
    while (count-- > 0) {
        graph_node *child = node_at(p, d->stack, d->pending++);
        *child = (graph_node){steps[count], parent.g + costs[count], parent.depth + 1};
        key_copy(child->key, children + count * puzzle_words(p), puzzle_words(p));
    }
    return true;
}

static descent_stop advance_in_graph(void *context, descent *d) {
    graph_search *s = context;
    const puzzle *p = s->p;
    while (d->pending > 0) {
        const graph_node *node = node_at(p, d->stack, d->pending - 1);
        bool goal = puzzle_is_goal(p, node->key);
        visit_choice choice = goal ? PASS_BY : choose_visit(s, d, node);
        if (SB_RARELY(choice >= WAIT)) {
            return choice == WAIT ? DESCENT_PAUSED : DESCENT_FAILED;
        }
        d->pending--;
        d->generated += node->depth > 0;
        if (goal || choice == EXPAND) {
            memcpy(node_at(p, d->path, node->depth), node, graph_node_bytes(p));
        }
        if (SB_RARELY(goal) && node->g <= d->bound) {
            d->goal_depth = node->depth;
            d->goal_cost = node->g;
            return DESCENT_AT_GOAL;
        }
        d->next_bound = min_int(d->next_bound, goal ? node->g : SB_NO_WAY);
        d->allowed -= choice == EXPAND;
        if (choice == EXPAND && !push_children(p, d, node)) {
            return DESCENT_FAILED;
        }
    }
    return DESCENT_ENDED;
}

static bool write_graph_solution(const void *context, descent *d) {
    const puzzle *p = ((const graph_search *)context)->p;
    int length = 0;
    for (size_t depth = 1; depth <= d->goal_depth; depth++) {
        length += node_at(p, d->path, depth)->step.length;
    }
    sb_move *moves = sb_solution(d->run, length);
    for (size_t depth = 1; moves != NULL && depth <= d->goal_depth; depth++) {
        const search_step *step = &node_at(p, d->path, depth)->step;
        moves = mempcpy(moves, step->moves, step->length);
    }
    return moves != NULL;
}

static size_t graph_depth(const void *context, const void *node) {
    (void)context;
    return ((const graph_node *)node)->depth;
}

// The method gets a graph_search as its context.
static sb_status deepen_with_table(sb_run *run, const puzzle *p, descent_method method) {
    store_layout layout = noted_layout(puzzle_words(p));
    graph_search s;
    s.p = p;
    s.part_count = run->threads > 1 ? MAX_SHARDS : 1;
    s.part_states = (size_t)run->own.parameters[PARAMETER_TABLE] / s.part_count /
                    (layout.record_words * sizeof(uint64_t));
    for (size_t i = 0; i < s.part_count; i++) {
        s.parts[i] = (table_part){false, store_open(run, layout)};
        s.parts[i].store.siblings = s.part_count;
    }
    method.context = &s;
    sb_status status = deepen(run, &method, max_int(run->initial_h, puzzle_least_cost(p)));
    size_t stored = 0;
    for (size_t i = 0; i < s.part_count; i++) {
        stored += s.parts[i].store.count;
        sb_store_close(&s.parts[i].store);
    }
    sb_note_stored(run, stored);
    return status;
}

static sb_status deepen_graph(sb_run *run, const puzzle *p, const uint64_t *start) {
    size_t bytes = graph_node_bytes(p);
    uint64_t root[sizeof(graph_node) / sizeof(uint64_t) + PUZZLE_MAX_WORDS] = {0};
    key_copy(node_at(p, root, 0)->key, start, puzzle_words(p));
    return deepen_with_table(run, p,
                             (descent_method){NULL, root, bytes, bytes, graph_depth,
                                              advance_in_graph, write_graph_solution});
}

#endif
