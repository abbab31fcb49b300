// What plugins declare, and what they are given.
#include "fixtures.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static int builds;

static size_t table_bytes(const sb_instance *instance, const double *parameters) {
    (void)parameters;
    return instance->cell_count;
}

static bool build_goal(uint8_t *table, const sb_instance *instance, const double *parameters,
                       int threads) {
    (void)parameters, (void)threads;
    for (size_t cell = 0; cell < instance->cell_count; cell++) {
        table[cell] = (uint8_t)cell;
    }
    builds++;
    return true;
}

static int count_strays(const uint8_t *board, const uint8_t *target, const sb_context *context) {
    int strays = 0;
    for (size_t cell = 0; cell < 9; cell++) {
        strays += board[cell] != target[cell] && board[cell] != 0 &&
                  board[cell] <= context->parameters[0];
    }
    context->counters[0]++;
    return strays;
}

static int strays_to_goal(const sb_instance *instance, const uint8_t *board,
                          const sb_context *context) {
    (void)instance;
    return count_strays(board, context->table, context);
}

static int strays_to_start(const sb_instance *instance, const uint8_t *board,
                           const sb_context *context) {
    return count_strays(board, instance->cells, context);
}

// Steps back from the goal along the estimate, which on an easy board is exact.
static sb_status retrace(sb_run *run, const sb_graph *graph, const sb_context *context) {
    uint64_t key = *graph->goal;
    int length = graph->estimate_to_start(graph, &key);
    sb_move *solution = sb_solution(run, length);
    uint64_t keys[8];
    sb_move moves[8];
    int costs[8];
    assert_true(graph->max_predecessors <= 8 && graph->key_words == 1 && graph->least_cost == 1);
    while (length-- > 0) {
        size_t index = graph->predecessors(graph, &key, keys, costs) - 1;
        while (graph->estimate_to_start(graph, &keys[index]) != length) {
            index--;
        }
        uint64_t parent = keys[index];
        for (index = graph->expand(graph, &parent, keys, moves, costs) - 1; keys[index] != key;) {
            index--;
        }
        solution[length] = moves[index];
        context->counters[0] += (uint64_t)costs[index] * (uint64_t)context->parameters[0];
        key = parent;
    }
    return SB_SOLVED;
}

static double first_parameter(const double *parameters) {
    return parameters[0];
}

static sb_status return_nonsense(sb_run *run, const sb_graph *graph, const sb_context *context) {
    (void)run, (void)graph, (void)context;
    return (sb_status)-1;
}

static sb_status spin(sb_run *run, const sb_graph *graph, const sb_context *context) {
    (void)graph, (void)context;
    while (sb_may_expand(run)) {
    }
    return SB_TIMEOUT;
}

static int register_plugin(void **state) {
    (void)state;
    static const sb_parameter toll[] = {{"toll", "", SB_INTEGER, 0, 9, 1, NULL}, {0}};
    static const sb_parameter tiles[] = {{"tiles", "", SB_INTEGER, 0, 8, 8, NULL}, {0}};
    static const char *const paid[] = {"paid", NULL};
    static const char *const calls[] = {"calls", NULL};
    static const sb_table_recipe goal = {table_bytes, build_goal, NULL};
    static const sb_solver_spec solvers[] = {
        {"retrace", "", "tiles", SB_INFORMED | SB_TWO_WAY, toll, paid, NULL, first_parameter,
         .solve = retrace},
        {"nonsense", "", .solve = return_nonsense},
        {"greedy", "hides ours", .traits = SB_PARALLEL, .solve = spin}};
    static const sb_heuristic_spec heuristics[] = {
        {"strays", "", "tiles", SB_TWO_WAY | SB_CONSISTENT, tiles, calls, &goal,
         .estimate = strays_to_goal, .estimate_to_start = strays_to_start}};
    return !sb_plugin2_register(&(sb_plugin2){SB_PLUGIN2, solvers, 3, heuristics, 1},
                                &(sb_error){0});
}

