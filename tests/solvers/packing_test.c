// The packed kernels against the plain rules, along random walks at every size.
#include "fixtures.h"

#include <searchbench/problem.h>
#include <string.h>

enum { WALK_MOVES = 150, MOST_SUCCESSORS = 256 };

static size_t legal_move_count(const sb_instance *instance, const uint8_t *board) {
    sb_move moves[MOST_SUCCESSORS];
    size_t legal = 0;
    for (size_t i = instance->domain->candidate_moves(instance, board, moves); i-- > 0;) {
        uint8_t trial[SB_MAX_CELLS];
        memcpy(trial, board, instance->cell_count);
        legal += instance->domain->play(instance, trial, moves[i]);
    }
    return legal;
}

static sb_status walk(sb_run *run, const sb_problem *problem, const sb_context *context) {
    (void)context;
    const sb_instance *instance = problem->instance;
    size_t key_bytes = problem->key_words * sizeof(uint64_t);
    sb_random random = {instance->cells[instance->cell_count / 2] + instance->cell_count};
    uint64_t key[SB_MAX_KEY_WORDS];
    uint8_t board[SB_MAX_CELLS];
    memcpy(key, problem->start, key_bytes);
    sb_start_board(instance, board);
    while (sb_may_expand(run)) {
        uint8_t unpacked[SB_MAX_CELLS];
        problem->unpack(problem, key, unpacked);
        assert_memory_equal(unpacked, board, instance->cell_count);
        assert_int_equal(problem->find_goal(problem, key, 1) == 0,
                         instance->domain->is_goal(instance, board));

        uint64_t children[MOST_SUCCESSORS * SB_MAX_KEY_WORDS];
        sb_move moves[MOST_SUCCESSORS];
        sb_cost costs[MOST_SUCCESSORS];
        size_t count = problem->list_moves(problem, key, children, moves, costs);
        assert_int_equal(count, legal_move_count(instance, board));
        if (count == 0) {
            break;
        }
        size_t chosen = sb_random_below(&random, count);
        assert_true(instance->domain->play(instance, board, moves[chosen]));
        memcpy(key, children + chosen * problem->key_words, key_bytes);
    }
    return SB_TIMEOUT;
}

static int register_walk(void **state) {
    (void)state;
    static const sb_solver_spec solver = {
        .name = "walk", .summary = "", .traits = SB_COSTS, .search = walk};
    static const sb_plugin2 plugin = {SB_PLUGIN2, .solvers = &solver, .solver_count = 1};
    sb_error error;
    return !sb_plugin2_register(&plugin, &error);
}

static void walk_sample(sample batch) {
    sb_corpus corpus = draw_sample(batch);
    for (size_t i = 0; i < corpus.count; i++) {
        sb_result result =
            solve_checked("walk", &corpus.instances[i], (sb_limits){.nodes = WALK_MOVES});
        uint8_t board[SB_MAX_CELLS];
        sb_start_board(&corpus.instances[i], board);
        assert_true(result.expanded > 0 ||
                    corpus.instances[i].domain->is_goal(&corpus.instances[i], board) ||
                    result.status == SB_UNSOLVABLE);
    }
    sb_corpus_free(&corpus);
}

static void every_puzzle_at_every_size(void **state) {
    (void)state;
    const sb_domain *domain = NULL;
    for (size_t d = 0; (domain = sb_domain_at(d)) != NULL; d++) {
        for (int size = domain->min_size; size <= domain->max_size && size <= 64; size++) {
            walk_sample((sample){domain->name, {size, -1}, size <= 13 ? 100 : 2});
        }
    }
}

static void slider_keys_of_every_form(void **state) {
    (void)state;
    for (int side = 2; side <= 64; side += side < 17 ? 1 : 47) {
        for (int sliders = 0; sliders < side * side; sliders += 1 + sliders / 8) {
            walk_sample((sample){"slider", {side, sliders}, 2});
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_puzzle_at_every_size),
        cmocka_unit_test(slider_keys_of_every_form),
    };
    return cmocka_run_group_tests(tests, register_walk, NULL);
}
