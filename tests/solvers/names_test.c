// What a solver's name can say, and what its parameters do.
#include "fixtures.h"

#include <math.h>
#include <string.h>

static void expect_refusal(const char *name, const char *domain, sb_resolution kind,
                           const char *cause) {
    sb_solver solver;
    sb_error error = {0};
    if (sb_solver_resolve(name, sb_domain_named(domain), &solver, &error) != kind ||
        strstr(error.cause, cause) == NULL) {
        fail_msg("%s: %s", name, error.cause);
    }
}

static void wrong_names_are_refused_with_what_is_valid(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"wastar:weight=2", "no parameter 'weight'; it takes batch, ties, reopen, w"},
        {"wastar:w=0.5", "w takes a number from 1 to 100 (default 2), not '0.5'"},
        {"wastar:w=nan", "not 'nan'"},
        {"wastar:w=", "not ''"},
        {"wastar:w=1,5", "not '1,5'"},
        {"wastar:w=2+w=3", "sets w twice"},
        {"astar:batch=1.5", "a whole number from 1 to 64"},
        {"astar:ties=oldest", "high-g, low-g or newest (default high-g)"},
        {"idastar:table=1X", "a size from 0 to 32G (default 16M)"},
        {"astar:threads=2", "no parameter 'threads'"},
        {"packed-bfs:w=2", "it takes none"},
        {"bae:pdb", "no estimate towards the start"},
        {"mm:indirect", "no indirect form"},
    };
    for (size_t i = 0; i < SB_COUNT_OF(cases); i++) {
        expect_refusal(cases[i][0], "tiles", SB_BAD_NAME, cases[i][1]);
    }
    expect_refusal("bae", "slider", SB_NOT_SERVED, "needs one goal state");
    expect_refusal("astar:manhattan", "gap", SB_NOT_SERVED, "no heuristic or pruning rule");
}

static double bound_of(const char *name, const char *domain) {
    sb_solver solver = solver_named(name, sb_domain_named(domain));
    return sb_solver_bound(&solver);
}

static void each_solver_declares_its_bound(void **state) {
    (void)state;
    assert_true(bound_of("astar", "tiles") == 1 && bound_of("auto", "gap") == 1);
    assert_true(bound_of("wastar:w=1.25", "tiles") == 1.25 && bound_of("wastar", "gap") == 2);
    assert_true(isinf(bound_of("greedy", "gap")));
    assert_true(bound_of("wastar:manhattan+reopen=NO+w=3", "tiles") == 3);
    assert_true(isinf(bound_of("astar:pdb+reopen=no", "tiles")));
}

static int64_t total_expanded(const char *name, sample batch) {
    sb_corpus corpus = draw_sample(batch);
    int64_t total = 0;
    for (size_t i = 0; i < corpus.count; i++) {
        total += solve_checked(name, &corpus.instances[i], (sb_limits){0}).expanded;
    }
    sb_corpus_free(&corpus);
    return total;
}

static void parameters_take_effect(void **state) {
    (void)state;
    const sample deals = {"gap", {7, -1}, 20};
    const sample boards = {"tiles", {3, -1}, 200};
    assert_int_equal(total_expanded("astar:reopen=yes", deals), total_expanded("astar", deals));
    assert_true(total_expanded("astar:blockers", deals) > total_expanded("astar", deals));
    assert_true(total_expanded("idastar:table=0", deals) > total_expanded("idastar", deals));
    int64_t plain = total_expanded("astar:manhattan", boards);
    assert_int_equal(total_expanded("wastar:manhattan+w=1+batch=64", boards), plain);
    assert_true(total_expanded("astar:manhattan+ties=low-g", boards) > plain);
    assert_true(total_expanded("wastar:manhattan+w=5", boards) < plain);

    sb_corpus corpus = draw_sample((sample){"tiles", {4, -1}, 1});
    assert_true(counter_of("wastar:manhattan+w=3", corpus.instances, "reopened") > 0);
    assert_int_equal(counter_of("wastar:manhattan+w=3+reopen=no", corpus.instances, "reopened"), 0);
    sb_corpus_free(&corpus);
}

static void two_sliders_says_when_it_is_one(void **state) {
    (void)state;
    sb_solver solver = solver_named("astar:two-sliders", sb_domain_named("slider"));
    for (int side = 21; side <= 22; side++) {
        sb_corpus corpus = draw_sample((sample){"slider", {side, 3}, 1});
        assert_int_equal(sb_solver_caveat(&solver, corpus.instances) != NULL, side == 22);
        sb_corpus_free(&corpus);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(wrong_names_are_refused_with_what_is_valid),
        cmocka_unit_test(each_solver_declares_its_bound),
        cmocka_unit_test(parameters_take_effect),
        cmocka_unit_test(two_sliders_says_when_it_is_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
