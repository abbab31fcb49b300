// The benchmarks of each kernel's functions, on the first states of a search.
#include "engine/engine.h"
#include "micro.h"

#include <string.h>

enum { SAMPLE_STATES = 4096, NAME_BYTES = 64 };

typedef struct workload workload;
// Works on `count` keys of the sample, which are no more than a block's parents.
typedef void operation(workload *w, const uint64_t *keys, size_t count);

typedef struct benchmark {
    const sb_kernel *kernel;
    operation *operate;
    char solver[NAME_BYTES];
} benchmark;

struct workload {
    const benchmark *wanted;
    micro_state *state;
    const sb_problem *problem;
    sb_block block;
};

static void expand_keys(workload *w, const uint64_t *keys, size_t count) {
    w->problem->expand_keys(w->problem, keys, count, w->block.keys);
}

static void expand_states(workload *w, const uint64_t *keys, size_t count) {
    sb_parent parents[SB_BLOCK_PARENTS];
    for (size_t i = 0; i < count; i++) {
        parents[i] = (sb_parent){.key = keys + i * w->problem->key_words};
    }
    w->problem->expand(w->problem, parents, count, &w->block);
}

static void estimate(workload *w, const uint64_t *keys, size_t count) {
    w->problem->estimate(w->problem, keys, w->block.states, count, SB_NEVER);
}

static void estimate_to_start(workload *w, const uint64_t *keys, size_t count) {
    w->problem->backward->estimate(w->problem->backward, keys, w->block.states, count, SB_NEVER);
}

static void unpack(workload *w, const uint64_t *keys, size_t count) {
    for (size_t i = 0; i < count; i++) {
        w->problem->unpack(w->problem, keys + i * w->problem->key_words, (uint8_t *)w->block.keys);
    }
}

static sb_status do_nothing(sb_run *run, const sb_problem *problem, void *context) {
    (void)run, (void)problem, (void)context;
    return SB_SOLVED;
}

// A board is packed only once in a run, as part of setting the puzzle up.
static void pack(workload *w, const uint64_t *keys, size_t count) {
    (void)keys;
    while (count-- > 0) {
        w->wanted->kernel->open(opened_of(w->problem)->run, do_nothing, NULL);
    }
}

static sb_status time_problem(sb_run *run, const sb_problem *problem, void *context) {
    workload *w = context;
    w->problem = problem;
    sb_store sample = sb_store_open(run, problem->key_words, 0);
    require(sb_store_add(&sample, problem->start) != SB_ABSENT);
    for (size_t next = 0; sample.count < SAMPLE_STATES; next++) {
        require(next < sample.count);
        size_t count = problem->expand_keys(problem, sb_store_key(&sample, next), 1, w->block.keys);
        require(sb_store_add_all(&sample, w->block.keys, count, NULL));
    }
    while (micro_keep_running(w->state)) {
        for (size_t i = 0; i < SAMPLE_STATES; i += problem->block_parents) {
            w->wanted->operate(w, sb_store_key(&sample, i),
                               min_size(problem->block_parents, SAMPLE_STATES - i));
        }
    }
    micro_report(w->state, SAMPLE_STATES,
                 (double)(SAMPLE_STATES * problem->key_words * sizeof(uint64_t)));
    sb_store_close(&sample);
    return SB_SOLVED;
}

static const sb_kernel *sampled_kernel;

// Asks the dispatcher, so that a kernel for any width is not timed on keys that it never gets.
static bool suits_kernel(const sb_instance *instance) {
    bool chosen = false;
    for (vector_code code = CODE_PORTABLE; code <= sb_vector_code(); code++) {
        chosen |= sb_kernel_up_to(code, instance) == sampled_kernel;
    }
    return chosen;
}

static void time_kernel(micro_state *state, const void *argument) {
    static const sb_instance *instance;
    static workload w;
    w.wanted = argument;
    w.state = state;
    if (instance == NULL || sampled_kernel != w.wanted->kernel) {
        sampled_kernel = w.wanted->kernel;
        instance = micro_instance(sampled_kernel->domain, suits_kernel);
    }
    sb_solver solver;
    equipped_run equipped;
    require(sb_solver_find(w.wanted->solver, instance->domain, &solver, &(sb_error){0}));
    sb_equip(&equipped, solver.method, instance, &(sb_limits){0});
    require(sb_equip_tables(&equipped));
    sampled_kernel->open(&equipped.run, time_problem, &w);
}

// With no option, it runs under astar:zero.
static void add(const sb_kernel *kernel, const char *name, const char *group, operation *operate,
                const char *option) {
    benchmark wanted = {kernel, operate, ""};
    snprintf(wanted.solver, sizeof wanted.solver, "%s:%s",
             operate == estimate_to_start ? "mm" : "astar", *option != '\0' ? option : "zero");
    micro_register(time_kernel, &wanted, sizeof wanted, "%s/%s%s%s", group, name,
                   *option != '\0' ? "/" : "", option);
}

// The puzzles that are read from files have no instances here.
static void register_kernel(const sb_kernel *kernel, const char *name, vector_code code) {
    if (code > sb_vector_code() || kernel->domain == NULL || kernel->domain->guidance == NULL) {
        return;
    }
    const sb_guidance *guidance = kernel->domain->guidance;
    add(kernel, name, "moves", expand_keys, "");
    add(kernel, name, "pack", pack, "");
    add(kernel, name, "unpack", unpack, "");
    for (size_t i = 0; i < guidance->heuristic_count; i++) {
        const sb_heuristic_spec *heuristic = &guidance->heuristics[i];
        add(kernel, name, "heuristic", estimate, heuristic->name);
        if (heuristic->traits & SB_TWO_WAY) {
            add(kernel, name, "heuristic-to-start", estimate_to_start, heuristic->name);
        }
    }
    for (size_t i = 0; i < guidance->pruning_count; i++) {
        add(kernel, name, "pruning", expand_states, guidance->prunings[i].name);
    }
}

void micro_register_kernels(void) {
#define KERNEL(name, code)                                                                         \
    extern const sb_kernel sb_kernel_##name;                                                       \
    register_kernel(&sb_kernel_##name, #name, code);
#include "kernels.def"
}
