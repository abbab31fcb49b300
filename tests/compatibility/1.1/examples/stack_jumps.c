// A heuristic plugin with a shared table: the gaps in a stack of pancakes, looked up by pair.
//
//     cc -O2 -shared -fPIC $(pkg-config --cflags searchbench) stack_jumps.c -o jumps.so
//     searchbench run --out jumps --plugin ./jumps.so --solvers astar:jumps,astar stacks.pancake
#include <searchbench/plugin2.h>

#include <stdlib.h>

static size_t table_bytes(const sb_instance *stack, const double *parameters) {
    (void)parameters;
    return stack->cell_count * stack->cell_count;
}

// Called once for each height, outside every run's time.
static bool build(uint8_t *table, const sb_instance *stack, const double *parameters, int threads) {
    (void)parameters, (void)threads;
    for (int upper = 0; upper < stack->size; upper++) {
        for (int lower = 0; lower < stack->size; lower++) {
            *table++ = abs(upper - lower) > 1;
        }
    }
    return true;
}

// A flip parts one pair of neighbours, so each pair that does not belong together needs its own.
static int count_jumps(const sb_instance *stack, const uint8_t *board, const sb_context *context) {
    int jumps = 0;
    for (size_t i = 1; i < stack->cell_count; i++) {
        jumps += context->table[board[i - 1] * stack->cell_count + board[i]];
    }
    return jumps;
}

static const sb_table_recipe pairs = {.bytes = table_bytes, .build = build};

static const sb_heuristic_spec heuristic = {
    .name = "jumps",
    .summary = "neighbours that are not next in size",
    .domain = "pancake",
    .traits = SB_CONSISTENT,
    .table = &pairs,
    .estimate = count_jumps,
};

const sb_plugin2 searchbench_plugin2 = {SB_PLUGIN2, .heuristics = &heuristic, .heuristic_count = 1};