static void a_solver_gets_parameters_counters_and_a_backward_side(void **state) {
    (void)state;
    sb_corpus corpus = parse_text("tiles", "1 2 5 3 4 0 6 7 8");
    sb_result result = solve_checked("retrace", corpus.instances, (sb_limits){0});
    assert_int_equal(result.answer.length, 3);
    assert_true(result.generated == SB_UNKNOWN && result.expanded == SB_UNKNOWN);
    assert_int_equal(counter_of("retrace:toll=5", corpus.instances, "paid"), 15);
    assert_true(counter_of("retrace:strays+toll=5+tiles=7", corpus.instances, "calls") > 3);
    sb_solver solver = solver_named("retrace:toll=5", corpus.instances->domain);
    assert_true(sb_solver_bound(&solver) == 5);
    assert_int_equal(sb_solver_resolve("retrace:toll=0", solver.domain, &solver, &(sb_error){0}),
                     SB_BAD_NAME);
    sb_corpus_free(&corpus);
}

static void a_heuristic_has_one_table_that_no_run_pays_for(void **state) {
    (void)state;
    static const char *const names[] = {"astar:strays", "idastar:strays", "bae:strays",
                                        "mm:strays"};
    sb_corpus corpus = draw_sample((sample){"tiles", {3, 14}, 5});
    builds = 0;
    for (size_t i = 0; i < corpus.count * SB_COUNT_OF(names); i++) {
        const sb_instance *instance = &corpus.instances[i % corpus.count];
        sb_result result = solve_checked(names[i / corpus.count], instance, (sb_limits){0});
        assert_int_equal(result.answer.length,
                         solve_checked("string-map", instance, (sb_limits){0}).answer.length);
        assert_int_equal(result.table_bytes, 9);
    }
    assert_int_equal(builds, 1);
    assert_int_equal(
        solve_checked("astar:strays+tiles=0", corpus.instances, (sb_limits){0}).initial_h, 0);
    sb_corpus_free(&corpus);
}

static void a_status_is_checked_and_cpu_time_is_limited(void **state) {
    (void)state;
    sb_corpus corpus = draw_sample((sample){"tiles", {4, -1}, 1});
    assert_true(search_for("nonsense", corpus.instances, (sb_request){0}).broke_interface);
    static const char *const names[] = {"greedy:threads=3", "packed-bfs", "parallel-bfs:threads=2"};
    for (size_t i = 0; i < SB_COUNT_OF(names); i++) {
        sb_findings found =
            search_for(names[i], corpus.instances, (sb_request){.cpu_seconds = 0.02});
        assert_true(found.result.status == SB_TIMEOUT && !found.broke_interface);
        assert_int_equal(found.result.threads, i == 0 ? 3 : i);
    }
    sb_corpus_free(&corpus);
}

static void expect_refusal(sb_solver_spec spec, const char *cause) {
    sb_error error = {0};
    spec.summary = "";
    spec.solve = spin;
    assert_false(sb_plugin2_register(&(sb_plugin2){SB_PLUGIN2, .solvers = &spec, .solver_count = 1},
                                     &error));
    if (strstr(error.cause, cause) == NULL) {
        fail_msg("%s", error.cause);
    }
}

static void wrong_declarations_are_refused(void **state) {
    (void)state;
    expect_refusal((sb_solver_spec){.name = "astar"}, "is taken");
    expect_refusal((sb_solver_spec){.name = "retrace"}, "is taken");
    expect_refusal((sb_solver_spec){"a", .counters = (const char *[]){"A,B", NULL}},
                   "must be 1 to 63 of");
    expect_refusal((sb_solver_spec){"a", .counters = (const char *[]){"b", "b", NULL}},
                   "has already");
    expect_refusal(
        (sb_solver_spec){"a",
                         .parameters = (sb_parameter[]){{"w", "", SB_REAL, 1, 2, 3, NULL}, {0}}},
        "a default that it takes");
    expect_refusal((sb_solver_spec){"a", .traits = 1 << 16}, "later searchbench");
    expect_refusal((sb_solver_spec){"a", .table = &(sb_table_recipe){0}}, "lacks bytes()");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_solver_gets_parameters_counters_and_a_backward_side),
        cmocka_unit_test(a_heuristic_has_one_table_that_no_run_pays_for),
        cmocka_unit_test(a_status_is_checked_and_cpu_time_is_limited),
        cmocka_unit_test(wrong_declarations_are_refused),
    };
    return cmocka_run_group_tests(tests, register_plugin, NULL);
}
