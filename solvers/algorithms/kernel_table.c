// One kernel's entry in the dispatch table. Compiled once for each kernel.
#include "algorithms/dispatch.h"
#include "kernel/kernel.h"

typedef struct opened_puzzle {
    puzzle p;
    const sb_run *run;
} opened_puzzle;

static size_t space_expand(const sb_space *space, const uint64_t *key, uint64_t *children,
                           sb_move *moves) {
    return puzzle_expand(&((const opened_puzzle *)space->puzzle)->p, key, children, moves);
}

static bool space_is_goal(const sb_space *space, const uint64_t *key) {
    return puzzle_is_goal(&((const opened_puzzle *)space->puzzle)->p, key);
}

static int space_estimate(const sb_space *space, const uint64_t *key) {
    const opened_puzzle *opened = space->puzzle;
    return estimate(&opened->p, opened->run, key);
}

static void space_unpack(const sb_space *space, const uint64_t *key, uint8_t *board) {
    puzzle_unpack(&((const opened_puzzle *)space->puzzle)->p, key, board);
}

static size_t space_expand_pruned(const sb_space *space, const uint64_t *key, uint64_t *children,
                                  int *lengths) {
    const opened_puzzle *opened = space->puzzle;
    search_step steps[PUZZLE_MAX_MOVES];
    size_t count = expand_pruned(&opened->p, opened->run, key, children, steps);
    for (size_t i = 0; i < count; i++) {
        lengths[i] = steps[i].length;
    }
    return count;
}

static sb_status with_space(sb_run *run, space_visitor *visit, void *context) {
    opened_puzzle opened;
    uint64_t start[PUZZLE_MAX_WORDS];
    opened.run = run;
    puzzle_open(&opened.p, run, start);
    sb_space space = {.instance = run->instance,
                      .key_words = puzzle_words(&opened.p),
                      .start = start,
                      .expand = space_expand,
                      .is_goal = space_is_goal,
                      .estimate = space_estimate,
                      .unpack = space_unpack,
                      .puzzle = &opened};
    return visit(run, &space, context);
}

static bool accepts(const sb_instance *instance) {
    return puzzle_accepts(instance);
}

const sb_kernel KERNEL_NAME(sb_kernel) = {
    .domain = PUZZLE_DOMAIN,
    .accepts = accepts,
    .searches =
        {
#define ALGORITHM(id, ...) [ALGORITHM_##id] = KERNEL_NAME(sb_##id),
#define PLAIN_ALGORITHM(...)
#include "algorithms/algorithms.def"
        },
    .with_space = with_space,
    .expand_pruned = space_expand_pruned,
};
