// Judges a heuristic and pruning rules against distances measured on the state graph itself.
#include "containers/census.h"
#include "containers/key.h"
#include "engine/engine.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct graph_edge {
    uint32_t from;
    uint32_t next; // The next edge into the same state, plus 1.
    sb_cost cost;
} graph_edge;

// The words after each key.
typedef struct graph_node {
    uint32_t first_edge; // The latest edge into the state, plus 1.
    bool is_goal;
    bool is_walked;
    sb_cost distance;
    sb_cost estimate; // The highest that any search has for it.
} graph_node;

typedef struct audit {
    sb_problem reversed; // The edges that were found, between keys that are states' numbers.
    sb_audit_report *report;
    uint64_t max_states;
    sb_answer path;
    const sb_problem *problem;
    sb_store states;
    sb_cost worst_excess;
    graph_edge *edges;
    size_t edge_count;
    size_t edge_capacity;
    // The latest expansion.
    sb_block children;
    sb_move moves[MOST_SUCCESSORS];
    sb_cost costs[MOST_SUCCESSORS];
} audit;

static graph_node *node_of(const audit *a, size_t number) {
    return (graph_node *)sb_store_own(&a->states, number);
}

static sb_state estimate(const sb_problem *problem, const uint64_t *key) {
    sb_state state = {0};
    problem->estimate(problem, key, &state, 1, SB_NEVER);
    return state;
}

static bool add_state(audit *a, const uint64_t *key) {
    size_t before = a->states.count;
    uint32_t number = sb_store_add(&a->states, key);
    if (number == before) {
        *node_of(a, number) = (graph_node){.distance = SB_NEVER};
    }
    return number != SB_ABSENT;
}

// Estimates a block of the states from `first` on, and returns the number of the next.
static size_t estimate_from(audit *a, size_t first) {
    sb_block *block = &a->children;
    size_t words = a->problem->key_words;
    size_t count = min_size(a->states.count - first, SB_BLOCK_PARENTS);
    for (size_t i = 0; i < count; i++) {
        key_copy(block->keys + i * words, sb_store_key(&a->states, first + i), words);
        block->states[i] = (sb_state){0};
    }
    a->problem->estimate(a->problem, block->keys, block->states, count, SB_NEVER);
    for (size_t i = 0; i < count; i++) {
        node_of(a, first + i)->is_goal = block->states[i].is_goal;
        node_of(a, first + i)->estimate = block->states[i].estimate;
    }
    return first + count;
}

static size_t expand(audit *a, const uint64_t *key) {
    return a->problem->list_moves(a->problem, key, a->children.keys, a->moves, a->costs);
}

// With an optimal path in the graph, even a small part of a huge space has true distances.
static bool add_path(audit *a) {
    uint64_t key[SB_MAX_KEY_WORDS];
    size_t words = a->problem->key_words;
    key_copy(key, a->problem->start, words);
    for (int i = 0; add_state(a, key); i++) {
        if (i >= a->path.length) {
            return true;
        }
        size_t count = expand(a, key);
        const sb_move *played = memchr(a->moves, a->path.moves[i], count);
        key_copy(key, a->children.keys + (size_t)(played - a->moves) * words, words);
    }
    return false;
}

static bool add_edge(audit *a, size_t from, size_t to, sb_cost cost) {
    graph_edge *edges =
        sb_reserve(a->states.run, a->edges, &a->edge_capacity, a->edge_count + 1, sizeof *edges);
    if (edges == NULL) {
        return false;
    }
    a->edges = edges;
    edges[a->edge_count++] = (graph_edge){(uint32_t)from, node_of(a, to)->first_edge, cost};
    node_of(a, to)->first_edge = (uint32_t)a->edge_count;
    return a->edge_count < UINT32_MAX;
}

static bool explore(audit *a) {
    a->report->exhaustive = true;
    for (size_t from = 0, estimated = 0; from < a->states.count; from++) {
        estimated = from == estimated ? estimate_from(a, from) : estimated;
        size_t count = node_of(a, from)->is_goal ? 0 : expand(a, sb_store_key(&a->states, from));
        for (size_t i = 0; i < count; i++) {
            const uint64_t *child = a->children.keys + i * a->problem->key_words;
            if (a->states.count < a->max_states && !add_state(a, child)) {
                return false;
            }
            uint32_t to = sb_store_find(&a->states, child);
            a->report->exhaustive &= to != SB_ABSENT;
            if (to != SB_ABSENT && !add_edge(a, from, to, a->costs[i])) {
                return false;
            }
        }
    }
    return true;
}

