// On random PSVN puzzles, all that is packed, abstracted or skipped agrees with the plain rules.
#include "psvn_samples.h"

#include "domains/psvn/language/plain.h"
#include "engine/engine.h"

#include <searchbench/psvn.h>

enum { MOST_STATES = 1024, WIDEST = SAMPLE_LIVE + SAMPLE_PADDING, WORDS = 4 };

static void for_puzzles(uint64_t seed, int count, void (*check)(const psvn_puzzle *, sb_random *)) {
    sb_random random = {seed};
    while (count > 0) {
        psvn_puzzle *puzzle = draw_puzzle(&random);
        if (puzzle != NULL) {
            check(puzzle, &random);
            sb_psvn_close(puzzle);
            count--;
        }
    }
}

static sb_instance draw_instance(const psvn_puzzle *puzzle, sb_random *random, uint8_t *cells) {
    sb_instance instance = {&puzzle->domain, puzzle->domain.min_size, 0,
                            puzzle->file.space.positions, cells};
    numbered_state(puzzle, below(random, MOST_STATES), cells);
    if (below(random, 3) != 0) {
        sb_instance_generate(random, (sb_shape){instance.size, 20}, &instance);
    }
    return instance;
}

static int64_t cost_by(const char *name, const sb_instance *instance) {
    sb_solver solver = solver_named(name, instance->domain);
    sb_result result;
    sb_solve(&solver, instance, &(sb_limits){.threads = 2, .nodes = 1000000}, &result);
    int64_t cost = sb_solution_cost(instance, result.answer.moves, result.answer.length);
    free(result.answer.moves);
    assert_int_equal(result.status, cost >= 0 ? SB_SOLVED : SB_UNSOLVABLE);
    return cost;
}

static void check_solvers(const psvn_puzzle *puzzle, sb_random *random) {
    static const char *const names[] = {"auto",
                                        "string-map",
                                        "packed-bfs",
                                        "bidirectional",
                                        "lean",
                                        "parallel-bfs",
                                        "astar",
                                        "astar:zero",
                                        "astar:indirect",
                                        "astar:size=0+abstraction=auto",
                                        "astar:reopen=no",
                                        "astar:abstraction=auto",
                                        "idastar",
                                        "idastar:zero",
                                        "parallel-astar",
                                        "parallel-idastar",
                                        "mm",
                                        "nbs",
                                        "bae",
                                        "bae:zero",
                                        "wastar:w=1"};
    for (int round = 0; round < 3; round++) {
        uint8_t cells[WIDEST];
        sb_instance instance = draw_instance(puzzle, random, cells);
        int64_t least = cost_by("dijkstra", &instance);
        for (size_t i = 0; i < SB_COUNT_OF(names); i++) {
            if (sb_solver_find(names[i], &puzzle->domain, &(sb_solver){0}, &(sb_error){0})) {
                assert_int_equal(cost_by(names[i], &instance), least);
            }
        }
        // With little or no table, only the skipping of rules is at work.
        if (least >= 0 && puzzle->machine.least_cost > 0) {
            assert_int_equal(cost_by("idastar:table=0", &instance), least);
            assert_int_equal(cost_by("idastar:table=64", &instance), least);
            assert_int_equal(cost_by("parallel-idastar:table=2K", &instance), least);
        }
    }
}

static void every_solver_finds_the_least_cost(void **state) {
    (void)state;
    for_puzzles(1, 150, check_solvers);
}

static size_t plain_ways(const psvn_space *space, const uint8_t *from, const uint8_t *to) {
    uint8_t successor[WIDEST];
    size_t ways = 0;
    for (size_t move = 0; sb_psvn_move(space, from, move, successor) != NULL; move++) {
        ways += memcmp(successor, to, space->positions) == 0;
    }
    return ways;
}

static void check_predecessors(const psvn_puzzle *puzzle, const sb_problem *problem) {
    sb_move moves[MOST_SUCCESSORS];
    static uint64_t parents[(MOST_SUCCESSORS + 1) * WORDS];
    sb_cost costs[MOST_SUCCESSORS + 1];
    uint8_t board[WIDEST];
    size_t count =
        problem->backward->list_moves(problem->backward, problem->start, parents, moves, costs);
    for (size_t number = 0; numbered_state(puzzle, number, board); number++) {
        count -= plain_ways(&puzzle->file.space, board, problem->instance->cells);
    }
    assert_int_equal(count, 0);
    for (count = problem->backward->list_moves(problem->backward, problem->start, parents, moves,
                                               costs);
         count-- > 0;) {
        problem->unpack(problem, parents + count * problem->key_words, board);
        assert_true(plain_ways(&puzzle->file.space, board, problem->instance->cells) > 0);
    }
}

static sb_status compare_neighbours(sb_run *run, const sb_problem *problem, void *context) {
    const psvn_puzzle *puzzle = context;
    const psvn_space *space = &puzzle->file.space;
    const uint8_t *start = run->instance->cells;
    static uint64_t children[MOST_SUCCESSORS * WORDS];
    sb_move moves[MOST_SUCCESSORS];
    sb_cost costs[MOST_SUCCESSORS];
    size_t count = problem->list_moves(problem, problem->start, children, moves, costs);
    assert_int_equal(count, sb_psvn_count_moves(space, start));
    assert_true(count <= problem->most_moves);
    assert_int_equal(problem->find_goal(problem, problem->start, 1) == 0,
                     sb_psvn_is_goal(space, start));
    for (size_t i = 0; i < count; i++) {
        uint8_t plain[WIDEST];
        uint8_t packed[WIDEST];
        assert_int_equal(sb_psvn_move(space, start, moves[i], plain)->cost, costs[i]);
        problem->unpack(problem, children + i * problem->key_words, packed);
        assert_memory_equal(plain, packed, space->positions);
    }
    if (run->two_way) {
        check_predecessors(puzzle, problem);
    }
    return SB_SOLVED;
}

