// Each heuristic and pruning rule against exact distances, on every state of small instances.
#include "fixtures.h"

#include <string.h>

static uint64_t judged;

static void expect_sound(const char *name, const sb_instance *instance) {
    sb_solver solver = solver_named(name, instance->domain);
    sb_audit_report report;
    assert_true(sb_audit(&solver, instance, instance->size > 12 ? 20000 : 200000, &report));
    judged += report.exhaustive ? report.states_with_distance : 0;
    // A database holds the least distance over the blank's cells, which can jump. So can reach.
    sb_makeup makeup = {.size = sizeof makeup};
    sb_solver_makeup(&solver, instance, SB_UNKNOWN, &makeup);
    bool may_jump = strcmp(makeup.heuristic, "pdb") == 0 || strcmp(makeup.heuristic, "reach") == 0;
    uint64_t jumps = may_jump ? 0 : report.inconsistent_moves;
    if (report.overestimates + report.harmful_prunings + jumps != 0) {
        instance->domain->write_corpus(stderr, instance, 1);
        fail_msg("%s: %d overestimates, %d harmful prunings, %d jumps", name,
                 (int)report.overestimates, (int)report.harmful_prunings, (int)jumps);
    }
}

static void audit_sample(sample batch) {
    sb_corpus corpus = draw_sample(batch);
    judged = 0;
    for (size_t i = 0; i < corpus.count; i++) {
        for_each_option("astar", &corpus.instances[i], expect_sound);
        if (strcmp(batch.domain, "gap") == 0) {
            expect_sound("astar", &corpus.instances[i]);
        }
    }
    assert_true(judged > 0);
    sb_corpus_free(&corpus);
}

static void gap_guidance_is_sound(void **state) {
    (void)state;
    static const size_t counts[] = {0, 0, 30, 200, 200, 100, 40, 15, 8, 8};
    for (int ranks = 2; ranks <= 9; ranks++) {
        audit_sample((sample){"gap", {ranks, -1}, counts[ranks]});
    }
}

static void slider_guidance_is_sound(void **state) {
    (void)state;
    static const sample samples[] = {
        {"slider", {2, 1}, 4}, {"slider", {3, 1}, 8}, {"slider", {3, 3}, 4},
        {"slider", {4, 2}, 8}, {"slider", {4, 4}, 2}, {"slider", {5, 3}, 2},
        {"slider", {6, 2}, 8}, {"slider", {7, 2}, 8}, {"slider", {9, 2}, 8},
    };
    for (size_t i = 0; i < SB_COUNT_OF(samples); i++) {
        audit_sample(samples[i]);
    }
}

// Whole spaces with enough sliders to open lines for each other, and the ways to the centre of
// large boards, where the bytes of `reach` come near their end.
static void reach_never_overestimates(void **state) {
    (void)state;
    static const sample samples[] = {{"slider", {4, 12}, 2},  {"slider", {5, 3}, 3},
                                     {"slider", {6, 3}, 2},   {"slider", {12, 2}, 6},
                                     {"slider", {13, 6}, 3},  {"slider", {21, 4}, 3},
                                     {"slider", {40, 12}, 2}, {"slider", {64, 9}, 3}};
    judged = 0;
    for (size_t s = 0; s < SB_COUNT_OF(samples); s++) {
        sb_corpus corpus = draw_sample(samples[s]);
        for (size_t i = 0; i < corpus.count; i++) {
            expect_sound("astar:reach", &corpus.instances[i]);
        }
        sb_corpus_free(&corpus);
    }
    assert_true(judged > 100000);
}

static void tiles_guidance_is_sound(void **state) {
    (void)state;
    audit_sample((sample){"tiles", {3, -1}, 1});
}

static int initial_h(const char *name, const sb_instance *instance) {
    return solve_checked(name, instance, (sb_limits){.nodes = 1}).initial_h;
}

static void heuristics_have_their_textbook_values(void **state) {
    (void)state;
    // Tiles 2 and 1, and 5, 4 and 3, stand reversed in their rows.
    sb_corpus tiles = parse_text("tiles", "0 2 1 5 4 3 6 7 8");
    assert_int_equal(initial_h("astar:manhattan", tiles.instances), 6);
    assert_int_equal(initial_h("astar:linear-conflict", tiles.instances), 12);
    sb_corpus_free(&tiles);
    // Card 13 lies on the cell of card 12.
    sb_corpus gap = parse_text("gap", "1  13 12 11  22 23 21  32 33 31  42 43 41");
    assert_int_equal(initial_h("astar:misplaced", gap.instances), 2);
    assert_int_equal(initial_h("astar:blockers", gap.instances), 3);
    sb_corpus_free(&gap);
}

static int always_three(const sb_instance *instance, const uint8_t *board, void *data) {
    (void)data;
    return instance->domain->is_goal(instance, board) ? 0 : 3;
}

// Admissible, but it jumps by up to 20 between neighbours.
static int erratic(const sb_instance *instance, const uint8_t *board, void *data) {
    (void)instance;
    (void)data;
    return (board[0] + board[4] * 3 + board[7]) % 2 * eight_puzzle_manhattan(board);
}

static void plugin_heuristics_are_judged_and_reopened(void **state) {
    (void)state;
    static const sb_plugin_heuristic heuristics[] = {
        {.name = "three", .summary = "", .estimate = always_three},
        {.name = "erratic", .summary = "", .estimate = erratic}};
    sb_error error;
    assert_true(sb_plugin_register(
        &(sb_plugin){SB_PLUGIN_ABI, .heuristics = heuristics, .heuristic_count = 2}, &error));
    sb_corpus corpus = draw_sample((sample){"tiles", {3, -1}, 20});
    sb_solver solver = solver_named("astar:three", corpus.instances->domain);
    sb_audit_report report;
    assert_true(sb_audit(&solver, corpus.instances, 200000, &report));
    assert_int_equal(report.overestimates, 2 + 4); // The boards one and two moves from the goal.
    assert_int_equal(report.estimate, 3);
    assert_int_equal(report.distance, 1);
    for (size_t i = 0; i < corpus.count; i++) {
        const sb_instance *instance = &corpus.instances[i];
        int length = solve_checked("bidirectional", instance, (sb_limits){0}).answer.length;
        assert_int_equal(solve_checked("astar:erratic", instance, (sb_limits){0}).answer.length,
                         length);
        assert_int_equal(solve_checked("idastar:erratic", instance, (sb_limits){0}).answer.length,
                         length);
    }
    sb_corpus_free(&corpus);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(gap_guidance_is_sound),
        cmocka_unit_test(slider_guidance_is_sound),
        cmocka_unit_test(reach_never_overestimates),
        cmocka_unit_test(tiles_guidance_is_sound),
        cmocka_unit_test(heuristics_have_their_textbook_values),
        cmocka_unit_test(plugin_heuristics_are_judged_and_reopened),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
