// Every shape, goal and cost of sliding tiles against `dijkstra`, which plays by the plain rules.
#include "tiles_fixtures.h"

#include <stdlib.h>
#include <string.h>

// Of a solution that replays, or -1 if there is none.
static int64_t cost_by(const char *name, const sb_instance *board) {
    sb_solver solver = solver_named(name, board->domain);
    uint64_t live_bytes = 0;
    sb_result result;
    sb_solve(&solver, board, &(sb_limits){.threads = 2, .live_bytes = &live_bytes}, &result);
    assert_int_equal(live_bytes, 0);
    if (result.status == SB_UNSOLVABLE) {
        return -1;
    }
    assert_int_equal(result.status, SB_SOLVED);
    int64_t cost = sb_solution_cost(board, result.answer.moves, result.answer.length);
    free(result.answer.moves);
    assert_true(cost >= 0);
    return cost;
}

static void expect_cost(const char *name, const sb_instance *board, int64_t least) {
    int64_t cost = cost_by(name, board);
    if (cost != least) {
        board->domain->write_corpus(stderr, board, 1);
        fail_msg("%s gave %d, not %d", name, (int)cost, (int)least);
    }
}

static void expect_agreement(const sb_instance *board, int64_t least) {
    static const char *const names[] = {"astar:manhattan",
                                        "astar:linear-conflict",
                                        "astar:pdb+group=3",
                                        "idastar:manhattan",
                                        "idastar:linear-conflict",
                                        "idastar:pdb+group=3",
                                        "parallel-idastar:pdb+group=3",
                                        "mm:manhattan",
                                        "nbs:manhattan",
                                        "bae:manhattan"};
    for (size_t i = 0; i < SB_COUNT_OF(names); i++) {
        expect_cost(names[i], board, least);
    }
}

static void check_short_walks(tiles_kind kind) {
    sb_corpus corpus = draw_tiles(kind, 7, 2);
    for (const sb_instance *board = corpus.instances; board < corpus.instances + 2; board++) {
        int64_t least = cost_by(board->domain->move_cost ? "dijkstra" : "string-map", board);
        expect_cost("astar:zero", board, least);
        expect_cost("auto", board, least);
        expect_agreement(board, least);
        if (board->domain->move_cost == NULL) {
            expect_cost("bidirectional", board, least);
            expect_cost("packed-bfs", board, least);
        }
    }
    sb_corpus_free(&corpus);
}

static void solvers_agree_on_every_kind_of_shape(void **state) {
    (void)state;
    static const char *const shapes[] = {"2x2", "3x2", "2x5", "3x3", "4x3", "3x4",  "5x3", "8x2",
                                         "4x4", "3x6", "9x2", "7x3", "6x4", "2x12", "5x5"};
    for (size_t i = 0; i < SB_COUNT_OF(shapes); i++) {
        for_each_goal_and_cost(shapes[i], check_short_walks);
    }
}

// Beyond blind search, but long enough to fill batches and to meet conflicts.
static void check_long_walks(tiles_kind kind) {
    sb_corpus corpus = draw_tiles(kind, 30, 3);
    for (const sb_instance *board = corpus.instances; board < corpus.instances + 3; board++) {
        expect_agreement(board, cost_by("astar:manhattan", board));
    }
    sb_corpus_free(&corpus);
}

static void heuristics_agree_on_longer_solutions(void **state) {
    (void)state;
    for_each_goal_and_cost("4x4", check_long_walks);
    for_each_goal_and_cost("5x5", check_long_walks);
}

// Blind search lists all that a board can reach, and so judges the rule of parity.
static void check_parity(tiles_kind kind) {
    sb_corpus corpus = draw_tiles(kind, -1, 4);
    for (sb_instance *board = corpus.instances; board < corpus.instances + 4; board++) {
        int64_t least = cost_by("dijkstra", board);
        assert_true(least >= 0);
        expect_cost("auto", board, least);
        uint8_t *one = memchr(board->cells, 1, board->cell_count);
        uint8_t *two = memchr(board->cells, 2, board->cell_count);
        *one = 2;
        *two = 1;
        expect_cost("dijkstra", board, -1);
        expect_agreement(board, -1);
    }
    sb_corpus_free(&corpus);
}

static void half_of_all_boards_are_unsolvable(void **state) {
    (void)state;
    for_each_goal_and_cost("2x2", check_parity);
    for_each_goal_and_cost("3x2", check_parity);
    for_each_goal_and_cost("2x3", check_parity);
}

// Until the last iteration, batches must visit just the nodes that the estimates allow. Groups of
// one tile make the databases the Manhattan distance, whose descent is the plain one.
static void batches_visit_what_a_plain_descent_does(void **state) {
    (void)state;
    sb_corpus corpus = draw_tiles((tiles_kind){"5x5", "blank-first", "unit"}, 40, 4);
    for (const sb_instance *board = corpus.instances; board < corpus.instances + 4; board++) {
        for (uint64_t nodes = 1; nodes < 20000; nodes *= 3) {
            sb_limits limits = {.nodes = nodes};
            sb_result plain = solve_checked("idastar:manhattan", board, limits);
            sb_result batched = solve_checked("idastar:pdb+group=1", board, limits);
            if (plain.status == SB_TIMEOUT && batched.status == SB_TIMEOUT) {
                assert_int_equal(batched.expanded, nodes);
                assert_int_equal(batched.lower_bound, plain.lower_bound);
            }
        }
        expect_cost("idastar:pdb+group=1", board, cost_by("idastar:manhattan", board));
    }
    sb_corpus_free(&corpus);
}

static void batches_survive_each_failed_allocation(void **state) {
    (void)state;
    sb_corpus corpus = draw_tiles((tiles_kind){"5x5", "blank-last", "heavy"}, 24, 1);
    const char *name = "idastar:pdb+group=3";
    sb_result whole = solve_checked(name, corpus.instances, (sb_limits){0});
    assert_int_equal(whole.status, SB_SOLVED);
    for (int64_t failing = 1; failing <= whole.allocations; failing++) {
        sb_limits limits = {.failing_allocation = (uint64_t)failing};
        assert_int_equal(solve_checked(name, corpus.instances, limits).status, SB_MEMOUT);
    }
    sb_corpus_free(&corpus);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(solvers_agree_on_every_kind_of_shape),
        cmocka_unit_test(heuristics_agree_on_longer_solutions),
        cmocka_unit_test(half_of_all_boards_are_unsolvable),
        cmocka_unit_test(batches_visit_what_a_plain_descent_does),
        cmocka_unit_test(batches_survive_each_failed_allocation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
