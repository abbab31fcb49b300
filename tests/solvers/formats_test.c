// The three text formats, the generators and solvers' names.
#include "fixtures.h"

#include <stdlib.h>
#include <string.h>

static char *corpus_text(const sb_corpus *corpus) {
    char *text = NULL;
    size_t length = 0;
    FILE *out = open_memstream(&text, &length);
    corpus->instances->domain->write_corpus(out, corpus->instances, corpus->count);
    fclose(out);
    return text;
}

static void expect_text(sb_corpus corpus, const char *expected) {
    char *text = corpus_text(&corpus);
    assert_string_equal(text, expected);
    free(text);
    sb_corpus_free(&corpus);
}

static void files_as_people_save_them_read_the_same(void **state) {
    (void)state;
    const char *gap = "1\n\n12 21\n11 32\n42 22\n31 41\n";
    expect_text(parse_text("gap", "\xEF\xBB\xBF"
                                  "1\r\n\r\n12\t21 \r\n11 32\r\n42 22\r\n31 41"),
                gap);
    expect_text(parse_text("gap", " 1 12 21 11 32 42 22 31 41\n\n\n"), gap);
    const char *slider = "3\n023333332\n2\n0233\n";
    expect_text(parse_text("slider", "\xEF\xBB\xBF"
                                     "3\r\n023\r\n333\r\n332\r\n\r\n2\r\n0233"),
                slider);
    expect_text(parse_text("slider", "3\r0 2 3\r3\t3\t3\r3 3 2\r2\r02\r33\r"), slider);
    const char *tiles = "1 0 2 3 4 5 6 7 8\n0 1 2 3 4 5 6 7 8\n";
    expect_text(parse_text("tiles", "7\t1 0 2 3 4 5 6 7 8\r\n\r\n 8 0 1 2 3 4 5 6 7 8"), tiles);
}

static void files_as_people_type_them_read_the_same(void **state) {
    (void)state;
    static const char *const deals[] = {
        "12 21\n11 32\n42 22\n31 41\n",
        "12\n21\n11\n32\n42\n22\n31\n41\n",
        "Deals from 2003\nSaved 25/12/2003 at 10:30:15\n\n1\n12 21 11 32 42 22 31 41",
        "1 # one\n12,21\n11;32 // two\n42|22\n31 41",
        "[[12, 21], [11, 32], [42, 22], [31, 41]]",
        "c1,c2\n\"12\",\"21\"\n'11','32'\n,\n42.0,22.0\n31\u00A0\u200941",
        "+----+----+\n| 12 | 21 |\n|---|---|\n\u2502 11 \u2502 32 \u2502\n42 22 / 31 41\n",
        "0 12 21\n0 11 32\n0 42 22\n0 31 41\n",
        "1\n.. 12 21\n.. 11 32\n-- 42 22\n_ 31 41\n",
    };
    for (size_t i = 0; i < SB_COUNT_OF(deals); i++) {
        expect_text(parse_text("gap", deals[i]), "1\n\n12 21\n11 32\n42 22\n31 41\n");
    }
    expect_text(parse_text("gap", "11 12 ..\n21 .. 32\n31 42 22\n41 .. --\n"),
                "1\n\n12 11\n21 32\n42 22\n31 41\n");
    static const char *const boards[] = {
        "303\n333\n323\n\n0333\n3333\n3323\n3333\n0233\n",
        "3 0 3\n3 3 3\n3 2 3\n0333333333233333\n02\n33",
        "Three boards\n3 # side\n3,0,3\n3,3,3\n3,2,3\n4\n[0333, 3333, 3323, 3333]\n2\n0;2;3;3",
    };
    for (size_t i = 0; i < SB_COUNT_OF(boards); i++) {
        expect_text(parse_text("slider", boards[i]),
                    "3\n303333323\n4\n0333333333233333\n2\n0233\n");
    }
}

