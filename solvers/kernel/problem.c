// What solvers and heuristics learn of an instance without a kernel's code.
#include "containers/key.h"
#include "kernel/dispatch.h"

#include <string.h>

enum { MOST_CHILDREN = SB_BLOCK_STATES - MOST_SUCCESSORS, MOST_WORDS = SB_BLOCK_WORDS / 2 };
_Static_assert(MOST_WORDS >= MOST_SUCCESSORS * SB_MAX_KEY_WORDS, "one state's children must fit");

static size_t find_origin(const sb_problem *problem, const uint64_t *keys, size_t count) {
    return key_position(keys, count, opened_of(problem)->origin, problem->key_words);
}

static void estimate_by_plugin(const sb_problem *problem, const uint64_t *keys, sb_state *states,
                               size_t count, sb_cost enough) {
    const sb_run *run = opened_of(problem)->run;
    const sb_heuristic_spec *plugin = run->plugin_heuristic;
    bool backward = opened_of(problem)->origin != NULL;
    // On the built-in puzzles, no way is as long as the first interface's mark of a dead end.
    const sb_domain *domain = run->instance->domain;
    sb_cost dead =
        domain->definition == NULL && !sb_domain_has_costs(domain) ? SB_DEAD_END : SB_NEVER;
    opened_of(problem)->own_estimate(problem, keys, states, count, enough);
    for (size_t i = 0; i < count; i++) {
        uint8_t board[SB_MAX_CELLS];
        problem->unpack(problem, keys + i * problem->key_words, board);
        sb_cost h = plugin->cost_to_goal != NULL
                        ? (backward ? plugin->cost_from_start
                                    : plugin->cost_to_goal)(run->instance, board, &run->guide)
                        : widen_estimate((backward ? plugin->estimate_to_start : plugin->estimate)(
                              run->instance, board, &run->guide));
        states[i].estimate = h >= dead ? SB_NEVER : min_cost(max_cost(h, 0), SB_MOST_COST);
    }
}

static void count_by_plugin(const sb_problem *problem, const uint64_t *keys, const sb_state *states,
                            size_t count, sb_cost *moves) {
    const sb_run *run = opened_of(problem)->run;
    (void)states;
    for (size_t i = 0; i < count; i++) {
        uint8_t board[SB_MAX_CELLS];
        problem->unpack(problem, keys + i * problem->key_words, board);
        moves[i] =
            max_int(run->plugin_heuristic->moves_to_goal(run->instance, board, &run->guide), 0);
    }
}

static void count_by_estimate(const sb_problem *problem, const uint64_t *keys,
                              const sb_state *states, size_t count, sb_cost *moves) {
    const sb_cost least = problem->least_cost;
    (void)keys;
    for (size_t i = 0; i < count; i++) {
        moves[i] = least > 1 ? (states[i].estimate + least - 1) / least : states[i].estimate;
    }
}

void sb_problem_complete(opened_problem *opened) {
    sb_problem *problem = &opened->problem;
    const sb_run *run = opened->run;
    unsigned room = (unsigned)min_size(MOST_CHILDREN, MOST_WORDS / (unsigned)problem->key_words);
    problem->block_parents =
        min_size(room / (unsigned)max_size(problem->most_children, 1), SB_BLOCK_PARENTS);
    opened->own_estimate = problem->estimate;
    if (run->plugin_heuristic != NULL && (opened->origin == NULL || run->two_way)) {
        problem->estimate = estimate_by_plugin;
    }
    if (problem->count_moves == NULL || opened->origin != NULL ||
        !sb_domain_has_costs(run->instance->domain)) {
        problem->count_moves = count_by_estimate;
    }
    if (run->plugin_heuristic != NULL && run->plugin_heuristic->moves_to_goal != NULL &&
        opened->origin == NULL) {
        problem->count_moves = count_by_plugin;
    }
    if (opened->origin != NULL) {
        problem->find_goal = find_origin;
    }
}

void sb_board_describe(const sb_instance *instance, sb_board *board) {
    sb_board whole = {min_size(board->size, sizeof whole), (int)instance->cell_count, .rows = 1};
    for (size_t i = 0; i < SB_COUNT_OF(whole.piece_costs); i++) {
        whole.piece_costs[i] = !sb_domain_has_costs(instance->domain);
    }
    if (instance->domain->guidance->describe != NULL) {
        instance->domain->guidance->describe(instance, &whole);
    }
    memcpy(board, &whole, whole.size);
}
