// Judges a heuristic and pruning rules against distances measured on the state graph itself.
#include "containers/bucket_queue.h"
#include "containers/state_store.h"
#include "engine/engine.h"

#include <stdlib.h>
#include <string.h>

typedef struct graph_edge {
    uint32_t from;
    uint32_t next; // The next edge into the same state, plus 1.
    int cost;
} graph_edge;

// The words after each key.
typedef struct graph_node {
    uint32_t first_edge; // The latest edge into the state, plus 1.
    int32_t distance;
    int32_t estimate; // The highest that any search has for it.
    int32_t walked;
} graph_node;

typedef struct audit {
    sb_audit_report *report;
    uint64_t max_states;
    sb_answer path;
    const sb_graph *graph;
    store_layout layout;
    state_store states;
    graph_edge *edges;
    size_t edge_count;
    size_t edge_capacity;
    // The latest expansion.
    uint64_t children[MOST_SUCCESSORS * SB_MAX_KEY_WORDS];
    sb_move moves[MOST_SUCCESSORS];
    int costs[MOST_SUCCESSORS];
} audit;

static uint64_t *key_of(const audit *a, size_t number) {
    return store_record(&a->states, a->layout, number);
}

static graph_node *node_of(const audit *a, size_t number) {
    return (graph_node *)(key_of(a, number) + a->layout.key_words);
}

static uint32_t number_of(const audit *a, const uint64_t *key) {
    return store_find(&a->states, a->layout, key, key_hash(key, a->layout.key_words));
}

static bool add_state(audit *a, const uint64_t *key) {
    size_t before = a->states.count;
    uint32_t number = store_put(&a->states, a->layout, key);
    if (number == before) {
        *node_of(a, number) = (graph_node){0, SB_NO_WAY, a->graph->estimate(a->graph, key), false};
    }
    return number != STORE_ABSENT;
}

static size_t expand(audit *a, const uint64_t *key) {
    return a->graph->expand(a->graph, key, a->children, a->moves, a->costs);
}

// With an optimal path in the graph, even a small part of a huge space has true distances.
static bool add_path(audit *a) {
    uint64_t key[SB_MAX_KEY_WORDS];
    size_t words = a->layout.key_words;
    key_copy(key, a->graph->start, words);
    for (int i = 0; add_state(a, key); i++) {
        if (i >= a->path.length) {
            return true;
        }
        size_t count = expand(a, key);
        const sb_move *played = memchr(a->moves, a->path.moves[i], count);
        key_copy(key, a->children + (size_t)(played - a->moves) * words, words);
    }
    return false;
}

static bool add_edge(audit *a, size_t from, size_t to, int cost) {
    graph_edge *edges =
        run_reserve(a->states.run, a->edges, &a->edge_capacity, a->edge_count + 1, sizeof *edges);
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
    for (size_t from = 0; from < a->states.count; from++) {
        size_t count =
            a->graph->is_goal(a->graph, key_of(a, from)) ? 0 : expand(a, key_of(a, from));
        for (size_t i = 0; i < count; i++) {
            const uint64_t *child = a->children + i * a->layout.key_words;
            if (a->states.count < a->max_states && !add_state(a, child)) {
                return false;
            }
            uint32_t to = number_of(a, child);
            a->report->exhaustive &= to != STORE_ABSENT;
            if (to != STORE_ABSENT && !add_edge(a, from, to, a->costs[i])) {
                return false;
            }
        }
    }
    return true;
}

static bool offer_distance(const audit *a, bucket_queue *queue, size_t number, int distance) {
    if (distance >= node_of(a, number)->distance) {
        return true;
    }
    a->report->states_with_distance += node_of(a, number)->distance == SB_NO_WAY;
    node_of(a, number)->distance = distance;
    return queue_push(queue, (uint64_t)distance, (uint32_t)number);
}

// Dijkstra's algorithm, back from the goals.
static bool measure_distances(audit *a) {
    bucket_queue queue = queue_open(a->states.run);
    bool going = true;
    for (size_t number = 0; going && number < a->states.count; number++) {
        going =
            !a->graph->is_goal(a->graph, key_of(a, number)) || offer_distance(a, &queue, number, 0);
    }
    while (going && queue.count > 0) {
        const graph_node *node = node_of(a, queue_pop(&queue));
        for (uint32_t edge = node->first_edge; going && edge != 0; edge = a->edges[edge - 1].next) {
            going = offer_distance(a, &queue, a->edges[edge - 1].from,
                                   node->distance + a->edges[edge - 1].cost);
        }
    }
    sb_queue_close(&queue);
    return going;
}

