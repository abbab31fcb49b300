// Pancakes: the solvers against plain BFS, and the packed gaps against their definition.
#include "fixtures.h"

#include <searchbench/plugin2.h>
#include <stdlib.h>
#include <string.h>

enum { TALLEST = 64, KEY_WORDS = TALLEST / 8, NAME_BYTES = 64 };

static int ignored;

static int plain_gaps(const uint8_t *board, const uint8_t *target, int height) {
    int place[TALLEST] = {0};
    for (int i = 0; i < height; i++) {
        place[target[i]] = i;
    }
    int gaps = place[board[height - 1]] != height - 1;
    for (int i = 0; i + 1 < height; i++) {
        int upper = place[board[i]];
        int lower = place[board[i + 1]];
        gaps += upper >= ignored && lower >= ignored && abs(upper - lower) > 1;
    }
    return gaps;
}

static void expect_plain_rules(const sb_graph *graph, const uint64_t *key, const uint8_t *board) {
    const sb_instance *stack = graph->instance;
    uint8_t goal[TALLEST];
    uint8_t unpacked[TALLEST];
    graph->unpack(graph, graph->goal, goal);
    graph->unpack(graph, key, unpacked);
    assert_true(stack->domain->is_goal(stack, goal));
    assert_memory_equal(unpacked, board, stack->cell_count);
    assert_int_equal(graph->estimate(graph, key), plain_gaps(board, goal, stack->size));
    assert_int_equal(graph->estimate_to_start(graph, key),
                     plain_gaps(board, stack->cells, stack->size));
}

// Checks every child of each state of a random walk.
static sb_status stroll(sb_run *run, const sb_graph *graph, const sb_context *context) {
    (void)context;
    const sb_instance *stack = graph->instance;
    size_t words = graph->key_words;
    sb_random random = {stack->cell_count};
    uint64_t key[KEY_WORDS];
    memcpy(key, graph->start, words * sizeof *key);
    while (sb_may_expand(run)) {
        uint64_t children[TALLEST * KEY_WORDS];
        uint64_t parents[TALLEST * KEY_WORDS];
        sb_move moves[TALLEST];
        int costs[TALLEST];
        size_t count = graph->expand(graph, key, children, moves, costs);
        assert_int_equal(count, stack->size - 1);
        assert_int_equal(graph->predecessors(graph, key, parents, costs), count);
        assert_memory_equal(parents, children, count * words * sizeof *key);
        for (size_t i = 0; i < count; i++) {
            uint8_t board[TALLEST];
            graph->unpack(graph, key, board);
            assert_true(stack->domain->play(stack, board, moves[i]));
            expect_plain_rules(graph, children + i * words, board);
        }
        memcpy(key, children + sb_random_below(&random, count) * words, words * sizeof *key);
    }
    return SB_TIMEOUT;
}

static int register_stroll(void **state) {
    (void)state;
    static const sb_solver_spec solver = {
        .name = "stroll", .summary = "", .traits = SB_INFORMED | SB_TWO_WAY, .solve = stroll};
    static const sb_plugin2 plugin = {SB_PLUGIN2, .solvers = &solver, .solver_count = 1};
    sb_error error;
    return !sb_plugin2_register(&plugin, &error);
}

static sb_result solve_ignoring(const char *algorithm, const sb_instance *stack, uint64_t nodes) {
    char name[NAME_BYTES];
    snprintf(name, sizeof name, "%s:gaps+ignore=%d", algorithm, ignored);
    return solve_checked(name, stack, (sb_limits){.nodes = nodes});
}

static void gaps_follow_their_definition_both_ways(void **state) {
    (void)state;
    for (int height = 3; height <= TALLEST; height++) {
        sb_corpus corpus = draw_sample((sample){"pancake", {height, 5 * height + 1}, 1});
        const int choices[] = {0, 1, 3, height - 1, height, TALLEST};
        for (size_t i = 0; i < SB_COUNT_OF(choices); i++) {
            ignored = choices[i];
            assert_int_equal(solve_ignoring("stroll", corpus.instances, 10).expanded, 10);
        }
        sb_corpus_free(&corpus);
    }
}

static void expect_informed_length(const sb_instance *stack, int length, int most_ignored) {
    static const char *const algorithms[] = {
        "astar", "idastar", "mm", "nbs", "bae", "parallel-astar", "parallel-idastar"};
    for (ignored = 0; ignored <= most_ignored; ignored++) {
        for (size_t i = 0; i < SB_COUNT_OF(algorithms); i++) {
            assert_int_equal(solve_ignoring(algorithms[i], stack, 0).answer.length, length);
        }
    }
}

// Tall stacks lie a few flips from the goal, and at the edges of each width of key.
static void solvers_agree_with_plain_bfs(void **state) {
    (void)state;
    static const sample samples[] = {
        {"pancake", {2, -1}, 4},  {"pancake", {3, -1}, 10}, {"pancake", {5, -1}, 15},
        {"pancake", {7, -1}, 10}, {"pancake", {15, 4}, 2},  {"pancake", {16, 4}, 3},
        {"pancake", {17, 4}, 3},  {"pancake", {24, 3}, 2},  {"pancake", {33, 3}, 2},
        {"pancake", {64, 2}, 3},
    };
    static const char *const others[] = {"packed-bfs",     "bidirectional",   "lean",
                                         "parallel-bfs",   "dijkstra",        "auto",
                                         "astar:indirect", "idastar:indirect"};
    for (size_t s = 0; s < SB_COUNT_OF(samples); s++) {
        sb_corpus corpus = draw_sample(samples[s]);
        for (const sb_instance *stack = corpus.instances; stack < corpus.instances + corpus.count;
             stack++) {
            sb_result reference = solve_checked("string-map", stack, (sb_limits){0});
            assert_int_equal(reference.status, SB_SOLVED);
            expect_informed_length(stack, reference.answer.length, 3);
            for (size_t i = 0; i < SB_COUNT_OF(others); i++) {
                assert_int_equal(solve_checked(others[i], stack, (sb_limits){0}).answer.length,
                                 reference.answer.length);
            }
        }
        sb_corpus_free(&corpus);
    }
}

// The walk of `idastar` shares neither flips nor gaps with the others.
static void informed_solvers_agree_beyond_bfs(void **state) {
    (void)state;
    static const sample samples[] = {{"pancake", {16, -1}, 4},
                                     {"pancake", {20, -1}, 2},
                                     {"pancake", {40, 10}, 2},
                                     {"pancake", {64, 10}, 2}};
    for (size_t s = 0; s < SB_COUNT_OF(samples); s++) {
        sb_corpus corpus = draw_sample(samples[s]);
        for (const sb_instance *stack = corpus.instances; stack < corpus.instances + corpus.count;
             stack++) {
            expect_informed_length(stack,
                                   solve_checked("auto", stack, (sb_limits){0}).answer.length, 0);
        }
        sb_corpus_free(&corpus);
    }
}

// Without the pairs of small pancakes, a stack can have no gap and yet not be sorted.
static void an_estimate_of_zero_is_not_the_goal(void **state) {
    (void)state;
    sb_corpus corpus = parse_text("pancake", "1 3 2 4 5");
    expect_informed_length(corpus.instances, 3, 5);
    sb_corpus_free(&corpus);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(gaps_follow_their_definition_both_ways),
        cmocka_unit_test(solvers_agree_with_plain_bfs),
        cmocka_unit_test(informed_solvers_agree_beyond_bfs),
        cmocka_unit_test(an_estimate_of_zero_is_not_the_goal),
    };
    return cmocka_run_group_tests(tests, register_stroll, NULL);
}
