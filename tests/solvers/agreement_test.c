// Every solver against plain BFS, which shares no packed code with them.
#include "fixtures.h"

#include <string.h>

enum { REFERENCE_EXPANSIONS = 20000, DEPTH_FIRST_EXPANSIONS = 10000 };

static sb_result reference;
static size_t compared;

static bool is_two_sided(const char *name) {
    return strncmp(name, "mm", 2) == 0 || strncmp(name, "nbs", 3) == 0 ||
           strncmp(name, "bae", 3) == 0;
}

static void expect_reference(const char *name, const sb_instance *instance) {
    sb_solver solver;
    if (!sb_solver_find(name, instance->domain, &solver, &(sb_error){0})) {
        assert_true(is_two_sided(name) || strcmp(name, "placings") == 0);
        return;
    }
    // Depth-first solvers may take for ever where BFS is quick, but may never be wrong.
    bool depth_first = strstr(name, "dfs") != NULL || strstr(name, "idastar") != NULL;
    sb_result result = solve_checked(
        name, instance, (sb_limits){.nodes = depth_first ? DEPTH_FIRST_EXPANSIONS : 0});
    if (result.status == SB_TIMEOUT) {
        assert_true(depth_first || strncmp(name, "beam", 4) == 0);
        assert_true(reference.status == SB_UNSOLVABLE ||
                    result.lower_bound <= reference.answer.length);
        return;
    }
    compared++;
    bool within_bound =
        result.answer.length == reference.answer.length ||
        (result.answer.length > reference.answer.length &&
         result.answer.length <= sb_solver_bound(&solver) * reference.answer.length);
    if (result.status != reference.status || !within_bound) {
        instance->domain->write_corpus(stderr, instance, 1);
        fail_msg("%s gave %d, not %d", name, result.answer.length, reference.answer.length);
    }
}

static void check_instance(const sb_instance *instance, bool with_options) {
    reference = solve_checked("string-map", instance, (sb_limits){.nodes = REFERENCE_EXPANSIONS});
    if (reference.status == SB_TIMEOUT) {
        return;
    }
    // Exact keys: as many keys as boards.
    if (reference.status == SB_UNSOLVABLE) {
        assert_int_equal(solve_checked("packed-bfs", instance, (sb_limits){0}).stored,
                         reference.stored);
        assert_int_equal(solve_checked("parallel-bfs", instance, (sb_limits){0}).stored,
                         reference.stored);
    }
    sb_entry entry;
    for (size_t i = 0; sb_catalogue_at(i, &entry) && entry.kind == SB_ENTRY_SOLVER; i++) {
        expect_reference(entry.name, instance);
    }
    if (with_options) {
        for_each_option("astar", instance, expect_reference);
        for_each_option("idastar", instance, expect_reference);
        for_each_option("bae", instance, expect_reference);
        static const char *const names[] = {"packed-bfs:indirect",
                                            "astar:indirect",
                                            "idastar:indirect",
                                            "lean:indirect",
                                            "disk-bfs:indirect",
                                            "wastar:w=1",
                                            "wastar:w=1.3",
                                            "wastar:w=1.3+reopen=no",
                                            "wastar:w=9+ties=low-g",
                                            "astar:ties=newest+reopen=no",
                                            "dps:w=1.2",
                                            "ees:w=1.2",
                                            "wastar:w=1.5+priority=xdp",
                                            "wastar:w=1.5+priority=xup",
                                            "greedy:reopen=yes",
                                            "idastar:table=1K"};
        for (size_t i = 0; i < SB_COUNT_OF(names); i++) {
            expect_reference(names[i], instance);
        }
    }
}

static void check_samples(const sample *samples, size_t count, bool with_options) {
    for (size_t s = 0; s < count; s++) {
        sb_corpus corpus = draw_sample(samples[s]);
        compared = 0;
        for (size_t i = 0; i < corpus.count; i++) {
            check_instance(&corpus.instances[i], with_options);
        }
        assert_true(compared > 0);
        sb_corpus_free(&corpus);
    }
}

static void gap_at_every_size(void **state) {
    (void)state;
    static const size_t counts[] = {0, 0, 40, 60, 60, 60, 40, 25, 10, 6, 4, 4, 4, 5};
    for (int ranks = 2; ranks <= 13; ranks++) {
        check_samples(&(sample){"gap", {ranks, -1}, counts[ranks]}, 1, true);
    }
}