// An error in an incremental estimate builds up along the walk, as it would in a search.
static bool note_walked_estimate(const uint64_t *key, int estimate, void *context) {
    const audit *a = context;
    uint32_t number = number_of(a, key);
    if (number == STORE_ABSENT) {
        return false;
    }
    graph_node *node = node_of(a, number);
    node->estimate = max_int(node->estimate, estimate);
    return node->estimate != SB_NO_WAY && node->walked++ == 0;
}

static bool keeps_an_optimal_step(audit *a, const sb_kernel *kernel, size_t number) {
    size_t count = kernel->expand_pruned(a->graph, key_of(a, number), a->children, a->costs);
    for (size_t i = 0; i < count; i++) {
        uint32_t child = number_of(a, a->children + i * a->layout.key_words);
        if (child != STORE_ABSENT &&
            node_of(a, child)->distance == node_of(a, number)->distance - a->costs[i]) {
            return true;
        }
    }
    return false;
}

static bool is_consistent(const audit *a, const graph_edge *edge, size_t to) {
    const sb_graph *graph = a->graph;
    int before = node_of(a, edge->from)->estimate;
    return (before <= node_of(a, to)->estimate + edge->cost || before == SB_NO_WAY) &&
           (graph->estimate_to_start == NULL ||
            graph->estimate_to_start(graph, key_of(a, to)) <=
                graph->estimate_to_start(graph, key_of(a, edge->from)) + edge->cost);
}

static void judge_state(audit *a, const sb_kernel *kernel, size_t number) {
    sb_audit_report *report = a->report;
    const graph_node *node = node_of(a, number);
    for (uint32_t edge = node->first_edge; edge != 0; edge = a->edges[edge - 1].next) {
        report->inconsistent_moves += !is_consistent(a, &a->edges[edge - 1], number);
    }
    if (node->distance == SB_NO_WAY) {
        return;
    }
    bool unit_dead_end =
        node->estimate == SB_NO_WAY && !sb_domain_has_costs(a->graph->instance->domain);
    int h = unit_dead_end ? SB_DEAD_END : node->estimate;
    if (h > node->distance) {
        report->overestimates++;
        if (h - node->distance > report->estimate - report->distance) {
            report->estimate = h;
            report->distance = node->distance;
            a->graph->unpack(a->graph, key_of(a, number), report->board);
        }
    }
    if (report->exhaustive && node->distance > 0) {
        report->harmful_prunings += !keeps_an_optimal_step(a, kernel, number);
    }
}

static sb_status audit_graph(sb_run *run, const sb_graph *graph, void *context) {
    audit *a = context;
    a->graph = graph;
    a->layout =
        (store_layout){graph->key_words, graph->key_words + sizeof(graph_node) / sizeof(uint64_t)};
    a->states = store_open(run, a->layout);
    const sb_kernel *kernel = sb_kernel_for(run->instance, false);
    bool measured = add_path(a) && explore(a) && measure_distances(a) &&
                    (kernel->visit_walk == NULL || run->heuristic < 0 ||
                     kernel->visit_walk(graph, note_walked_estimate, a));
    for (size_t number = 0; measured && number < a->states.count; number++) {
        judge_state(a, kernel, number);
    }
    a->report->states = a->states.count;
    sb_free(run, a->edges, a->edge_capacity * sizeof *a->edges);
    sb_store_close(&a->states);
    return measured ? SB_SOLVED : SB_MEMOUT;
}

static sb_status audit_run(sb_run *run, void *context) {
    return sb_kernel_for(run->instance, false)->with_graph(run, audit_graph, context);
}

bool sb_audit(const sb_solver *solver, const sb_instance *instance, uint64_t max_states,
              sb_audit_report *report) {
    enum { PATH_EXPANSIONS_PER_STATE = 20 };
    memset(report, 0, sizeof *report);
    equipped_run equipped;
    sb_equip(&equipped, solver->method, instance, &(sb_limits){0});
    const sb_heuristic_spec *heuristic = sb_method_heuristic(&equipped.method);
    equipped.run.two_way = heuristic != &sb_zero_heuristic && (heuristic->traits & SB_TWO_WAY) != 0;
    sb_solver guide;
    audit *a = calloc(1, sizeof *a);
    bool audited = a != NULL && sb_equip_tables(&equipped) &&
                   sb_solver_find("auto", instance->domain, &guide, &(sb_error){0});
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
