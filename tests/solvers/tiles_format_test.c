// Sliding tiles as people type them, and the variants that their files choose.
#include "tiles_fixtures.h"

#include <stdlib.h>
#include <string.h>

#define EIGHT "1 2 5 3 4 0 6 7 8\n"
#define FIFTEEN "0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15\n"
#define TWENTY_FOUR "4 0 1 2 3 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24\n"

static char *written(const sb_corpus *corpus) {
    char *text = NULL;
    size_t length = 0;
    FILE *out = open_memstream(&text, &length);
    corpus->instances->domain->write_corpus(out, corpus->instances, corpus->count);
    fclose(out);
    return text;
}

static void typed_boards_read_as_clean_ones(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"1 2 5\n3 4 0\n6 7 8\n", EIGHT},
        {"1 2 5\n3 4 0\n6 7 8\n1 2 5\n3 4 0\n6 7 8", EIGHT EIGHT},
        {"1,2,5\r\n3,4,_\r\n6,7,8\r\n\r\n" FIFTEEN, EIGHT FIFTEEN},
        {"[[1, 2, 5], [3, 4, 0], [6, 7, 8]]", EIGHT},
        {"[[1, 2, 5],\n [3, 4, 0],\n [6, 7, 8]]", EIGHT},
        {"+---+---+---+\n| 1 | 2 | 5 |\n+---+---+---+\n| 3 | 4 | * |\n| 6 | 7 | 8 |\n", EIGHT},
        {"My boards\n# from a forum\n1 2 5 3 4 x 6 7 8 # easy\n", EIGHT},
        {"Board 1:\n1 2 5\n3 4 .\n6 7 8\n\nBoard 2:\n1 2 5\n3 4 X\n6 7 8\n", EIGHT EIGHT},
        {"3\n 1 2 5\n 3 4 -\n 6 7 8\n", EIGHT},
        {"12534_678\n125340678", EIGHT EIGHT},
        {"1. " EIGHT "2) " EIGHT, EIGHT EIGHT},
        {"__ 01 02 03\n04 05 06 07\n08 09 10 11\n12 13 14 15\n", FIFTEEN},
        {"x 1 2 3\n4 5 6 7\n8 9 10 11\n12 13 14 15\n", FIFTEEN},
        {"4 0 1 2 3\n5 6 7 8 9\n10 11 12 13 14\n15 16 17 18 19\n20 21 22 23 24", TWENTY_FOUR},
        {"50 " TWENTY_FOUR, TWENTY_FOUR},
        {"1 0\n2 3\n", "1 0 2 3\n"},
        {"1 0 2 3\n0 1 2 3\n" EIGHT, "1 0 2 3\n0 1 2 3\n" EIGHT},
        {"7 1 0 2 3\n8 0 1 2 3\n", "1 0 2 3\n0 1 2 3\n"},
        {"shape 3x2\n1 0 2\n3 4 5\n", "shape 3x2\n1 0 2 3 4 5\n"},
        {"Shape: 2 X 3\n9 1 0 2 3 4 5\n", "shape 2x3\n1 0 2 3 4 5\n"},
        {"A title\nCOST = Heavy\ngoal,blank last,,\nshape=3\xC3\x97"
         "3\n" EIGHT,
         "goal blank-last\ncost heavy\n" EIGHT},
        {"cost heavy\n" EIGHT "cost heavy\n" EIGHT, "cost heavy\n" EIGHT EIGHT},
        {"cost unit\ngoal blank-first\n" EIGHT, "goal blank-first\n" EIGHT},
    };
    for (size_t i = 0; i < SB_COUNT_OF(cases); i++) {
        sb_corpus corpus = parse_text("tiles", cases[i][0]);
        char *text = written(&corpus);
        assert_string_equal(text, cases[i][1]);
        sb_corpus again = parse_text("tiles", text);
        for (size_t board = 0; board < corpus.count; board++) {
            assert_ptr_equal(corpus.instances[board].domain, again.instances->domain);
        }
        free(text);
        sb_corpus_free(&again);
        sb_corpus_free(&corpus);
    }
}

