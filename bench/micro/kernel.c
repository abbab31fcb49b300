// One kernel's benchmarks. Compiled once for each kernel, like an algorithm.
#include "containers.h"

#define QUOTED(text) #text
#define NAME_OF(kernel) QUOTED(kernel)

enum { NAME_BYTES = 64 };

typedef uint64_t key_operation(const workload *w, const uint64_t *key);

SB_INLINE void time_each_key(micro_state *state, const char *solver_name,
                             key_operation *operation) {
    const workload *w = open_workload(solver_name);
    size_t words = puzzle_words(&w->p);
    while (micro_keep_running(state)) {
        uint64_t sum = 0;
        for (size_t i = 0; i < SAMPLE_STATES; i++) {
            sum += operation(w, w->keys + i * words);
        }
        micro_keep(&sum);
    }
    micro_report(state, SAMPLE_STATES, (double)(SAMPLE_STATES * words * sizeof(uint64_t)));
}

// Outputs go to memory that outlives the call, so that the work cannot be optimised away.
uint64_t KERNEL_NAME(micro_keys)[STEP_WORDS];
uint8_t KERNEL_NAME(micro_bytes)[SB_MAX_CELLS];
int KERNEL_NAME(micro_costs)[PUZZLE_MAX_MOVES];

static uint64_t expand_key(const workload *w, const uint64_t *key) {
    return expand_costed(&w->p, key, KERNEL_NAME(micro_keys), KERNEL_NAME(micro_bytes),
                         KERNEL_NAME(micro_costs));
}

static uint64_t prune_key(const workload *w, const uint64_t *key) {
    search_step steps[PUZZLE_MAX_STEPS];
    int costs[PUZZLE_MAX_STEPS];
    return expand_pruned(&w->p, &w->run, key, KERNEL_NAME(micro_keys), steps, costs);
}

static uint64_t estimate_key(const workload *w, const uint64_t *key) {
    return (uint64_t)estimate(&w->p, &w->run, key);
}

static uint64_t hash_key(const workload *w, const uint64_t *key) {
    return key_hash(key, puzzle_words(&w->p));
}

static uint64_t unpack_key(const workload *w, const uint64_t *key) {
    puzzle_unpack(&w->p, key, KERNEL_NAME(micro_bytes));
    return 0;
}

// A board is packed only once in a run, as part of setting the puzzle up.
static uint64_t pack_start(const workload *w, const uint64_t *key) {
    (void)key;
    puzzle p;
    puzzle_open(&p, &w->run, KERNEL_NAME(micro_keys));
    micro_keep(&p);
    return 0;
}

#define TIMED(operation)                                                                           \
    static void time_##operation(micro_state *state, const void *solver_name) {                    \
        time_each_key(state, solver_name, operation);                                              \
    }
TIMED(expand_key)
TIMED(prune_key)
TIMED(estimate_key)
TIMED(hash_key)
TIMED(unpack_key)
TIMED(pack_start)

#ifdef PUZZLE_IS_TWO_WAY
static uint64_t estimate_key_to_start(const workload *w, const uint64_t *key) {
    return (uint64_t)estimate_to_start(&w->p, &w->run, key);
}
TIMED(estimate_key_to_start)
#endif

static void register_option(micro_function *function, const char *group, const char *algorithm,
                            const char *option) {
    char solver[NAME_BYTES] = "";
    snprintf(solver, sizeof solver, "%s:%s", algorithm, option);
    micro_register(function, solver, sizeof solver, "%s/%s/%s", group, NAME_OF(SB_KERNEL), option);
}

static void register_options(const sb_guidance *guidance) {
    for (size_t i = 0; i < guidance->heuristic_count; i++) {
        const sb_heuristic_spec *heuristic = &guidance->heuristics[i];
        register_option(time_estimate_key, "heuristic", "astar", heuristic->name);
#ifdef PUZZLE_IS_TWO_WAY
        if (heuristic->traits & SB_TWO_WAY) {
            register_option(time_estimate_key_to_start, "heuristic-to-start", "mm",
                            heuristic->name);
        }
#endif
    }
    for (size_t i = 0; i < guidance->pruning_count; i++) {
        register_option(time_prune_key, "pruning", "astar", guidance->prunings[i].name);
    }
}

static void register_sizes(micro_function *function, const char *group) {
    const size_t in_cache = IN_CACHE_STATES;
    const size_t beyond = BEYOND_CACHE_STATES;
    micro_register(function, &in_cache, sizeof(size_t), "%s/%s/in-cache", group,
                   NAME_OF(SB_KERNEL));
    micro_register(function, &beyond, sizeof(size_t), "%s/%s/beyond-cache", group,
                   NAME_OF(SB_KERNEL));
}

void KERNEL_NAME(micro_register)(void);
void KERNEL_NAME(micro_register)(void) {
    static const char blind[] = "astar:zero";
    micro_register(time_expand_key, blind, sizeof blind, "moves/%s", NAME_OF(SB_KERNEL));
    micro_register(time_pack_start, blind, sizeof blind, "pack/%s", NAME_OF(SB_KERNEL));
    micro_register(time_unpack_key, blind, sizeof blind, "unpack/%s", NAME_OF(SB_KERNEL));
    micro_register(time_hash_key, blind, sizeof blind, "hash/%s", NAME_OF(SB_KERNEL));
    register_options(PUZZLE_DOMAIN->guidance);
    register_sizes(time_insert, "insert");
    register_sizes(time_look_up, "look-up");
    register_sizes(time_queue, "queue");
}
