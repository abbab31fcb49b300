// The layered search against plain BFS, in so little memory that it merges in several passes.
#include "random_space.h"

#include <glob.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum { KIB = 1024 };

static char folder[] = "layers-XXXXXX";

static const struct trial {
    space_shape shape;
    uint64_t bytes;
    int threads;
} trials[] = {
    {{1, 150000, 4, 150000, 1, 64}, 200 * KIB, 1}, {{1, 200000, 3, 200000, 1, 20}, 600 * KIB, 3},
    {{1, 30000, 3, 40, 1, 58}, 300 * KIB, 2},      {{1, 60000, 2, 700, 1, 1}, 0, 2},
    {{2, 80000, 5, 80000, 1, 64}, 250 * KIB, 1},   {{2, 100000, 3, 9000, 1, 9}, 900 * KIB, 2},
    {{5, 40000, 3, 40000, 1, 30}, 2000 * KIB, 2},  {{65, 3000, 3, 3000, 1, 64}, 500 * KIB, 2},
    {{1, 2000, 250, 2000, 1, 40}, 160 * KIB, 1},   {{1, 5, 4, 2, 1, 8}, 0, 4},
};

static sb_run open_run(sb_limits limits) {
    sb_run run;
    sb_run_open(&run, NULL, &limits);
    run.threads = limits.threads;
    run.scratch = folder;
    return run;
}

// Checks all but the status, which it returns. The moves are freed.
static sb_status search(const random_space *s, sb_run *run, disk_traffic *traffic) {
    sb_status status = sb_layered_search(run, &s->problem, traffic);
    sb_release_solution(run);
    assert_int_equal(run->live_bytes, 0);
    assert_true(run->peak_bytes <= run->limits.bytes);
    if (status == SB_SOLVED) {
        uint32_t node = 0;
        for (int i = 0; i < run->answer.length; i++) {
            node = node_after(s, node, run->answer.moves[i]);
        }
        assert_int_equal(node, s->goal);
        assert_int_equal(run->answer.length, s->distances[node]);
    }
    free(run->answer.moves);
    return status;
}

static void choose_farthest_goal(random_space *s) {
    for (s->goal = 0; s->distances[s->goal] != (int)s->depth - 1;) {
        s->goal++;
    }
}

static void searches_are_optimal_and_repeatable(void **state) {
    (void)state;
    for (size_t i = 0; i < SB_COUNT_OF(trials); i++) {
        random_space *s = draw_space(trials[i].shape, i);
        sb_limits limits = {.bytes = trials[i].bytes, .threads = trials[i].threads};
        disk_traffic traffic;
        sb_run whole = open_run(limits);
        assert_int_equal(search(s, &whole, &traffic), SB_UNSOLVABLE);
        uint64_t states = 0;
        for (size_t distance = 0; distance < s->depth; distance++) {
            states += s->sizes[distance];
        }
        assert_int_equal(whole.stored, states);
        assert_int_equal(whole.expanded, states);
        assert_int_equal(whole.generated, states * s->shape.moves);

        choose_farthest_goal(s);
        sb_run first = open_run(limits);
        sb_run second = open_run(limits);
        assert_int_equal(search(s, &first, &traffic), SB_SOLVED);
        search(s, &second, &traffic);
        assert_int_equal(first.expanded, second.expanded);
        free_space(s);
    }
}

// A layer as large as this one is searched for a goal before its children are sorted.
static void the_node_limit_is_exact_in_a_large_layer(void **state) {
    (void)state;
    random_space *s = draw_space((space_shape){1, 500000, 4, 500000, 1, 30}, 11);
    int large = 0;
    while (s->sizes[large] < 70000) {
        large++;
    }
    for (int distance = large + 1; distance <= large + 2; distance++) {
        for (s->goal = s->shape.nodes / 2; s->distances[s->goal] != distance;) {
            s->goal++;
        }
        sb_run run = open_run((sb_limits){.threads = 2});
        assert_int_equal(search(s, &run, &(disk_traffic){0}), SB_SOLVED);
        assert_true(run.expanded <= run.stored);
        uint64_t nodes = run.stored - s->sizes[distance - 1] + 1;
        run = open_run((sb_limits){.nodes = nodes, .threads = 2});
        assert_int_equal(search(s, &run, &(disk_traffic){0}), SB_TIMEOUT);
        assert_int_equal(run.expanded, nodes);
        assert_int_equal(run.lower_bound, distance);
    }
    free_space(s);
}

typedef struct witness {
    const random_space *space;
    size_t layers;
    char told[8 * KIB];
} witness;

static void check_layer(int64_t distance, uint64_t states, void *context) {
    witness *w = context;
    assert_int_equal(distance, w->layers);
    assert_int_equal(states, w->space->sizes[w->layers++]);
}

static void keep_sentence(const char *sentence, void *context) {
    witness *w = context;
    snprintf(w->told + strlen(w->told), sizeof w->told - strlen(w->told), "%s\n", sentence);
}

static bool count(const random_space *s, sb_run *run, const char *scratch, witness *w) {
    *w = (witness){.space = s};
    sb_enumeration wanted = {
        .scratch = scratch, .visit = check_layer, .tell = keep_sentence, .context = w};
    bool counted = sb_layered_count(run, &s->space, &wanted);
    assert_int_equal(run->live_bytes, 0);
    assert_true(!counted || w->layers == s->depth);
    return counted;
}