static void only_people_may_add_remarks_to_answers(void **state) {
    (void)state;
    char text[] = "Lengths of 3 deals\n12, # easy\n\u22121\n7.0\n";
    FILE *in = fmemopen(text, strlen(text), "r");
    int lengths[3];
    sb_error error;
    assert_true(sb_lengths_read(in, lengths, 3, &error));
    assert_memory_equal(lengths, ((int[]){12, -1, 7}), sizeof lengths);
    fclose(in);
    static const char *const printed[] = {"12,", "12 # moves", "12.0", "Answer\n12"};
    for (size_t i = 0; i < SB_COUNT_OF(printed); i++) {
        assert_false(sb_domain_named("gap")->parse_answer(printed[i], strlen(printed[i]), NULL,
                                                          &(sb_answer){0}, &error));
    }
}

static void bad_input_names_its_line_and_cause(void **state) {
    (void)state;
    static const struct {
        const char *domain;
        const char *text;
        size_t line;
        const char *cause;
    } cases[] = {
        {"gap", "", 1, "expected the number of deals"},
        {"gap", "1\n12 21\n11 32\n42 21\n31 41\n", 4, "card 21 is repeated"},
        {"gap", "1\n12 21\n11 32\n42 22\n31\n", 5, "card 41 is missing"},
        {"gap", "2\n12 21\n11 32\n42 22\n31 41\n", 1,
         "the count says 2 deals, but the file holds 1"},
        {"gap", "1\n12 21 11 32 42 22 31 41\n12 21 11 32 42 22 31 41", 3, "more cards follow"},
        {"gap", "1\n12 21\n11 32\n42 52\n31 41\n", 4, "52 is not a card"},
        {"gap", "1\n12 21\n11 32\n42 29\n31 41\n", 4, "29 is not a card"},
        {"gap", "1\r12 21\r11 3x\r", 3, "expected a card, found \"3x\""},
        {"gap", "1\n114 214 314 414", 2, "rank 14, but Gap takes 2 to 13"},
        {"gap", "99999999999\n", 1, "expected the number of deals"},
        {"gap", "12 21\n11 32\n42 22\n31\n", 4, "card 41 is missing"},
        {"gap", "l2 21\n11 32\n42 22\n31 41\n", 1, "found \"l2\""},
        {"gap", "deal: 12 21 11 32 42 22 31 41\n12 21 11 32 42 22 31 41", 1, "found \"deal\""},
        {"gap", "AS 2S\nAH 2H\nAD 2D\nAC 2C\n", 1, "as in 27"},
        {"gap", "S1 S2\nH1 H2\nD1 D2\nC1 C2\n", 1, "as in 27"},
        {"gap", "12 11 0\n21 0 32\n31 42 22\n41 0 0\n", 1, "start with a gap or the ace 11"},
        {"gap", "11 12 0\n21 0 32\n31 42 22\n41 0\n", 4, "too few gaps"},
        {"gap", "12 21\n11 0\n42 22\n31 41\n", 2, "gap in place of a card"},
        {"slider", "303\n33\n323\n", 2, "wrong length"},
        {"slider", "3o3333323\n303333323\n", 1, "found \"o\""},
        {"slider", "board 303333323\n303333323\n", 1, "found \"board\""},
        {"slider", "65\n0", 1, "must be 1 to 64"},
        {"slider", "2\n2333\n", 2, "no player"},
        {"slider", "2\n03\n30\n", 3, "two players"},
        {"slider", "2\n033\n2\n0333\n", 2, "wrong length"},
        {"slider", "2\n03333\n", 2, "wrong length"},
        {"slider", "3\n033\n333\n", 3, "ends after 6 of its 9 cells"},
        {"slider", "2\n0313\n", 2, "found \"1\""},
        {"slider",
         "\xFF\xFE"
         "2",
         1, "plain ASCII"},
        {"tiles", "0 1 2 3 4 5 6 7 8 9 10\n", 1, "has 11 numbers"},
        {"tiles", "\n0 1 2 3 4 5 6 7 7\n", 2, "tile 7 is repeated"},
        {"tiles", "0 1 2 3 4 5 6 7 9\n", 1, "9 is not a tile"},
        {"tiles", "1 0 1 2 3 4 5 6 7 8\n2 0 1 3 4 5 6 7 8\n", 2, "start with an instance number"},
    };
    for (size_t i = 0; i < SB_COUNT_OF(cases); i++) {
        sb_corpus corpus;
        sb_error error;
        assert_false(sb_corpus_parse(sb_domain_named(cases[i].domain), cases[i].text,
                                     strlen(cases[i].text), &corpus, &error));
        if (error.line != cases[i].line || strstr(error.cause, cases[i].cause) == NULL) {
            fail_msg("case %zu gave line %zu: %s", i, error.line, error.cause);
        }
    }
}

