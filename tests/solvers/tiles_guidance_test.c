// The sliding-tile heuristics against exact costs, and the layout of their tables.
#include "domains/tiles/partition.h"
#include "tiles_fixtures.h"

#include <string.h>

static sb_audit_report audit(const char *name, const sb_instance *board, uint64_t states) {
    sb_solver solver = solver_named(name, board->domain);
    sb_audit_report report;
    assert_true(sb_audit(&solver, board, states, &report));
    assert_true(report.states_with_distance > 0);
    if (report.overestimates != 0) {
        board->domain->write_corpus(stderr, board, 1);
        fail_msg("%s estimates %d for %d", name, report.estimate, report.distance);
    }
    return report;
}

static void check_whole_space(tiles_kind kind) {
    sb_corpus corpus = draw_tiles(kind, -1, 1);
    assert_int_equal(audit("astar:manhattan", corpus.instances, 30000).inconsistent_moves, 0);
    assert_int_equal(audit("astar:linear-conflict", corpus.instances, 30000).inconsistent_moves, 0);
    assert_true(audit("astar:pdb", corpus.instances, 30000).exhaustive);
    assert_true(audit("astar:pdb+group=6", corpus.instances, 30000).exhaustive);
    sb_corpus_free(&corpus);
}

static void no_state_of_a_small_board_is_overestimated(void **state) {
    (void)state;
    for_each_goal_and_cost("2x2", check_whole_space);
    for_each_goal_and_cost("4x2", check_whole_space);
    for_each_goal_and_cost("2x4", check_whole_space);
}

static void check_near_a_path(tiles_kind kind) {
    sb_corpus corpus = draw_tiles(kind, 26, 1);
    assert_int_equal(audit("astar:linear-conflict", corpus.instances, 4000).inconsistent_moves, 0);
    audit("astar:pdb+group=3", corpus.instances, 4000);
    sb_corpus_free(&corpus);
}

static void no_state_near_a_solution_is_overestimated(void **state) {
    (void)state;
    for_each_goal_and_cost("7x2", check_near_a_path);
    for_each_goal_and_cost("5x5", check_near_a_path);
}

static int initial_h(const char *name, const sb_instance *board) {
    return solve_checked(name, board, (sb_limits){.nodes = 1}).initial_h;
}

// With every tile in one group, the database is the whole puzzle.
static void check_one_group(tiles_kind kind) {
    sb_corpus corpus = draw_tiles(kind, -1, 30);
    sb_solver reference = solver_named("dijkstra", corpus.instances->domain);
    for (const sb_instance *board = corpus.instances; board < corpus.instances + 30; board++) {
        sb_result result;
        sb_solve(&reference, board, &(sb_limits){0}, &result);
        int64_t least = sb_solution_cost(board, result.answer.moves, result.answer.length);
        free(result.answer.moves);
        assert_true(least == 0 || initial_h("astar:pdb+group=5", board) == least);
    }
    sb_corpus_free(&corpus);
}

static void a_database_holds_exact_costs(void **state) {
    (void)state;
    for_each_goal_and_cost("3x2", check_one_group);
    for_each_goal_and_cost("2x3", check_one_group);
}

static void estimates_have_their_textbook_values(void **state) {
    (void)state;
    static const struct {
        const char *text;
        int manhattan;
        int linear_conflict;
    } cases[] = {
        // Tiles 1 and 2 are swapped, and 3, 4 and 5 reversed: 1, 3 and 4 are the lightest to leave.
        {"cost heavy\n0 2 1 5 4 3 6 7 8", 1 + 2 + 2 * 3 + 2 * 5, 19 + 2 * (1 + 3 + 4)},
        {"goal blank-last\n2 1 3 6 5 4 7 8 0", 6, 12},
        {"goal blank-last\ncost heavy\n2 1 3 6 5 4 7 8 0", 1 + 2 + 2 * 4 + 2 * 6,
         23 + 2 * (1 + 4 + 5)},
        // Tiles 1 and 21 are swapped in their column, and 5 and 6 in their row.
        {"0 21 2 3 4 6 5 7 8 9 10 11 12 13 14 15 16 17 18 19 20 1 22 23 24", 10, 10 + 2 * 3},
    };
    for (size_t i = 0; i < SB_COUNT_OF(cases); i++) {
        sb_corpus corpus = parse_text("tiles", cases[i].text);
        assert_int_equal(initial_h("astar:manhattan", corpus.instances), cases[i].manhattan);
        assert_int_equal(initial_h("idastar:linear-conflict", corpus.instances),
                         cases[i].linear_conflict);
        sb_corpus_free(&corpus);
    }
}

// Each view has every tile once, and indexes that fit the kernel's integer.
static void check_plans(tiles_kind kind) {
    sb_corpus corpus = draw_tiles(kind, 0, 1);
    for (int most = 0; most <= MAX_GROUP_TILES; most++) {
        view_plan plan = sb_tiles_plan_patterns(corpus.instances, most);
        uint64_t tiles[VIEWS] = {0};
        unsigned bits[VIEWS] = {0};
        for (const planned_group *group = plan.groups; group < plan.groups + plan.group_count;
             group++) {
            for (int slot = 0; slot < group->tile_count; slot++) {
                tiles[group->view] += bit_at(group->tiles[slot]);
            }
            bits[group->view] += highest_bit(entry_count(group) - 1) + 1;
        }
        for (size_t view = 0; view < VIEWS; view++) {
            assert_int_equal(tiles[view], bit_at((size_t)plan.grid.cells) - 2);
            assert_true(bits[view] <= (plan.grid.cells <= NARROW_CELLS ? 64U : 128U));
        }
        assert_true(plan.bytes <= UINT32_MAX);
    }
    sb_corpus_free(&corpus);
}

// Laying out a table asserts that its indexes fit.
static void check_lines(tiles_kind kind) {
    sb_corpus corpus = draw_tiles(kind, 1, 1);
    assert_int_equal(initial_h("astar:linear-conflict", corpus.instances), 1);
    sb_corpus_free(&corpus);
}

static void the_tables_of_every_shape_fit(void **state) {
    (void)state;
    for (int columns = 2; columns <= 12; columns++) {
        for (int rows = 2; columns * rows <= PACKED_CELLS; rows++) {
            char shape[32];
            snprintf(shape, sizeof shape, "%dx%d", columns, rows);
            for_each_goal_and_cost(shape, check_plans);
            check_lines((tiles_kind){shape, "blank-first", "unit"});
        }
    }
}

static void the_24_puzzles_eight_groups_share_three_databases(void **state) {
    (void)state;
    sb_corpus corpus = draw_tiles((tiles_kind){"5x5", "blank-first", "unit"}, 0, 1);
    view_plan plan = sb_tiles_plan_patterns(corpus.instances, 0);
    assert_int_equal(plan.group_count, 8);
    assert_int_equal(plan.bytes, sizeof(tile_views) + (size_t)3 * 25 * 25 * 25 * 25 * 25 * 25);
    sb_corpus_free(&corpus);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_state_of_a_small_board_is_overestimated),
        cmocka_unit_test(no_state_near_a_solution_is_overestimated),
        cmocka_unit_test(a_database_holds_exact_costs),
        cmocka_unit_test(estimates_have_their_textbook_values),
        cmocka_unit_test(the_tables_of_every_shape_fit),
        cmocka_unit_test(the_24_puzzles_eight_groups_share_three_databases),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