static size_t list_edges_into(const sb_problem *reversed, const uint64_t *number, uint64_t *origins,
                              sb_move *moves, sb_cost *costs) {
    const audit *a = (const audit *)reversed;
    size_t count = 0;
    for (uint32_t edge = node_of(a, *number)->first_edge; edge != 0;
         edge = a->edges[edge - 1].next) {
        origins[count] = a->edges[edge - 1].from;
        moves[count] = 0;
        costs[count++] = a->edges[edge - 1].cost;
    }
    return count;
}

static bool note_distance(void *context, const uint64_t *number, sb_cost distance, size_t known) {
    const audit *a = context;
    node_of(a, *number)->distance = distance;
    a->report->states_with_distance = known;
    return true;
}

static bool measure_distances(audit *a, sb_run *run) {
    size_t bytes = a->states.count * sizeof(uint64_t);
    uint64_t *goals = sb_alloc(run, bytes);
    census_space space = {&a->reversed, true, goals, 0, 0};
    a->reversed = (sb_problem){.key_words = 1, .list_moves = list_edges_into};
    for (size_t number = 0; goals != NULL && number < a->states.count; number++) {
        size_t edges = 0;
        for (uint32_t edge = node_of(a, number)->first_edge; edge != 0;
             edge = a->edges[edge - 1].next) {
            edges++;
        }
        a->reversed.most_moves = max_size(a->reversed.most_moves, edges);
        goals[space.start_count] = number;
        space.start_count += node_of(a, number)->is_goal;
    }
    bool measured = goals != NULL && sb_visit_by_cost(run, &space, note_distance, a);
    sb_free(run, goals, bytes);
    return measured;
}

// An error in an incremental estimate builds up along the walk, as it would in a search.
static bool note_walked_estimate(const uint64_t *key, sb_cost walked, void *context) {
    const audit *a = context;
    uint32_t number = sb_store_find(&a->states, key);
    if (number == SB_ABSENT) {
        return false;
    }
    graph_node *node = node_of(a, number);
    bool is_first = !node->is_walked;
    node->is_walked = true;
    node->estimate = max_cost(node->estimate, walked);
    return node->estimate != SB_NEVER && is_first;
}

static bool follow_walk(audit *a, sb_run *run) {
    const kernel_walk *walk = sb_kernel_for(run->instance)->walk;
    if (walk == NULL || run->heuristic < 0) {
        return true;
    }
    void *context = sb_alloc_zeroed(run, walk->context_bytes);
    bool followed = context != NULL &&
                    walk->visit(walk->open(context, a->problem).context, note_walked_estimate, a);
    sb_free(run, context, walk->context_bytes);
    return followed;
}

// An estimate may rest on the way to a state, where that way is part of a cheapest solution. In a
// part of the graph, a step of several moves may only seem to be.
static void follow_optimal_steps(audit *a, size_t first) {
    const sb_problem *problem = a->problem;
    sb_block *children = &a->children;
    sb_parent parents[SB_BLOCK_PARENTS] = {0};
    bool goes_on[SB_BLOCK_PARENTS] = {0};
    size_t count = 0;
    for (size_t n = first; n < min_size(first + problem->block_parents, a->states.count); n++) {
        if (node_of(a, n)->distance != 0 && node_of(a, n)->distance != SB_NEVER) {
            parents[count++] = (sb_parent){sb_store_key(&a->states, n), .name = (uint32_t)n};
        }
    }
    problem->expand(problem, parents, count, children);
    problem->estimate(problem, children->keys, children->states, children->count, SB_NEVER);
    for (size_t i = 0; i < children->count; i++) {
        const sb_state *state = &children->states[i];
        uint32_t found = sb_store_find(&a->states, children->keys + i * problem->key_words);
        graph_node *child = found != SB_ABSENT ? node_of(a, found) : NULL;
        if (child != NULL && child->distance == node_of(a, state->parent)->distance - state->cost) {
            child->estimate = max_cost(child->estimate, state->estimate);
            goes_on[state->parent - first] = true;
        }
    }
    for (size_t i = 0; a->report->exhaustive && i < count; i++) {
        a->report->harmful_prunings += !goes_on[parents[i].name - first];
    }
}

