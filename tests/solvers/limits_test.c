// Running out of anything is a status: nothing leaks, crashes or answers wrongly.
#include "fixtures.h"

#include <string.h>

typedef void solver_check(const char *name, const sb_instance *instance, sb_result unlimited);

static void check_every_solver(solver_check *check) {
    static const char *const texts[][2] = {
        {"gap", "1  21 13 44 12  33 42 11 24  14 31 23 43  22 41 34 32"},
        {"slider", "4  0323 3333 2333 3323"},
        {"tiles", "1 4 2 6 3 5 7 0 8"},
    };
    for (size_t t = 0; t < SB_COUNT_OF(texts); t++) {
        sb_corpus corpus = parse_text(texts[t][0], texts[t][1]);
        sb_entry entry;
        for (size_t i = 0; sb_catalogue_at(i, &entry) && entry.kind == SB_ENTRY_SOLVER; i++) {
            // Unbounded depth-first search roams the whole 8-puzzle before it finds a short answer.
            // `auto` outlives a step that runs out of memory.
            if ((t != 2 || strcmp(entry.name, "memo-dfs") != 0) &&
                strcmp(entry.name, "auto") != 0 &&
                sb_solver_find(entry.name, corpus.instances->domain, &(sb_solver){0},
                               &(sb_error){0})) {
                check(entry.name, corpus.instances,
                      solve_checked(entry.name, corpus.instances, (sb_limits){0}));
            }
        }
        sb_corpus_free(&corpus);
    }
}

static void fail_each_allocation(const char *name, const sb_instance *instance,
                                 sb_result unlimited) {
    assert_int_equal(unlimited.status, SB_SOLVED);
    assert_true(unlimited.allocations > 0);
    for (int64_t failing = 1; failing <= unlimited.allocations; failing++) {
        sb_limits limits = {.failing_allocation = (uint64_t)failing};
        if (solve_checked(name, instance, limits).status != SB_MEMOUT) {
            fail_msg("%s outlived the failure of allocation %d", name, (int)failing);
        }
    }
}

static void any_failed_allocation_is_a_memout(void **state) {
    (void)state;
    check_every_solver(fail_each_allocation);
}

// Reaches the allocations that only large searches make: remapping, regrowth and forgetting.
static void so_it_is_in_large_searches(void **state) {
    (void)state;
    sb_corpus corpus = draw_sample((sample){"gap", {13, -1}, 30});
    const sb_instance *deal = corpus.instances;
    for (;; deal++) {
        assert_true(deal < corpus.instances + corpus.count);
        sb_result result = solve_checked("packed-bfs", deal, (sb_limits){.nodes = 300000});
        if (result.status == SB_SOLVED && result.stored > 135000) {
            break;
        }
    }
    static const char *const solvers[] = {"packed-bfs",   "astar:zero",          "lean",
                                          "parallel-bfs", "parallel-astar:zero", "nbs:zero"};
    for (size_t i = 0; i < SB_COUNT_OF(solvers); i++) {
        int64_t total = solve_checked(solvers[i], deal, (sb_limits){0}).allocations;
        for (int64_t back = 0; back < total; back += 1 + back) {
            sb_limits limits = {.failing_allocation = (uint64_t)(total - back)};
            assert_int_equal(solve_checked(solvers[i], deal, limits).status, SB_MEMOUT);
        }
        sb_result squeezed = solve_checked(solvers[i], deal, (sb_limits){.bytes = 400000});
        assert_int_equal(squeezed.status, SB_MEMOUT);
    }
    sb_corpus_free(&corpus);
}

static void shrink_budget(const char *name, const sb_instance *instance, sb_result unlimited) {
    for (uint64_t bytes = (uint64_t)unlimited.peak_bytes * 2; bytes > 0; bytes = bytes * 2 / 3) {
        sb_result result = solve_checked(name, instance, (sb_limits){.bytes = bytes});
        assert_true(result.status == SB_MEMOUT || result.answer.length == unlimited.answer.length);
        assert_true(result.status == SB_SOLVED || bytes < (uint64_t)unlimited.peak_bytes * 2);
    }
}

static void no_budget_is_exceeded(void **state) {
    (void)state;
    check_every_solver(shrink_budget);
}

static void shrink_node_limit(const char *name, const sb_instance *instance, sb_result unlimited) {
    sb_limits enough = {.nodes = (uint64_t)unlimited.expanded};
    assert_int_equal(solve_checked(name, instance, enough).answer.length, unlimited.answer.length);
    for (int64_t nodes = unlimited.expanded / 2; nodes > 0; nodes /= 2) {
        sb_result result = solve_checked(name, instance, (sb_limits){.nodes = (uint64_t)nodes});
        assert_int_equal(result.status, SB_TIMEOUT);
        assert_int_equal(result.expanded, nodes);
        assert_true(result.lower_bound <= unlimited.answer.length);
    }
}

static void the_node_limit_is_exact(void **state) {
    (void)state;
    check_every_solver(shrink_node_limit);
}

static void deadlines_and_cancellation_stop_a_search(void **state) {
    (void)state;
    sb_corpus corpus = draw_sample((sample){"tiles", {4, -1}, 1});
    static const char *const solvers[] = {"string-map",
                                          "memo-dfs",
                                          "packed-bfs",
                                          "bidirectional",
                                          "astar:manhattan",
                                          "idastar:manhattan",
                                          "lean",
                                          "parallel-bfs",
                                          "disk-bfs",
                                          "dijkstra",
                                          "mm",
                                          "nbs",
                                          "bae",
                                          "wastar:manhattan+w=1.01",
                                          "greedy:zero",
                                          "parallel-astar:manhattan",
                                          "parallel-idastar:manhattan"};
    const int cancelled = 1;
    for (size_t i = 0; i < SB_COUNT_OF(solvers); i++) {
        sb_limits limits[] = {{.seconds = 1e-9}, {.cancel = &cancelled}};
        assert_int_equal(solve_checked(solvers[i], corpus.instances, limits[0]).status, SB_TIMEOUT);
        assert_int_equal(solve_checked(solvers[i], corpus.instances, limits[1]).status, SB_TIMEOUT);
    }
    sb_corpus_free(&corpus);
}

// With no bound yet, the search dives as deep as it has expanded.
static void memo_dfs_survives_a_deep_dive(void **state) {
    (void)state;
    sb_corpus corpus = draw_sample((sample){"tiles", {4, -1}, 1});
    sb_result result = solve_checked("memo-dfs", corpus.instances, (sb_limits){.nodes = 500000});
    assert_int_equal(result.status, SB_TIMEOUT);
    assert_true(result.stored > 400000);
    sb_corpus_free(&corpus);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_failed_allocation_is_a_memout),
        cmocka_unit_test(so_it_is_in_large_searches),
        cmocka_unit_test(no_budget_is_exceeded),
        cmocka_unit_test(the_node_limit_is_exact),
        cmocka_unit_test(deadlines_and_cancellation_stop_a_search),
        cmocka_unit_test(memo_dfs_survives_a_deep_dive),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