static void mistakes_name_their_line_and_cause(void **state) {
    (void)state;
    static const struct {
        const char *text;
        size_t line;
        const char *cause;
    } cases[] = {
        {"0 1 2 3 4 5 6 7 8 9 10 11\n", 1, "a line such as \"shape 4x3\""},
        {"0 1 2 3\n4 5 6 7\n8 9 10 11\n", 3, "ends after 3 of 4 rows"},
        {"1 2 5\n3 4\n6 7 8\n", 2, "write the blank as 0 or _"},
        {"1 2\n3 4 5\n6 7 8\n", 2, "write the blank as 0 or _"},
        {"1 2 5\n3 4 0\n6 7 7\n", 3, "tile 7 is repeated"},
        {"1 2 5 3 _ _ 6 7 8\n", 1, "tile 0 is repeated"},
        {"1 2 5 3 4 o 6 7 8\n", 1, "found \"o\""},
        {"shape 4x3\n0 1 2\n3 4 5\n6 7 8\n9 10 11\n", 2, "columns by rows"},
        {"shape 1x5\n", 1, "too thin"},
        {"shape 13x5\n", 1, "limit of 64 cells"},
        {"shape 99999999999999999999x2\n", 1, "limit of 64 cells"},
        {"shape 4\n", 1, "such as 4x3"},
        {"\ngoal spiral\n" EIGHT, 2, "blank-first"},
        {"cost heavy\ncost unit\n" EIGHT, 2, "contradicts"},
        {EIGHT "goal blank-last\n" EIGHT, 2, "before the first board"},
        {"costs heavy\n" EIGHT, 1, "write \"cost heavy\""},
        {"blank-last\n" EIGHT, 1, "write \"goal blank-last\""},
        {"cost heavy\n", 1, "the text ends"},
        {EIGHT "3\n", 2, "has 1 number"},
    };
    for (size_t i = 0; i < SB_COUNT_OF(cases); i++) {
        sb_corpus corpus;
        sb_error error = {0};
        const char *text = cases[i].text;
        if (sb_corpus_parse(sb_domain_named("tiles"), text, strlen(text), &corpus, &error) ||
            error.line != cases[i].line || strstr(error.cause, cases[i].cause) == NULL) {
            fail_msg("%s gave line %zu: %s", text, error.line, error.cause);
        }
    }
}

static const sb_domain *domain_read_from(const char *text) {
    sb_corpus corpus = parse_text("tiles", text);
    const sb_domain *domain = corpus.instances->domain;
    assert_ptr_equal(corpus.instances[corpus.count - 1].domain, domain);
    sb_corpus_free(&corpus);
    return domain;
}

static void only_other_boards_get_a_variant(void **state) {
    (void)state;
    const sb_domain *tiles = sb_domain_named("tiles");
    assert_ptr_equal(domain_read_from(EIGHT FIFTEEN), tiles);
    assert_ptr_equal(domain_read_from("shape 3x3\ncost unit\n" EIGHT), tiles);
    const sb_domain *large = domain_read_from(EIGHT TWENTY_FOUR);
    assert_ptr_equal(large->family, tiles);
    assert_string_equal(large->name, "tiles");
    assert_null(large->move_cost);
    assert_non_null(domain_read_from("cost heavy\n" EIGHT)->move_cost);

    sb_corpus generated = draw_sample((sample){"tiles", {5, -1}, 1});
    assert_ptr_equal(generated.instances->domain, large);
    sb_corpus_free(&generated);
}

static void a_header_may_repeat_a_choice_but_not_contradict_it(void **state) {
    (void)state;
    const sb_domain *chosen = tiles_domain((tiles_kind){"3x3", "blank-first", "unit"});
    static const char *const headers[] = {"goal blank-first\n" EIGHT, "goal blank-last\n" EIGHT,
                                          "cost heavy\n" EIGHT, "shape 4x4\n" FIFTEEN, FIFTEEN};
    for (size_t i = 0; i < SB_COUNT_OF(headers); i++) {
        sb_corpus corpus;
        sb_error error;
        assert_int_equal(sb_corpus_parse(chosen, headers[i], strlen(headers[i]), &corpus, &error),
                         i == 0);
        sb_corpus_free(&corpus);
    }
    sb_error error;
    assert_null(sb_domain_variant(sb_domain_named("gap"), "goal", "blank-last", &error));
    assert_string_equal(error.cause, "gap has no goal to choose");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(typed_boards_read_as_clean_ones),
        cmocka_unit_test(mistakes_name_their_line_and_cause),
        cmocka_unit_test(only_other_boards_get_a_variant),
        cmocka_unit_test(a_header_may_repeat_a_choice_but_not_contradict_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