static bool is_consistent(const audit *a, const graph_edge *edge, size_t to) {
    const sb_problem *backward = a->problem->backward;
    sb_cost before = node_of(a, edge->from)->estimate;
    return (before <= node_of(a, to)->estimate + edge->cost || before == SB_NEVER) &&
           (backward == NULL ||
            estimate(backward, sb_store_key(&a->states, to)).estimate <=
                estimate(backward, sb_store_key(&a->states, edge->from)).estimate + edge->cost);
}

static void judge_state(audit *a, size_t number) {
    sb_audit_report *report = a->report;
    const graph_node *node = node_of(a, number);
    for (uint32_t edge = node->first_edge; edge != 0; edge = a->edges[edge - 1].next) {
        report->inconsistent_moves += !is_consistent(a, &a->edges[edge - 1], number);
    }
    if (node->distance == SB_NEVER) {
        return;
    }
    report->overestimates += node->estimate > node->distance;
    if (node->estimate - node->distance > a->worst_excess) {
        int dead_end = sb_domain_has_costs(a->problem->instance->domain) ? SB_NO_WAY : SB_DEAD_END;
        a->worst_excess = node->estimate - node->distance;
        sb_cost unit = sb_cost_unit(a->problem->instance->domain);
        double scale = unit > 1 ? 1000 / (double)unit : 1;
        report->estimate = node->estimate != SB_NEVER
                               ? (int)fmin(ceil((double)node->estimate * scale), INT_MAX)
                               : dead_end;
        report->distance = (int)fmin((double)node->distance * scale, INT_MAX - 1);
        a->problem->unpack(a->problem, sb_store_key(&a->states, number), report->board);
    }
}

static sb_status audit_problem(sb_run *run, const sb_problem *problem, void *context) {
    audit *a = context;
    a->problem = problem;
    a->states = sb_store_open(run, problem->key_words, sizeof(graph_node) / sizeof(uint64_t));
    bool measured = add_path(a) && explore(a) && measure_distances(a, run) && follow_walk(a, run);
    bool knows_steps = measured && (run->pruning == 0 || a->report->exhaustive);
    for (size_t first = 0; knows_steps && first < a->states.count;
         first += problem->block_parents) {
        follow_optimal_steps(a, first);
    }
    for (size_t number = 0; measured && number < a->states.count; number++) {
        judge_state(a, number);
    }
    a->report->states = a->states.count;
    sb_free(run, a->edges, a->edge_capacity * sizeof *a->edges);
    sb_store_close(&a->states);
    return measured ? SB_SOLVED : SB_MEMOUT;
}

static sb_status audit_run(sb_run *run, void *context) {
    return sb_kernel_for(run->instance)->open(run, audit_problem, context);
}

bool sb_audit(const sb_solver *solver, const sb_instance *instance, uint64_t max_states,
              sb_audit_report *report) {
    enum { PATH_EXPANSIONS_PER_STATE = 20 };
    memset(report, 0, sizeof *report);
    equipped_run equipped;
    sb_equip(&equipped, solver->method, instance, &(sb_limits){0});
    const sb_heuristic_spec *heuristic = sb_method_heuristic(&equipped.method);
    equipped.run.two_way = heuristic != &sb_zero_heuristic && (heuristic->traits & SB_TWO_WAY) != 0;
    const kernel_walk *walk = sb_kernel_for(instance)->walk;
    equipped.run.skips_repeats = walk != NULL && equipped.run.heuristic >= 0 &&
                                 equipped.run.heuristic == walk->probed_heuristic;
    sb_solver guide;
    audit *a = calloc(1, sizeof *a);
    bool audited = a != NULL && sb_equip_tables(&equipped) &&
                   sb_solver_find(SB_DEFAULT_SOLVER, instance->domain, &guide, &(sb_error){0});
    if (audited) {
        sb_result guided;
        uint64_t expansions = min_size(max_states, UINT32_MAX) * PATH_EXPANSIONS_PER_STATE + 1;
        sb_solve(&guide, instance, &(sb_limits){.nodes = expansions}, &guided);
        a->report = report;
        a->max_states = max_states;
        a->path = guided.answer;
        audited = sb_with_heuristic(&equipped.run, audit_run, a) == SB_SOLVED;
        free(guided.answer.moves);
    }
    free(a);
    return audited;
}
