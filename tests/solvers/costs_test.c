// Every solver that heeds costs, on graphs that no built-in puzzle has: directed, with moves that
// cost nothing, and with thousands of distinct costs. The linker routes sb_kernel_for() here.
#include "fixtures.h"

#include "digraph/digraph.h"
#include "engine/engine.h"

#include <stdlib.h>
#include <string.h>

extern const sb_kernel sb_kernel_digraph;
const sb_kernel *__real_sb_kernel_for(const sb_instance *instance);
const sb_kernel *__wrap_sb_kernel_for(const sb_instance *instance);

static const sb_kernel *stand_in;

const sb_kernel *__wrap_sb_kernel_for(const sb_instance *instance) {
    if (stand_in != NULL) {
        return stand_in;
    }
    return instance->domain == &digraph_domain ? &sb_kernel_digraph
                                               : __real_sb_kernel_for(instance);
}

static const char *const names[] = {"dijkstra",
                                    "astar",
                                    "astar:zero",
                                    "astar:erratic",
                                    "astar:half+reopen=no",
                                    "astar:batch=1",
                                    "astar:ties=low-g",
                                    "wastar:w=1.1",
                                    "wastar:erratic+w=1.5",
                                    "wastar:half+w=3+reopen=no",
                                    "greedy",
                                    "idastar",
                                    "idastar:zero",
                                    "idastar:erratic",
                                    "idastar:table=400",
                                    "idastar:half+table=0+batch=4",
                                    "idastar:half+skip=undo+batch=8",
                                    "mm:ties=high-g",
                                    "mm:epsilon=yes",
                                    "mm:ties=high-g+epsilon=yes+batch=1",
                                    "mm",
                                    "mm:zero",
                                    "mm:erratic",
                                    "nbs",
                                    "nbs:zero",
                                    "nbs:erratic",
                                    "bae",
                                    "bae:zero",
                                    "parallel-astar:erratic",
                                    "parallel-astar:threads=5",
                                    "parallel-idastar",
                                    "parallel-idastar:erratic"};

static void expect_cost(const char *name, const sb_instance *instance, int distance) {
    int64_t least = distance * (int64_t)the_digraph.scale;
    sb_solver solver = solver_named(name, instance->domain);
    sb_result result;
    sb_solve(&solver, instance, &(sb_limits){.threads = 2}, &result);
    int64_t cost = sb_solution_cost(instance, result.answer.moves, result.answer.length);
    free(result.answer.moves);
    bool right =
        distance == SB_NO_WAY
            ? result.status == SB_UNSOLVABLE
            : cost == least ||
                  (cost > least && !((double)cost > sb_solver_bound(&solver) * (double)least));
    if (!right) {
        fail_msg("%s: status %d and cost %lld, not %lld", name, result.status, (long long)cost,
                 (long long)least);
    }
    sb_limits half = {.nodes = (uint64_t)result.expanded / 2 + 1};
    assert_true(solve_checked(name, instance, half).lower_bound <= least);
}

static void each_solver_keeps_its_bound(void **state) {
    (void)state;
    static const int ranges[][2] = {{0, 1}, {0, 9}, {1, 1}, {1, 15}, {7, 9}, {1, 9999}};
    sb_random random = {1};
    size_t unsolvable = 0;
    for (size_t round = 0; round < 240; round++) {
        const int *range = ranges[round % SB_COUNT_OF(ranges)];
        uint8_t start = 0;
        sb_instance instance = digraph_draw(&random, range[0], range[1], &start);
        // Every other round of small costs is scaled up, so that ways cost more than an int holds.
        the_digraph.scale = range[1] < 99 && round / SB_COUNT_OF(ranges) % 2 == 1 ? 100000001 : 1;
        unsolvable += the_digraph.to_goal[start] == SB_NO_WAY;
        for (size_t i = 0; i < SB_COUNT_OF(names); i++) {
            expect_cost(names[i], &instance, the_digraph.to_goal[start]);
        }
    }
    assert_in_range(unsolvable, 5, 120);
}

static sb_instance draw_long_walk(int most_cost, uint8_t *start) {
    sb_random random = {2};
    sb_instance instance;
    do {
        instance = digraph_draw(&random, 1, most_cost, start);
    } while (the_digraph.to_goal[*start] < 4 * most_cost ||
             the_digraph.to_goal[*start] == SB_NO_WAY);
    return instance;
}