static void counts_are_exact_from_many_starts(void **state) {
    (void)state;
    for (size_t i = 0; i < SB_COUNT_OF(trials); i++) {
        space_shape shape = trials[i].shape;
        shape.starts = shape.nodes / 5;
        random_space *s = draw_space(shape, 100 + i);
        // The second has memory for some of its pages.
        const uint64_t budgets[] = {trials[i].bytes, 4300 * KIB};
        for (size_t j = 0; j < SB_COUNT_OF(budgets); j++) {
            sb_run run = open_run((sb_limits){.bytes = budgets[j], .threads = trials[i].threads});
            assert_true(count(s, &run, NULL, &(witness){0}));
        }
        free_space(s);
    }
}

static void a_count_goes_on_wherever_it_stopped(void **state) {
    (void)state;
    random_space *s = draw_space((space_shape){2, 60000, 3, 2000, 1, 40}, 7);
    witness w;
    int stops = 0;
    for (bool counted = false; !counted; stops++) {
        assert_true(stops < 30);
        sb_run run = open_run((sb_limits){
            .nodes = 7000, .bytes = (uint64_t)(170 << stops % 4) * KIB, .threads = 1 + stops % 3});
        counted = count(s, &run, folder, &w);
        assert_true(counted || run.failure == SB_TIMEOUT);
        assert_int_equal(strstr(w.told, "the count goes on") != NULL, stops > 0);
    }
    assert_true(stops > 5);
    free_space(s);
}

static void a_damaged_file_changes_no_count(void **state) {
    (void)state;
    random_space *s = draw_space((space_shape){1, 4000, 3, 4000, 1, 40}, 8);
    char pattern[sizeof folder + 2];
    snprintf(pattern, sizeof pattern, "%s/*", folder);
    int noticed = 0;
    for (long place = 0; place < 200; place++) {
        witness w;
        sb_run run = open_run((sb_limits){.nodes = 2500, .threads = 1});
        assert_false(count(s, &run, folder, &w));
        glob_t found;
        assert_int_equal(glob(pattern, 0, NULL, &found), 0);
        FILE *file = fopen(found.gl_pathv[0], "r+");
        globfree(&found);
        // Each byte of the head, and then a spread of others. Some files are cut short there.
        long offset = place < 48 ? place : place * place / 2;
        assert_true(file != NULL && fseek(file, offset, SEEK_SET) == 0);
        assert_true(place % 10 == 9 ? ftruncate(fileno(file), offset) == 0 : fputc(0xA5, file) > 0);
        fclose(file);
        run = open_run((sb_limits){.threads = 1});
        assert_true(count(s, &run, folder, &w));
        noticed += strstr(w.told, "is damaged") != NULL;
    }
    assert_true(noticed > 60);
    free_space(s);
}

static void any_allocation_may_fail(void **state) {
    (void)state;
    random_space *s = draw_space((space_shape){1, 12000, 3, 12000, 1, 64}, 9);
    choose_farthest_goal(s);
    sb_limits limits = {.bytes = 160 * KIB, .threads = 1};
    for (int kind = 0; kind < 3; kind++) {
        bool done = false;
        for (limits.failing_allocation = 1; !done; limits.failing_allocation++) {
            sb_run run = open_run((sb_limits){.bytes = limits.bytes, .nodes = 3000, .threads = 1});
            // The third kind fails while it takes up a file.
            assert_false(kind == 2 && limits.failing_allocation == 1 &&
                         count(s, &run, folder, &(witness){0}));
            run = open_run(limits);
            done = kind == 0 ? search(s, &run, &(disk_traffic){0}) == SB_SOLVED
                             : count(s, &run, folder, &(witness){0});
            assert_int_equal(done, run.allocations < limits.failing_allocation);
            assert_int_equal(run.failure, SB_MEMOUT);
        }
        assert_true(limits.failing_allocation > 20);
    }
    free_space(s);
}

static void the_disk_limit_holds_on_threads(void **state) {
    (void)state;
    random_space *s = draw_space((space_shape){1, 100000, 3, 100000, 1, 40}, 10);
    choose_farthest_goal(s);
    sb_status status = SB_MEMOUT;
    for (uint64_t limit = 10; status != SB_SOLVED; limit *= 2) {
        sb_run run = open_run((sb_limits){.threads = 3});
        run.disk_limit = limit;
        disk_traffic traffic;
        status = search(s, &run, &traffic);
        assert_true(traffic.most_held <= limit && limit < 40160 * KIB);
        assert_true(status == SB_SOLVED ? limit > 100000
                                        : strstr(run.trouble.cause, "disk limit") != NULL);
    }
    free_space(s);
}

static int make_folder(void **state) {
    (void)state;
    return mkdtemp(folder) == NULL;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(searches_are_optimal_and_repeatable),
        cmocka_unit_test(the_node_limit_is_exact_in_a_large_layer),
        cmocka_unit_test(counts_are_exact_from_many_starts),
        cmocka_unit_test(a_count_goes_on_wherever_it_stopped),
        cmocka_unit_test(a_damaged_file_changes_no_count),
        cmocka_unit_test(any_allocation_may_fail),
        cmocka_unit_test(the_disk_limit_holds_on_threads),
    };
    // The folder can go only if no file was left in it.
    return cmocka_run_group_tests(tests, make_folder, NULL) + (rmdir(folder) != 0);
}