static void small_slider_boards(void **state) {
    (void)state;
    static const sample samples[] = {
        {"slider", {1, 0}, 1},  {"slider", {2, 1}, 8},  {"slider", {2, 0}, 4},
        {"slider", {3, 0}, 3},  {"slider", {3, 2}, 20}, {"slider", {3, 8}, 5},
        {"slider", {4, 1}, 15}, {"slider", {4, 3}, 20}, {"slider", {5, 2}, 15},
        {"slider", {6, 4}, 8},  {"slider", {7, 2}, 8},  {"slider", {7, 12}, 8},
        {"slider", {8, 9}, 5},  {"slider", {8, 20}, 5}, {"slider", {9, 2}, 5},
    };
    check_samples(samples, SB_COUNT_OF(samples), true);
}

// Lists and bitmaps of two words and of many.
static void wide_slider_keys(void **state) {
    (void)state;
    static const sample samples[] = {
        {"slider", {10, 14}, 4},  {"slider", {11, 40}, 4},  {"slider", {17, 30}, 3},
        {"slider", {17, 100}, 3}, {"slider", {24, 150}, 2}, {"slider", {33, 1}, 2},
    };
    check_samples(samples, SB_COUNT_OF(samples), false);
}

// Long ways of slides, more swaps than a step has room for, and the last line of the largest board.
static void slides_keep_the_least_length(void **state) {
    (void)state;
    static const sample samples[] = {{"slider", {9, 3}, 60},   {"slider", {12, 30}, 60},
                                     {"slider", {20, 2}, 60},  {"slider", {25, 50}, 30},
                                     {"slider", {64, 500}, 8}, {"slider", {64, 2}, 8}};
    for (size_t s = 0; s < SB_COUNT_OF(samples); s++) {
        sb_corpus corpus = draw_sample(samples[s]);
        compared = 0;
        for (size_t i = 0; i < corpus.count; i++) {
            const sb_instance *board = &corpus.instances[i];
            reference = solve_checked("packed-bfs", board, (sb_limits){.nodes = 30000});
            if (reference.status != SB_TIMEOUT) {
                expect_reference(i % 8 != 7 ? "astar:zero+slides" : "parallel-astar:line+slides",
                                 board);
                expect_reference(i % 2 == 0 ? "placings" : "placings:line", board);
                expect_reference(i % 2 == 0 ? "parallel-astar" : "astar", board);
            }
        }
        assert_true(compared > 0);
        sb_corpus_free(&corpus);
    }
}

static void tiles_of_both_sizes(void **state) {
    (void)state;
    static const sample eights[] = {{"tiles", {3, 0}, 1}, {"tiles", {3, 15}, 15}};
    check_samples(eights, SB_COUNT_OF(eights), true);
    check_samples(&(sample){"tiles", {4, 12}, 6}, 1, true);
}

// Large enough for index growth, prefetching, real threads, and for `lean` to merge and forget.
static void large_searches(void **state) {
    (void)state;
    static const sample samples[] = {{"gap", {13, -1}, 30}, {"slider", {13, 3}, 10}};
    static const char *const solvers[] = {"bidirectional",
                                          "astar:zero",
                                          "lean",
                                          "disk-bfs",
                                          "parallel-bfs",
                                          "parallel-astar:zero",
                                          "parallel-astar:zero+threads=3"};
    for (size_t s = 0; s < SB_COUNT_OF(samples); s++) {
        sb_corpus corpus = draw_sample(samples[s]);
        size_t large = 0;
        for (size_t i = 0; i < corpus.count && large < 2; i++) {
            const sb_instance *instance = &corpus.instances[i];
            reference = solve_checked("packed-bfs", instance, (sb_limits){.nodes = 400000});
            if (reference.status != SB_SOLVED || reference.stored < 120000) {
                continue;
            }
            large++;
            for (size_t j = 0; j < SB_COUNT_OF(solvers); j++) {
                expect_reference(solvers[j], instance);
            }
            sb_result deepened =
                solve_checked("parallel-idastar", instance, (sb_limits){.nodes = 100000});
            assert_true(deepened.status == SB_TIMEOUT ||
                        deepened.answer.length == reference.answer.length);
            sb_result three = solve_checked("parallel-bfs", instance, (sb_limits){.threads = 3});
            assert_int_equal(three.answer.length, reference.answer.length);
            assert_int_equal(three.threads, 3);
        }
        assert_true(large > 0);
        sb_corpus_free(&corpus);
    }
}