static void any_failed_allocation_is_a_memout(void **state) {
    (void)state;
    uint8_t start = 0;
    sb_instance instance = draw_long_walk(99, &start);
    for (size_t i = 0; i < SB_COUNT_OF(names); i++) {
        int64_t total = solve_checked(names[i], &instance, (sb_limits){0}).allocations;
        for (int64_t failing = 1; failing <= total; failing++) {
            sb_limits limits = {.failing_allocation = (uint64_t)failing};
            assert_int_equal(solve_checked(names[i], &instance, limits).status, SB_MEMOUT);
        }
    }
}

// With the next f as each bound, there would be an iteration for nearly every state.
static void idastar_does_not_crawl(void **state) {
    (void)state;
    uint8_t start = 0;
    sb_instance instance = draw_long_walk(9999, &start);
    int64_t states = solve_checked("astar:zero", &instance, (sb_limits){0}).expanded;
    int64_t iterations = counter_of("idastar:zero", &instance, "iterations");
    assert_true(states > 100 && iterations < states / 5);
}

static void solvers_that_cannot_serve_are_refused(void **state) {
    (void)state;
    static const char *const refused[] = {"string-map",    "memo-dfs", "packed-bfs",
                                          "bidirectional", "lean",     "parallel-bfs"};
    sb_solver solver;
    sb_error error;
    for (size_t i = 0; i < SB_COUNT_OF(refused); i++) {
        assert_int_equal(sb_solver_resolve(refused[i], &digraph_domain, &solver, &error),
                         SB_NOT_SERVED);
        assert_non_null(strstr(error.cause, "have costs"));
    }
    assert_false(sb_solver_find("bae:erratic", &digraph_domain, &solver, &error));
    assert_non_null(strstr(error.cause, "consistent"));
}

static void the_audit_measures_costs(void **state) {
    (void)state;
    uint8_t start = 0;
    sb_instance instance = draw_long_walk(9, &start);
    sb_solver solver = solver_named("astar:erratic", &digraph_domain);
    sb_audit_report report;
    assert_true(sb_audit(&solver, &instance, 1000, &report));
    assert_true(report.overestimates == 0 && report.inconsistent_moves > 0);
    int least = the_digraph.to_goal[start];
    the_digraph.to_goal[start] = 2 * least + 2;
    solver = solver_named("astar:half", &digraph_domain);
    assert_true(sb_audit(&solver, &instance, 1000, &report));
    assert_int_equal(report.overestimates, 1);
    assert_int_equal(report.distance, least);
}

static kernel_walk real_walk;
static estimate_visitor *real_visitor;

static bool add_two(const uint64_t *key, sb_cost estimate, void *context) {
    return real_visitor(key, estimate + 2, context);
}

static bool visit_faulty_walk(void *walk, estimate_visitor *visit, void *context) {
    real_visitor = visit;
    return real_walk.visit(walk, add_two, context);
}

static void a_faulty_kernel_is_told(void **state) {
    (void)state;
    sb_corpus corpus = parse_text("tiles", "1 2 5 3 4 0 6 7 8");
    sb_kernel faulty = *sb_kernel_for(corpus.instances);
    kernel_walk walk = real_walk = *faulty.walk;
    walk.visit = visit_faulty_walk;
    faulty.walk = &walk;
    faulty.has_predecessors = false;
    sb_solver both_ends = solver_named("bidirectional", corpus.instances->domain);
    assert_null(sb_solver_caveat(&both_ends, corpus.instances));
    stand_in = &faulty;
    assert_non_null(strstr(sb_solver_caveat(&both_ends, corpus.instances), "no backward side"));
    sb_solver solver = solver_named("astar:manhattan", corpus.instances->domain);
    sb_audit_report report;
    assert_true(sb_audit(&solver, corpus.instances, 2000, &report));
    stand_in = NULL;
    assert_true(report.overestimates > 10);
    assert_int_equal(report.estimate, report.distance + 2);
    sb_corpus_free(&corpus);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_solver_keeps_its_bound),
        cmocka_unit_test(any_failed_allocation_is_a_memout),
        cmocka_unit_test(idastar_does_not_crawl),
        cmocka_unit_test(solvers_that_cannot_serve_are_refused),
        cmocka_unit_test(the_audit_measures_costs),
        cmocka_unit_test(a_faulty_kernel_is_told),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
