// The states at each least cost, over any kernel's graph, by Dijkstra's algorithm.
#include "containers/bucket_queue.h"
#include "containers/state_store.h"
#include "engine/engine.h"

typedef struct census {
    const sb_enumeration *wanted;
    const sb_graph *graph;
    store_layout layout;
    state_store states;
    uint64_t children[MOST_SUCCESSORS * SB_MAX_KEY_WORDS];
    sb_move moves[MOST_SUCCESSORS];
    int costs[MOST_SUCCESSORS];
} census;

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
        size_t count = c->graph->expand(c->graph, store_record(&c->states, c->layout, number),
                                        c->children, c->moves, c->costs);
        for (size_t i = 0; going && i < count; i++) {
            going = offer(c, queue, c->children + i * c->layout.key_words,
                          distance + (uint64_t)c->costs[i]);
        }
    }
    if (going && states > 0) {
        c->wanted->visit((int64_t)distance, states, c->wanted->context);
    }
    return going;
}

bool sb_count_by_cost(sb_run *run, const sb_graph *graph, const sb_enumeration *wanted) {
    store_layout layout = {graph->key_words, graph->key_words + 1};
    census c = {wanted, graph, layout, .states = store_open(run, layout)};
    bucket_queue queue = queue_open(run);
    bool going = offer(&c, &queue, graph->start, 0);
    while (going && queue.count > 0) {
        going = settle_layer(&c, &queue);
    }
    sb_queue_close(&queue);
    sb_store_close(&c.states);
    return going;
}