static void check_kernel(const psvn_puzzle *puzzle, sb_random *random) {
    for (int round = 0; round < 40; round++) {
        uint8_t cells[WIDEST];
        sb_instance instance = draw_instance(puzzle, random, cells);
        sb_run run;
        sb_run_open(&run, &instance, &(sb_limits){0});
        run.heuristic = HEURISTIC_ZERO;
        run.two_way = round < 3 && puzzle->machine.is_two_way && !puzzle->machine.laws.trusts_stars;
        sb_kernel_for(&instance)->open(&run, compare_neighbours, (void *)puzzle);
    }
}

static void the_kernel_plays_as_the_interpreter_both_ways(void **state) {
    (void)state;
    for_puzzles(2, 150, check_kernel);
}

// Without the file's abstraction, and with too little room for the whole space.
static void check_tables(const psvn_puzzle *puzzle, sb_random *random) {
    static const char *const names[] = {"astar", "astar:abstraction=auto+size=2900"};
    for (size_t i = 0; i < 2 * SB_COUNT_OF(names); i++) {
        uint8_t cells[WIDEST];
        sb_instance instance = draw_instance(puzzle, random, cells);
        sb_solver solver = solver_named(names[i / 2], &puzzle->domain);
        static sb_audit_report report;
        assert_true(sb_audit(&solver, &instance, 2 * (uint64_t)MOST_STATES, &report));
        assert_int_equal(report.overestimates, 0);
        assert_int_equal(report.inconsistent_moves, 0);
    }
}

static void pattern_databases_are_admissible_and_consistent(void **state) {
    (void)state;
    for_puzzles(3, 150, check_tables);
}

static void take_layer(int64_t distance, uint64_t states, void *context) {
    int64_t *counts = context;
    assert_in_range(distance, 0, MOST_STATES - 1);
    assert_int_equal(counts[distance], states);
    counts[distance] = 0;
}

static bool has_stars(const psvn_space *space) {
    bool found = false;
    for (size_t i = 0; i < space->rules.count * space->positions; i++) {
        const psvn_rule *rule = &space->rules.items[i / space->positions];
        found |=
            rule->left[i % space->positions].starred || rule->right[i % space->positions].starred;
    }
    return found;
}

static void check_enumeration(const psvn_puzzle *puzzle, sb_random *random) {
    if (has_stars(&puzzle->file.space)) {
        return;
    }
    uint8_t cells[WIDEST];
    sb_instance instance = draw_instance(puzzle, random, cells);
    int64_t counts[MOST_STATES] = {0};
    for (size_t number = 0; numbered_state(puzzle, number, cells); number++) {
        int64_t cost = cost_by("astar:zero", &instance);
        counts[cost >= 0 ? cost : 0] += cost >= 0;
    }
    sb_error error;
    sb_enumeration wanted = {.size = sizeof wanted, .visit = take_layer, .context = counts};
    assert_int_equal(sb_psvn_enumerate(&puzzle->domain, &wanted, &error), SB_SOLVED);
    assert_memory_equal(counts, (int64_t[MOST_STATES]){0}, sizeof counts);
}

static void enumeration_counts_the_costs_that_forward_searches_find(void **state) {
    (void)state;
    for_puzzles(4, 40, check_enumeration);
}

static void ignore_layer(int64_t distance, uint64_t states, void *context) {
    (void)distance;
    (void)states;
    (void)context;
}

static void check_failures(const psvn_puzzle *puzzle, sb_random *random) {
    uint8_t cells[WIDEST];
    sb_instance instance = draw_instance(puzzle, random, cells);
    int64_t allocations = solve_checked("idastar:zero", &instance, (sb_limits){0}).allocations;
    uint64_t live = 0;
    sb_limits limits = {.live_bytes = &live};
    while (++limits.failing_allocation <= (uint64_t)allocations) {
        assert_int_equal(solve_checked("idastar:zero", &instance, limits).status, SB_MEMOUT);
    }
    limits.failing_allocation = 1;
    sb_enumeration wanted = {.size = sizeof wanted, .limits = limits, .visit = ignore_layer};
    while (sb_psvn_enumerate(&puzzle->domain, &wanted, &(sb_error){0}) == SB_MEMOUT) {
        assert_int_equal(live, 0);
        assert_in_range(wanted.limits.failing_allocation++, 1, 1000);
    }
    assert_true(wanted.limits.failing_allocation > 2);
}

static void each_allocation_may_fail(void **state) {
    (void)state;
    for_puzzles(5, 30, check_failures);
}

int main(void) {
    setenv("SEARCHBENCH_CACHE_DIR", "/dev/null", 1); // These tables are never wanted again.
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_kernel_plays_as_the_interpreter_both_ways),
        cmocka_unit_test(every_solver_finds_the_least_cost),
        cmocka_unit_test(pattern_databases_are_admissible_and_consistent),
        cmocka_unit_test(enumeration_counts_the_costs_that_forward_searches_find),
        cmocka_unit_test(each_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
