// Benchmarks of the store and the queue.
#include "containers/store.h"
#include "micro.h"

enum { IN_CACHE_STATES = 1 << 12, BEYOND_CACHE_STATES = 1 << 23, MOST_WORDS = 4 };

typedef struct container_size {
    size_t count;
    size_t words;
} container_size;

// With distinct keys.
static void fill_store(sb_store *store, size_t count) {
    uint64_t keys[STORE_BATCH_KEYS * MOST_WORDS];
    for (size_t first = 0; first < count; first += STORE_BATCH_KEYS) {
        for (size_t i = 0; i < STORE_BATCH_KEYS * store->key_words; i++) {
            keys[i] = first * store->key_words + i;
        }
        require(sb_store_add_all(store, keys, STORE_BATCH_KEYS, NULL));
    }
}

// From empty, so growth is included.
static void time_insert(micro_state *state, const void *argument) {
    const container_size *size = argument;
    sb_run run;
    sb_run_open(&run, NULL, &(sb_limits){0});
    while (micro_keep_running(state)) {
        sb_store store = sb_store_open(&run, size->words, 0);
        fill_store(&store, size->count);
        sb_store_close(&store);
    }
    micro_report(state, (double)size->count, (double)run.peak_bytes);
}

// Every stored key and as many absent ones, scattered as a search would ask for them.
static void time_look_up(micro_state *state, const void *argument) {
    size_t count = ((const container_size *)argument)->count;
    size_t words = ((const container_size *)argument)->words;
    sb_run run;
    sb_run_open(&run, NULL, &(sb_limits){0});
    sb_store store = sb_store_open(&run, words, 0);
    fill_store(&store, count);
    uint64_t keys[STORE_BATCH_KEYS * MOST_WORDS];
    uint32_t numbers[STORE_BATCH_KEYS];
    while (micro_keep_running(state)) {
        size_t found = 0;
        for (size_t first = 0; first < 2 * count; first += STORE_BATCH_KEYS) {
            for (size_t i = 0; i < STORE_BATCH_KEYS; i++) {
                for (size_t word = 0; word < words; word++) {
                    keys[i * words + word] =
                        ((first + i) * 0x9E3779B1U & (2 * count - 1)) * words + word;
                }
            }
            sb_store_find_all(&store, keys, STORE_BATCH_KEYS, numbers);
            for (size_t i = 0; i < STORE_BATCH_KEYS; i++) {
                found += numbers[i] < count;
            }
        }
        require(found == count);
    }
    micro_report(state, 2 * (double)count, 2 * (double)run.peak_bytes);
    sb_store_close(&store);
}

static void time_queue(micro_state *state, const void *argument) {
    size_t count = ((const container_size *)argument)->count;
    sb_run run;
    sb_run_open(&run, NULL, &(sb_limits){0});
    while (micro_keep_running(state)) {
        sb_queue queue = sb_queue_open(&run);
        for (uint32_t item = 0; item < count; item++) {
            require(sb_queue_push(&queue, (sb_rank){item % 4, item * 7 % 31}, item));
        }
        uint32_t item = 0;
        while (queue.count > 0) {
            item ^= sb_queue_pop(&queue);
        }
        micro_keep(&item);
        sb_queue_close(&queue);
    }
    micro_report(state, (double)count, (double)run.peak_bytes);
}

void micro_register_containers(void) {
    for (int beyond = 0; beyond < 2; beyond++) {
        const char *place = beyond ? "beyond-cache" : "in-cache";
        container_size size = {beyond ? BEYOND_CACHE_STATES : IN_CACHE_STATES, 1};
        micro_register(time_queue, &size, sizeof size, "queue/%s", place);
        for (; size.words <= MOST_WORDS; size.words *= 2) {
            micro_register(time_insert, &size, sizeof size, "insert/%zu-word/%s", size.words,
                           place);
            micro_register(time_look_up, &size, sizeof size, "look-up/%zu-word/%s", size.words,
                           place);
        }
    }
}
