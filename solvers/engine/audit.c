// Judges a heuristic and pruning rules against distances measured on the state graph itself.
#include "containers/state_store.h"
#include "engine/engine.h"
#include "kernel/guidance.h"

#include <stdlib.h>
#include <string.h>

enum { UNREACHED = INT32_MAX };

typedef struct graph_edge {
    uint32_t from;
    uint32_t next; // The next edge into the same state, plus 1.
} graph_edge;

// The word after each key.
typedef struct graph_node {
    uint32_t first_edge; // The latest edge into the state, plus 1.
    int32_t distance;
} graph_node;

typedef struct audit {
    sb_audit_report *report;
    uint64_t max_states;
    sb_answer path;
    const sb_space *space;
    store_layout layout;
    state_store states;
    graph_edge *edges;
    size_t edge_count;
    size_t edge_capacity;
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
        *node_of(a, number) = (graph_node){0, UNREACHED};
    }
    return number != STORE_ABSENT;
}

// With an optimal path in the graph, even a small part of a huge space has true distances.
static bool add_path(audit *a) {
    uint64_t key[SB_MAX_KEY_WORDS];
    uint64_t children[SB_MAX_SUCCESSORS * SB_MAX_KEY_WORDS];
    sb_move moves[SB_MAX_SUCCESSORS];
    size_t words = a->layout.key_words;
    key_copy(key, a->space->start, words);
    for (int i = 0; add_state(a, key); i++) {
        if (i >= a->path.length) {
            return true;
        }
        size_t count = a->space->expand(a->space, key, children, moves);
        const sb_move *played = memchr(moves, a->path.moves[i], count);
        key_copy(key, children + (size_t)(played - moves) * words, words);
    }
    return false;
}

static bool add_edge(audit *a, size_t from, size_t to) {
    graph_edge *edges =
        run_reserve(a->states.run, a->edges, &a->edge_capacity, a->edge_count + 1, sizeof *edges);
    if (edges == NULL || a->edge_count == UINT32_MAX) {
        return false;
    }
    a->edges = edges;
    edges[a->edge_count++] = (graph_edge){(uint32_t)from, node_of(a, to)->first_edge};
    node_of(a, to)->first_edge = (uint32_t)a->edge_count;
    return true;
}

static bool explore(audit *a) {
    uint64_t children[SB_MAX_SUCCESSORS * SB_MAX_KEY_WORDS];
    sb_move moves[SB_MAX_SUCCESSORS];
    a->report->exhaustive = true;
    for (size_t from = 0; from < a->states.count; from++) {
        bool goal = a->space->is_goal(a->space, key_of(a, from));
        size_t count = goal ? 0 : a->space->expand(a->space, key_of(a, from), children, moves);
        for (size_t i = 0; i < count; i++) {
            const uint64_t *child = children + i * a->layout.key_words;
            if (a->states.count < a->max_states && !add_state(a, child)) {
                return false;
            }
            uint32_t to = number_of(a, child);
            a->report->exhaustive &= to != STORE_ABSENT;
            if (to != STORE_ABSENT && !add_edge(a, from, to)) {
                return false;
            }
        }
    }
    return true;
}

static bool measure_distances(audit *a) {
    size_t bytes = a->states.count * sizeof(uint32_t);
    uint32_t *queue = sb_alloc(a->states.run, bytes);
    if (queue == NULL) {
        return false;
    }
    size_t tail = 0;
    for (size_t number = 0; number < a->states.count; number++) {
        if (a->space->is_goal(a->space, key_of(a, number))) {
            node_of(a, number)->distance = 0;
            queue[tail++] = (uint32_t)number;
        }
    }
    for (size_t head = 0; head < tail; head++) {
        const graph_node *node = node_of(a, queue[head]);
        for (uint32_t edge = node->first_edge; edge != 0; edge = a->edges[edge - 1].next) {
            uint32_t from = a->edges[edge - 1].from;
            if (node_of(a, from)->distance == UNREACHED) {
                node_of(a, from)->distance = node->distance + 1;
                queue[tail++] = from;
            }
        }
    }
    a->report->states_with_distance = tail;
    sb_free(a->states.run, queue, bytes);
    return true;
}

