// Layers of states, over any kernel's graph: breadth first, or by Dijkstra's algorithm.
#include "containers/bucket_queue.h"
#include "containers/state_store.h"
#include "engine/engine.h"

#include <searchbench/enumerate.h>

#include <stdlib.h>

typedef struct census {
    sb_layer_visitor *visit;
    void *context;
    const sb_graph *graph;
    store_layout layout;
    state_store states;
    // Successors that have yet to be stored.
    uint64_t children[(STORE_BATCH_KEYS + MOST_SUCCESSORS) * SB_MAX_KEY_WORDS];
    sb_move moves[MOST_SUCCESSORS];
    int costs[MOST_SUCCESSORS];
} census;

static size_t expand(census *c, size_t number, size_t first_child) {
    return c->graph->expand(c->graph, store_record(&c->states, c->layout, number),
                            c->children + first_child * c->layout.key_words, c->moves, c->costs);
}

static bool add_next_layer(census *c, size_t next, size_t end) {
    while (next < end) {
        size_t count = 0;
        for (; next < end && count + c->graph->max_successors <= STORE_BATCH_KEYS; next++) {
            if (run_claim(c->states.run, 1) == 0) {
                return false;
            }
            count += expand(c, next, count);
        }
        if (!store_reserve(&c->states, c->layout, count)) {
            return false;
        }
        store_add_all(&c->states, c->layout, c->children, count);
    }
    return true;
}

static bool count_by_moves(census *c) {
    bool going = store_put(&c->states, c->layout, c->graph->start) != STORE_ABSENT;
    size_t first = 0;
    for (int64_t distance = 0; going && first < c->states.count; distance++) {
        size_t end = c->states.count;
        c->visit(distance, end - first, c->context);
        going = add_next_layer(c, first, end);
        first = end;
    }
    return going;
}

static uint64_t *distance_of(const census *c, size_t number) {
    return store_record(&c->states, c->layout, number) + c->layout.key_words;
}

static bool offer(census *c, bucket_queue *queue, const uint64_t *key, uint64_t distance) {
    size_t known = c->states.count;
    uint32_t number = store_put(&c->states, c->layout, key);
    if (number == STORE_ABSENT) {
        return false;
    }
    if (number < known && *distance_of(c, number) <= distance) {
        return true;
    }
    *distance_of(c, number) = distance;
    return queue_push(queue, distance, number);
}

// Moves that cost nothing add to the layer while it is counted.
static bool settle_layer(census *c, bucket_queue *queue) {
    uint64_t distance = queue_least(queue);
    uint64_t states = 0;
    bool going = true;
    while (going && queue_least(queue) == distance) {
        uint32_t number = queue_pop(queue);
        if (*distance_of(c, number) != distance) {
            continue; // It was queued again, at a lower cost.
        }
        states++;
        going = run_claim(c->states.run, 1) != 0;
        size_t count = expand(c, number, 0);
        for (size_t i = 0; going && i < count; i++) {
            going = offer(c, queue, c->children + i * c->layout.key_words,
                          distance + (uint64_t)c->costs[i]);
        }
    }
    if (going && states > 0) {
        c->visit((int64_t)distance, states, c->context);
    }
    return going;
}

static bool count_by_cost(census *c) {
    bucket_queue queue = queue_open(c->states.run);
    bool going = offer(c, &queue, c->graph->start, 0);
    while (going && queue.count > 0) {
        going = settle_layer(c, &queue);
    }
    sb_queue_close(&queue);
    return going;
}

static sb_status count_graph(sb_run *run, const sb_graph *graph, void *context) {
    census *c = context;
    bool has_costs = sb_domain_has_costs(run->instance->domain);
    c->graph = graph;
    c->layout = (store_layout){graph->key_words, graph->key_words + has_costs};
    c->states = store_open(run, c->layout);
    bool counted = has_costs ? count_by_cost(c) : count_by_moves(c);
    sb_store_close(&c->states);
    return counted ? SB_SOLVED : run->failure;
}

sb_status sb_enumerate(const sb_instance *instance, const sb_limits *limits,
                       sb_layer_visitor *visit, void *context) {
    census *c = malloc(sizeof *c);
    sb_method blind;
    if (c == NULL ||
        !sb_method_parse("dijkstra", instance->domain, false, &blind, &(sb_error){0})) {
        free(c);
        return SB_MEMOUT;
    }
    c->visit = visit;
    c->context = context;
    equipped_run equipped;
    sb_equip(&equipped, &blind, instance, limits);
    equipped.run.deadline = sb_clock_seconds(CLOCK_MONOTONIC) + limits->seconds;
    sb_status status = sb_kernel_for(instance, false)->with_graph(&equipped.run, count_graph, c);
    free(c);
    return status;
}
