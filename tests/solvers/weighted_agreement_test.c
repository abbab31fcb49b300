// Every solver that heeds costs against `dijkstra`, on every kind of cost and goal, and on maps.
#include "tiles_fixtures.h"

#include <stdlib.h>
#include <string.h>

static sb_cost least;
static size_t compared;

typedef struct announcements {
    const sb_instance *instance;
    sb_cost last;
    size_t count;
} announcements;

static void expect_better(const sb_milestone *milestone, void *listener) {
    announcements *heard = listener;
    sb_cost cost =
        sb_solution_cost(heard->instance, milestone->answer.moves, milestone->answer.length);
    assert_in_range(cost, least, heard->last - 1);
    assert_true(milestone->lower_bound <= least);
    heard->last = cost;
    heard->count++;
}

static sb_cost cost_found(const char *name, const sb_instance *instance, uint64_t nodes,
                          sb_findings *found) {
    sb_solver solver = solver_named(name, instance->domain);
    announcements heard = {instance, SB_NEVER, 0};
    *found = (sb_findings){.size = sizeof *found};
    sb_search(&solver, instance,
              &(sb_request){sizeof(sb_request),
                            {.nodes = nodes, .threads = 2},
                            .listen = expect_better,
                            .listener = &heard},
              found);
    const sb_answer *answer = &found->result.answer;
    sb_cost cost = found->result.status == SB_SOLVED
                       ? sb_solution_cost(instance, answer->moves, answer->length)
                       : SB_NEVER;
    assert_true(cost >= 0);
    if (strncmp(name, "arastar", 7) == 0 && answer->length > 0) {
        assert_int_equal(heard.last, cost);
    }
    free(answer->moves);
    return cost;
}

static void expect_within_bound(const char *name, const sb_instance *instance) {
    sb_solver solver;
    if (!sb_solver_find(name, instance->domain, &solver, &(sb_error){0})) {
        return;
    }
    bool is_depth_first = strstr(name, "idastar") != NULL || strstr(name, "dfs") != NULL;
    sb_findings found;
    sb_cost cost = cost_found(name, instance, is_depth_first ? 3000 : 0, &found);
    if (found.result.status == SB_TIMEOUT) {
        assert_true(found.gave_up ? strncmp(name, "beam", 4) == 0 : is_depth_first);
        assert_true(found.lower_bound <= least);
        return;
    }
    compared++;
    bool is_within = cost == least || (cost > least && cost != SB_NEVER &&
                                       (double)cost <= sb_solver_bound(&solver) * (double)least);
    if (!is_within || found.initial_h > least) {
        instance->domain->write_corpus(stderr, instance, 1);
        fail_msg("%s gave %lld, not %lld", name, (long long)cost, (long long)least);
    }
}

static void check_corpus(sb_corpus corpus) {
    static const char *const names[] = {"wastar:w=1.5+priority=xdp",
                                        "wastar:w=1.5+priority=xup",
                                        "wastar:w=1.2+priority=xdp+reopen=no",
                                        "wastar:w=1.2+priority=xup+reopen=no",
                                        "wastar:w=3+reopen=no",
                                        "dps:w=1",
                                        "dps:w=1.2",
                                        "ees:w=1",
                                        "ees:w=1.2",
                                        "arastar:w=5+step=1",
                                        "greedy:by=d",
                                        "beam:width=1",
                                        "beam:width=5+by=d",
                                        "astar:indirect"};
    static const char *const guided[] = {"astar", "idastar", "greedy", "arastar",       "dps",
                                         "ees",   "mm",      "bae",    "parallel-astar"};
    compared = 0;
    for (const sb_instance *instance = corpus.instances; instance < corpus.instances + corpus.count;
         instance++) {
        sb_findings found;
        least = cost_found("dijkstra", instance, 0, &found);
        sb_entry entry;
        for (size_t i = 0; sb_catalogue_at(i, &entry) && entry.kind == SB_ENTRY_SOLVER; i++) {
            expect_within_bound(entry.name, instance);
        }
        for (size_t i = 0; i < SB_COUNT_OF(names); i++) {
            expect_within_bound(names[i], instance);
        }
        for (size_t i = 0; i < SB_COUNT_OF(guided); i++) {
            for_each_option(guided[i], instance, expect_within_bound);
        }
    }
    assert_true(compared >= 30 * corpus.count);
    sb_corpus_free(&corpus);
}