static void generated_corpora_read_back(void **state) {
    (void)state;
    const sb_domain *domain = NULL;
    for (size_t d = 0; (domain = sb_domain_at(d)) != NULL; d++) {
        for (int size = domain->min_size; size <= domain->max_size && size <= 64; size++) {
            sb_corpus corpus = draw_sample((sample){domain->name, {size, -1}, 3});
            domain->mutate(&(sb_random){1}, &corpus.instances[0]);
            char *text = corpus_text(&corpus);
            expect_text(parse_text(domain->name, text), text);
            free(text);
            sb_corpus_free(&corpus);
        }
    }
}

// SplitMix64's published first outputs: a seed must mean the same corpus for ever.
static void the_random_numbers_never_change(void **state) {
    (void)state;
    sb_random random = {0};
    assert_int_equal(sb_random_next(&random), 0xE220A8397B1DCDAFU);
    assert_int_equal(sb_random_next(&random), 0x6E789E6AA1B965F4U);
}

static void the_checker_refuses_bad_moves(void **state) {
    (void)state;
    sb_corpus corpus = parse_text("slider", "3\n303\n333\n323\n");
    assert_true(sb_replays_to_goal(corpus.instances, (sb_move[]){3}, 1));
    assert_false(sb_replays_to_goal(corpus.instances, (sb_move[]){2, 3}, 2)); // Into the edge.
    assert_false(sb_replays_to_goal(corpus.instances, (sb_move[]){0}, 1));
    assert_false(sb_replays_to_goal(corpus.instances, (sb_move[]){7}, 1));
    sb_corpus_free(&corpus);
    corpus = parse_text("gap", "1  11 12  22 21  32 31  42 41");
    assert_true(sb_replays_to_goal(corpus.instances, (sb_move[]){0x12}, 1));
    assert_false(sb_replays_to_goal(corpus.instances, (sb_move[]){0x22, 0x12}, 2)); // No gap.
    assert_false(sb_replays_to_goal(corpus.instances, (sb_move[]){0x11}, 1));
    sb_corpus_free(&corpus);
}

static void bad_solver_names_are_explained(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"astarr", "unknown solver 'astarr'"},
        {"", "unknown solver"},
        {"astar:", "no heuristic or pruning rule named ''"},
        {"astar:manhattan", "gap has no heuristic or pruning rule named 'manhattan'"},
        {"astar:zero+misplaced", "two heuristics"},
        {"packed-bfs:misplaced", "takes no heuristic"},
        {"bidirectional:indirect", "no indirect form"},
        {"mm:blocks", "do not reach a backward side"},
    };
    for (size_t i = 0; i < SB_COUNT_OF(cases); i++) {
        sb_solver solver;
        sb_error error;
        assert_false(sb_solver_find(cases[i][0], sb_domain_named("gap"), &solver, &error));
        assert_non_null(strstr(error.cause, cases[i][1]));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(files_as_people_save_them_read_the_same),
        cmocka_unit_test(files_as_people_type_them_read_the_same),
        cmocka_unit_test(only_people_may_add_remarks_to_answers),
        cmocka_unit_test(bad_input_names_its_line_and_cause),
        cmocka_unit_test(generated_corpora_read_back),
        cmocka_unit_test(the_random_numbers_never_change),
        cmocka_unit_test(the_checker_refuses_bad_moves),
        cmocka_unit_test(bad_solver_names_are_explained),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