static void deep_tiles_agree_with_astar(void **state) {
    (void)state;
    static const char *const solvers[] = {"parallel-idastar:manhattan", "parallel-astar:manhattan",
                                          "mm:manhattan", "nbs:manhattan", "bae:manhattan"};
    sb_corpus corpus = draw_sample((sample){"tiles", {4, 44}, 6});
    for (size_t i = 0; i < corpus.count; i++) {
        int length = solve_checked("astar", &corpus.instances[i], (sb_limits){0}).answer.length;
        sb_limits limits = {.threads = 2 + (int)i % 3};
        for (size_t j = 0; j < SB_COUNT_OF(solvers); j++) {
            assert_int_equal(solve_checked(solvers[j], &corpus.instances[i], limits).answer.length,
                             length);
        }
    }
    sb_corpus_free(&corpus);
}

static void unsolvable_tiles_end(void **state) {
    (void)state;
    sb_corpus corpus = parse_text("tiles", "0 2 1 3 4 5 6 7 8\n"
                                           "0 2 1 3 4 5 6 7 8 9 10 11 12 13 14 15\n");
    assert_int_equal(solve_checked("packed-bfs", &corpus.instances[0], (sb_limits){0}).stored,
                     181440);
    static const char *const solvers[] = {"bidirectional", "lean", "astar", "idastar", "auto"};
    for (size_t i = 0; i < 2 * SB_COUNT_OF(solvers); i++) {
        assert_int_equal(
            solve_checked(solvers[i / 2], &corpus.instances[i % 2], (sb_limits){0}).status,
            SB_UNSOLVABLE);
    }
    sb_corpus_free(&corpus);
}

// The player circles for ever here, so only the table can tell IDA* that it has seen everything.
static void idastar_ends_on_a_board_with_cycles(void **state) {
    (void)state;
    sb_corpus corpus = parse_text("slider", "5\n02333\n33333\n33333\n33333\n33333\n");
    assert_int_equal(solve_checked("idastar:line", corpus.instances, (sb_limits){0}).status,
                     SB_UNSOLVABLE);
    sb_corpus_free(&corpus);
}

// The recursion that published node counts come from.
// NOLINTNEXTLINE(misc-no-recursion): no deeper than the bound
static bool textbook_idastar(const sb_instance *instance, const uint8_t *board, int left, int last,
                             int64_t *generated) {
    int h = eight_puzzle_manhattan(board);
    for (int move = 0; h != 0 && h <= left && move < 4; move++) {
        uint8_t child[9];
        memcpy(child, board, sizeof child);
        if (move != 3 - last && instance->domain->play(instance, child, (sb_move)move)) {
            ++*generated;
            if (textbook_idastar(instance, child, left - 1, move, generated)) {
                return true;
            }
        }
    }
    return h == 0;
}

static void idastar_counts_as_the_textbook_does(void **state) {
    (void)state;
    sb_corpus corpus = draw_sample((sample){"tiles", {3, -1}, 20});
    for (size_t i = 0; i < corpus.count; i++) {
        const sb_instance *instance = &corpus.instances[i];
        sb_result result = solve_checked("idastar:manhattan", instance, (sb_limits){0});
        int64_t generated = 1;
        int bound = result.initial_h;
        while (!textbook_idastar(instance, instance->cells, bound, -1, &generated)) {
            bound += 2;
        }
        assert_int_equal(result.answer.length, bound);
        assert_int_equal(result.generated, generated);
    }
    sb_corpus_free(&corpus);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(gap_at_every_size),
        cmocka_unit_test(small_slider_boards),
        cmocka_unit_test(wide_slider_keys),
        cmocka_unit_test(slides_keep_the_least_length),
        cmocka_unit_test(tiles_of_both_sizes),
        cmocka_unit_test(large_searches),
        cmocka_unit_test(deep_tiles_agree_with_astar),
        cmocka_unit_test(unsolvable_tiles_end),
        cmocka_unit_test(idastar_ends_on_a_board_with_cycles),
        cmocka_unit_test(idastar_counts_as_the_textbook_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
