// Benchmarks of the state store and the queue, at one kernel's key width and instruction set.
#ifndef BENCH_MICRO_CONTAINERS_H
#define BENCH_MICRO_CONTAINERS_H

#include "containers/bucket_queue.h"
#include "workload.h"

enum { IN_CACHE_STATES = 1 << 12, BEYOND_CACHE_STATES = 1 << 23 };

// Distinct keys, as many as wanted.
SB_INLINE void make_keys(uint64_t *keys, size_t first, size_t words) {
    for (size_t i = 0; i < STORE_BATCH_KEYS * words; i++) {
        keys[i] = first * words + i;
    }
}

static void fill_store(state_store *store, const puzzle *p, size_t count) {
    uint64_t keys[STORE_BATCH_KEYS * PUZZLE_MAX_WORDS];
    for (size_t first = 0; first < count; first += STORE_BATCH_KEYS) {
        make_keys(keys, first, puzzle_words(p));
        require(store_reserve(store, bare_keys(p), STORE_BATCH_KEYS));
        store_add_all(store, bare_keys(p), keys, STORE_BATCH_KEYS);
    }
}

// From empty, so growth is included.
static void time_insert(micro_state *state, const void *argument) {
    size_t count = *(const size_t *)argument;
    workload *w = open_workload("astar:zero");
    while (micro_keep_running(state)) {
        state_store store = store_open(&w->run, bare_keys(&w->p));
        fill_store(&store, &w->p, count);
        sb_store_close(&store);
    }
    micro_report(state, (double)count, (double)w->run.peak_bytes);
}

// Every stored key and as many absent ones, scattered as a search would ask for them.
static void time_look_up(micro_state *state, const void *argument) {
    size_t count = *(const size_t *)argument;
    workload *w = open_workload("astar:zero");
    size_t words = puzzle_words(&w->p);
    state_store store = store_open(&w->run, bare_keys(&w->p));
    fill_store(&store, &w->p, count);
    uint64_t keys[STORE_BATCH_KEYS * PUZZLE_MAX_WORDS];
    uint64_t hashes[STORE_BATCH_KEYS];
    while (micro_keep_running(state)) {
        size_t found = 0;
        for (size_t first = 0; first < 2 * count; first += STORE_BATCH_KEYS) {
            for (size_t i = 0; i < STORE_BATCH_KEYS * words; i++) {
                keys[i] = ((first + i / words) * 0x9E3779B1U & (2 * count - 1)) * words + i % words;
            }
            store_prefetch(&store, bare_keys(&w->p), keys, STORE_BATCH_KEYS, hashes);
            for (size_t i = 0; i < STORE_BATCH_KEYS; i++) {
                found += store_find(&store, bare_keys(&w->p), keys + i * words, hashes[i]) < count;
            }
        }
        require(found == count);
    }
    micro_report(state, 2 * (double)count, 2 * (double)w->run.peak_bytes);
    sb_store_close(&store);
}

static void time_queue(micro_state *state, const void *argument) {
    size_t count = *(const size_t *)argument;
    workload *w = open_workload("astar:zero");
    while (micro_keep_running(state)) {
        bucket_queue queue = queue_open(&w->run);
        for (uint32_t item = 0; item < count; item++) {
            require(queue_push(&queue, item % 4 * 32 + item * 7 % 31, item));
        }
        uint32_t item = 0;
        while (queue.count > 0) {
            item ^= queue_pop(&queue);
        }
        micro_keep(&item);
        sb_queue_close(&queue);
    }
    micro_report(state, (double)count, (double)w->run.peak_bytes);
}

#endif