static bool keeps_an_optimal_step(const audit *a, const sb_kernel *kernel, size_t number) {
    uint64_t children[SB_MAX_SUCCESSORS * SB_MAX_KEY_WORDS];
    int lengths[SB_MAX_SUCCESSORS];
    size_t count = kernel->expand_pruned(a->space, key_of(a, number), children, lengths);
    for (size_t i = 0; i < count; i++) {
        uint32_t child = number_of(a, children + i * a->layout.key_words);
        if (child != STORE_ABSENT &&
            node_of(a, child)->distance == node_of(a, number)->distance - lengths[i]) {
            return true;
        }
    }
    return false;
}

static void judge_state(const audit *a, const sb_kernel *kernel, size_t number) {
    sb_audit_report *report = a->report;
    const graph_node *node = node_of(a, number);
    int h = a->space->estimate(a->space, key_of(a, number));
    for (uint32_t edge = node->first_edge; edge != 0; edge = a->edges[edge - 1].next) {
        int parent_h = a->space->estimate(a->space, key_of(a, a->edges[edge - 1].from));
        report->inconsistent_moves += parent_h > h + 1 && parent_h != SB_DEAD_END;
    }
    if (node->distance == UNREACHED) {
        return;
    }
    if (h > node->distance) {
        report->overestimates++;
        if (h - node->distance > report->estimate - report->distance) {
            report->estimate = h;
            report->distance = node->distance;
            a->space->unpack(a->space, key_of(a, number), report->board);
        }
    }
    if (report->exhaustive && node->distance > 0) {
        report->harmful_prunings += !keeps_an_optimal_step(a, kernel, number);
    }
}

static sb_status audit_space(sb_run *run, const sb_space *space, void *context) {
    audit *a = context;
    a->space = space;
    a->layout = (store_layout){space->key_words, space->key_words + 1};
    a->states = store_open(run, a->layout);
    bool measured = add_path(a) && explore(a) && measure_distances(a);
    const sb_kernel *kernel = sb_kernel_for(run->instance);
    for (size_t number = 0; measured && number < a->states.count; number++) {
        judge_state(a, kernel, number);
    }
    a->report->states = a->states.count;
    sb_free(run, a->edges, a->edge_capacity * sizeof *a->edges);
    sb_store_close(&a->states);
    return measured ? SB_SOLVED : SB_MEMOUT;
}

static sb_status audit_run(sb_run *run, void *context) {
    return sb_kernel_for(run->instance)->with_space(run, audit_space, context);
}

bool sb_audit(const sb_solver *solver, const sb_instance *instance, uint64_t max_states,
              sb_audit_report *report) {
    enum { PATH_EXPANSIONS_PER_STATE = 20 };
    memset(report, 0, sizeof *report);
    sb_solver settled = *solver;
    sb_solver guide;
    sb_error error;
    const shared_table *table = NULL;
    if (!sb_solver_settle(&settled, instance, 0, &table) ||
        !sb_solver_find("auto", instance->domain, &guide, &error)) {
        return false;
    }
    sb_result guided;
    uint64_t expansions = min_size(max_states, UINT32_MAX) * PATH_EXPANSIONS_PER_STATE + 1;
    sb_solve(&guide, instance, &(sb_limits){.nodes = expansions}, &guided);

    sb_run run;
    sb_run_start(&run, &settled, instance, &(sb_limits){0});
    run.tables = table != NULL ? table->data : NULL;
    audit a = {.report = report, .max_states = max_states, .path = guided.answer};
    sb_status status = sb_with_heuristic(&run, audit_run, &a);
    free(guided.answer.moves);
    return status == SB_SOLVED;
}