static sb_corpus draw_variant(const char *name, const char *key, const char *value, int size,
                              size_t count) {
    sb_error error;
    const sb_domain *domain = sb_domain_variant(sb_domain_named(name), key, value, &error);
    assert_non_null(domain);
    sb_corpus corpus = {0};
    for (sb_random random = {(uint64_t)size}; corpus.count < count;) {
        assert_true(sb_corpus_generate(domain, &random, (sb_shape){size, -1}, &corpus, &error));
    }
    return corpus;
}

static void tiles_with_every_cost_and_goal(void **state) {
    static const char *const costs[] = {"unit", "heavy", "inverse", "sqrt"};
    static const char *const goals[] = {"blank-first", "blank-last", "3 0 5 1 2 4", "0 4 2 5 1 3",
                                        "2 4 1 5 3 0"};
    (void)state;
    for (size_t i = 0; i < SB_COUNT_OF(costs); i++) {
        for (size_t j = 0; j < SB_COUNT_OF(goals); j++) {
            check_corpus(
                draw_tiles((tiles_kind){j % 2 ? "2x3" : "3x2", goals[j], costs[i]}, -1, 5));
        }
        check_corpus(draw_tiles((tiles_kind){"3x3", "1 2 3 8 0 4 7 6 5", costs[i]}, 16, 4));
    }
}

static void tiles_of_every_key_width(void **state) {
    static const tiles_kind kinds[] = {
        {"4x4", "blank-first", "sqrt"},  {"6x3", "blank-last", "sqrt"},
        {"6x5", "blank-first", "heavy"}, {"6x6", "blank-last", "unit"},
        {"7x7", "blank-first", "unit"},  {"8x8", "blank-last", "inverse"},
        {"32x2", "blank-first", "unit"}};
    (void)state;
    for (size_t i = 0; i < SB_COUNT_OF(kinds); i++) {
        check_corpus(draw_tiles(kinds[i], 7, 2));
    }
}

static void heavy_pancakes(void **state) {
    (void)state;
    for (int height = 2; height <= 7; height++) {
        check_corpus(draw_variant("pancake", "cost", "heavy", height, 5));
    }
    sb_corpus tall =
        parse_text("pancake", "cost heavy\n3 1 2 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18\n");
    check_corpus(tall);
}

static const char *const terrains[] = {"random", "rooms", "maze"};

static void maps_of_every_terrain(void **state) {
    (void)state;
    for (size_t i = 0; i < SB_COUNT_OF(terrains); i++) {
        for (int side = 3; side < 70; side += side / 2 + 1) {
            check_corpus(draw_variant("grid", "terrain", terrains[i], side, 6));
        }
    }
}

// Wide enough that a jump crosses words of the map.
static void jumps_and_the_grids_own_astar_keep_the_least_cost(void **state) {
    (void)state;
    for (size_t i = 0; i < SB_COUNT_OF(terrains); i++) {
        sb_corpus corpus = draw_variant("grid", "terrain", terrains[i], 150, 30);
        for (size_t j = 0; j < corpus.count; j++) {
            sb_findings plain;
            sb_findings own;
            least = cost_found("astar:octile+indirect", &corpus.instances[j], 0, &plain);
            assert_int_equal(cost_found("astar:octile", &corpus.instances[j], 0, &own), least);
            assert_true(llabs(own.result.expanded - plain.result.expanded) <=
                        20 + plain.result.expanded / 5);
            assert_int_equal(
                cost_found("astar:octile+jump+indirect", &corpus.instances[j], 0, &own), least);
            assert_int_equal(cost_found("astar:octile+jump", &corpus.instances[j], 0, &own), least);
        }
        sb_corpus_free(&corpus);
    }
}

static void a_beam_that_runs_dry_proves_nothing(void **state) {
    (void)state;
    sb_corpus corpus = draw_variant("grid", "terrain", "maze", 60, 20);
    size_t given_up = 0;
    for (size_t i = 0; i < corpus.count; i++) {
        sb_findings found =
            search_for("beam:octile+width=1", &corpus.instances[i], (sb_request){0});
        assert_int_not_equal(found.result.status, SB_UNSOLVABLE);
        given_up += found.gave_up && found.limit == SB_LIMIT_NONE;
    }
    assert_true(given_up > 0);
    sb_corpus_free(&corpus);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tiles_with_every_cost_and_goal),
        cmocka_unit_test(tiles_of_every_key_width),
        cmocka_unit_test(heavy_pancakes),
        cmocka_unit_test(maps_of_every_terrain),
        cmocka_unit_test(jumps_and_the_grids_own_astar_keep_the_least_cost),
        cmocka_unit_test(a_beam_that_runs_dry_proves_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
