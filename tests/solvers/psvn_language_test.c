// What PSVN files and their states mean, and how wrong ones are refused.
#include "psvn_samples.h"

#include <searchbench/own_puzzle.h>
#include <searchbench/psvn.h>

typedef struct refusal {
    const char *text;
    size_t line;
    const char *cause;
} refusal;

static void assert_refused(bool accepted, const sb_error *error, refusal expected) {
    if (accepted || error->line != expected.line || strstr(error->cause, expected.cause) == NULL) {
        fail_msg("%.200s\ngave %zu: %s", expected.text, error->line, accepted ? "" : error->cause);
    }
}

static void check_refusal(refusal expected) {
    sb_error error = {0};
    bool opened = sb_psvn_open((psvn_word){"x", 1}, expected.text, strlen(expected.text), &error);
    assert_refused(opened, &error, expected);
}

static void a_wrong_file_gets_line_and_cause(void **state) {
    (void)state;
    static const refusal refusals[] = {
        {"", 1, "number of positions"},
        {"# big\n1025", 2, "(1 to 1024)"},
        {"1\n257", 2, "1 to 256 values"},
        {"DOMAIN a 2 x X", 1, "is repeated"},
        {"DOMAIN a 1 x\ndomain A 1 y", 2, "defined twice"},
        {"DOMAIN 4N 1 x", 1, "no number"},
        {"2\n2 peg", 2, "\"peg\", which is not defined"},
        {"2 2 2\n0 => 1 1\n", 2, "the left side ends after 1 of its 2"},
        {"2 2 2\n0 0 0 => 1 1\n", 2, "=> after its first 2"},
        {"2 2 2\n0 0 => 1\nGOAL 0 0", 2, "the right side ends after 1"},
        {"2 2 2\nGOAL 0\n", 2, "the goal ends after 1"},
        {"1 2\n0 => 1 COST -1", 2, "a cost (0 to 1000000)"},
        {"1 2\n0 => 1 COST 1.5", 2, "a cost"},
        {"1 2\n0 => 1 LABEL", 2, "the rule's label"},
        {"1 2\n0 => 1\n", 2, "no GOAL"},
        {"2 17 17\n\n- - => a b", 3, "more successors than the limit of 256"},
        {"2 16 16\n- - => a b\n- - => 0 0\nGOAL 0 0", 3, "more successors than the limit of 256"},
        {"1 2 GOAL 0\n#@abstraction drop 2", 2, "a position to drop (1 to 1)"},
        {"1 2 GOAL 0\n#@abstraction merge 2 0 2", 2, "a value of the domain"},
    };
    for (size_t i = 0; i < SB_COUNT_OF(refusals); i++) {
        check_refusal(refusals[i]);
    }
}

// Each successor as "LABEL: STATE".
static void assert_successors(const char *rules, const char *start, const char *expected) {
    psvn_puzzle *puzzle = open_text(rules);
    sb_corpus corpus;
    assert_true(sb_corpus_parse(&puzzle->domain, start, strlen(start), &corpus, &(sb_error){0}));
    char found[256] = "";
    FILE *out = fmemopen(found, sizeof found, "w");
    uint8_t board[8];
    for (sb_move move = 0; sb_start_board(corpus.instances, board),
                 puzzle->domain.play(corpus.instances, board, move);
         move++) {
        sb_move_write(out, corpus.instances, corpus.instances->cells, move);
        fputs(": ", out);
        puzzle->domain.draw(out, corpus.instances, board);
    }
    fclose(out);
    assert_string_equal(found, expected);
    sb_corpus_free(&corpus);
    sb_psvn_close(puzzle);
}

static void tokens_mean_what_the_language_says(void **state) {
    (void)state;
    assert_successors("2 3 3  a a => - 0  a b => b a LABEL Swap GOAL 0 0", "1 2", "Swap: 2 1\n");
    assert_successors("2 2N 2N  - - => u u GOAL 1 1", "1 2", "rule_1: 1 1\nrule_1: 2 2\n");
    assert_successors("2 2 2  *1 *a => *1 a GOAL 0 0", "0 1", "rule_1: 1 0\nrule_1: 1 1\n");
    // Elsewhere this state would be the rule of a table.
    assert_successors("DOMAIN s 2 + | 2 s s  + x => x + GOAL - -", "+ |", "rule_1: | +\n");
    // One name is two variables in two domains.
    assert_successors("2 2 2N  a a => 1 a GOAL 0 1", "0 2", "rule_1: 1 2\n");
    assert_successors("\xEF\xBB\xBFTwo lamps\r\ndomain Lamp 2 On off ; note\r\n2 LAMP lamp\r\n"
                      "ON x => X on cost 0 label a#b\r\ngoal - -",
                      "first second\r\n# note\r\n\r\n[on, OFF]", "a#b: off On\n");
    assert_successors("DOMAIN p 2 (0,0) (0,1) 1 p (0,0) => (0,1) GOAL -", "(0,0)",
                      "rule_1: (0,1)\n");
}

static void a_wrong_state_gets_line_and_cause(void **state) {
    (void)state;
    static const refusal refusals[] = {
        {"red blue\nred\n", 2, "one line of 2 values, but this has 1"},
        {"red blue red\n", 1, "but this has 3"},
        {"red bleu\nred blue\n", 1, "a value of position 2 (red to blue)"},
        {"# none\n", 1, "expected a state"},
    };
    psvn_puzzle *puzzle = open_text("DOMAIN c 2 red blue 2 c c GOAL - -");
    for (size_t i = 0; i < SB_COUNT_OF(refusals); i++) {
        sb_error error = {0};
        const char *text = refusals[i].text;
        assert_refused(
            sb_corpus_parse(&puzzle->domain, text, strlen(text), &(sb_corpus){0}, &error), &error,
            refusals[i]);
    }
    sb_psvn_close(puzzle);
}

static void a_variable_that_stands_once_gets_a_warning(void **state) {
    (void)state;
    psvn_puzzle *puzzle = open_text("2 2 2\na b => b a\n0 O => 1 1\nGOAL 0 0");
    assert_refused(false, sb_psvn_warning(&puzzle->domain, 0),
                   (refusal){"", 3, "\"O\" is not a value of position 2"});
    assert_null(sb_psvn_warning(&puzzle->domain, 1));
    sb_psvn_close(puzzle);
}

// A blank that moves along a row, with the tiles in order at the goal.
static psvn_puzzle *open_row(int positions, int values) {
    char *text = NULL;
    size_t length = 0;
    FILE *out = open_memstream(&text, &length);
    fprintf(out, "%d\n", positions);
    for (int i = 0; i < positions; i++) {
        fprintf(out, "%d ", values);
    }
    for (int rule = 0; rule < 2 * (positions - 1); rule++) {
        for (int i = 0; i < 2 * positions; i++) {
            int offset = i % positions - rule / 2;
            bool is_blank = (offset + rule + i / positions) % 2 == 0;
            fprintf(out, "%s%c ", i == positions ? "=> " : "",
                    offset != 0 && offset != 1 ? '-'
                    : is_blank                 ? '0'
                                               : 'x');
        }
    }
    fputs("GOAL 0", out);
    for (int i = 1; i < positions; i++) {
        fprintf(out, " %d", 1 + (i - 1) % (values - 1));
    }
    fclose(out);
    psvn_puzzle *puzzle = open_text(text);
    free(text);
    return puzzle;
}

static void keys_are_as_narrow_as_the_domains_allow(void **state) {
    (void)state;
    static const int shapes[][3] = {{16, 16, 1}, {17, 16, 2}, {21, 6, 1}, {48, 6, 3}, {64, 2, 1}};
    for (size_t i = 0; i < SB_COUNT_OF(shapes); i++) {
        psvn_puzzle *puzzle = open_row(shapes[i][0], shapes[i][1]);
        assert_int_equal(puzzle->machine.layout.words, shapes[i][2]);
        sb_psvn_close(puzzle);
    }
    // Here a state could have all its bits set.
    psvn_puzzle *puzzle = open_text("8 256 256 256 256 256 256 256 256 GOAL 0 - - - - - - -");
    assert_int_equal(puzzle->machine.layout.words, 1);
    sb_psvn_close(puzzle);
}

static void one_blank_bounds_the_successors_of_many_rules(void **state) {
    (void)state;
    psvn_puzzle *puzzle = open_row(300, 4);
    assert_int_equal(puzzle->domain.max_successors, 2);
    sb_corpus corpus = {0};
    sb_shape shape = {300, 250};
    assert_true(
        sb_corpus_generate(&puzzle->domain, &(sb_random){1}, shape, &corpus, &(sb_error){0}));
    assert_int_equal(solve_checked("idastar:zero", corpus.instances, (sb_limits){0}).answer.length,
                     250);
    assert_int_equal(solve_checked("bidirectional", corpus.instances, (sb_limits){0}).answer.length,
                     250);
    sb_corpus_free(&corpus);
    sb_psvn_close(puzzle);
}

static sb_result solve_text(const char *rules, const char *start, const char *solver) {
    psvn_puzzle *puzzle = open_text(rules);
    sb_corpus corpus;
    assert_true(sb_corpus_parse(&puzzle->domain, start, strlen(start), &corpus, &(sb_error){0}));
    sb_result result = solve_checked(solver, corpus.instances, (sb_limits){0});
    sb_corpus_free(&corpus);
    sb_psvn_close(puzzle);
    return result;
}

static void stars_guide_only_where_they_hold(void **state) {
    (void)state;
    const char *rules = "3 2 2 2  1 *0 - => *0 1 -  - 1 *0 => - *0 1  GOAL 0 0 1";
    assert_int_equal(solve_text(rules, "1 0 0", "astar").initial_h, 2);
    static const char *const solvers[] = {"auto", "astar", "bidirectional", "bae"};
    for (size_t i = 0; i < SB_COUNT_OF(solvers); i++) {
        assert_int_equal(solve_text(rules, "1 1 1", solvers[i]).answer.length, 2);
    }
}

static void idastar_skips_moves_that_undo_or_commute(void **state) {
    (void)state;
    const char *rules = "6 2 2 2 2 2 2  a b - - - - => b a - - - -  - - a b - - => - - b a - -"
                        "  - - - - a b => - - - - b a  GOAL 0 1 0 1 0 1";
    // The root, and each set of up to one, two and three swaps: 3, 6 and 7.
    assert_int_equal(solve_text(rules, "1 0 1 0 1 0", "idastar:zero+table=0").generated, 17);
}

static void the_files_abstractions_give_their_greatest_cost(void **state) {
    (void)state;
    const char *rules = "2 3 3  0 - => 1 -  1 - => 2 -  - 0 => - 1 COST 5  - 1 => - 2 COST 7\n"
                        "GOAL 2 2\n#@abstraction drop 2\n#@abstraction drop 1 merge 3 0 1";
    assert_int_equal(solve_text(rules, "0 0", "astar").initial_h, 7);
    assert_int_equal(solve_text(rules, "0 2", "astar").initial_h, 2);
    assert_int_equal(solve_text(rules, "0 0", "astar:abstraction=auto").initial_h, 14);
    assert_int_equal(solve_text(rules, "0 0", "astar:size=100").status, SB_MEMOUT);
}

static void chosen_abstractions_stay_in_their_room_and_guide(void **state) {
    (void)state;
    const char *rules = "8 8 8 8 8 8 8 8 8  a b - - - - - - => b a - - - - - -"
                        "  a b c d e f g h => b c d e f g h a  GOAL 0 1 2 3 4 5 6 7";
    sb_result blind = solve_text(rules, "7 6 5 4 3 2 1 0", "astar:zero");
    sb_result guided = solve_text(rules, "7 6 5 4 3 2 1 0", "astar:size=64K");
    assert_int_equal(guided.answer.length, blind.answer.length);
    assert_in_range(guided.table_bytes, 1, 65 << 10);
    assert_in_range(guided.expanded, 1, blind.expanded / 4);
}

static void a_set_of_goals_has_no_backward_side(void **state) {
    (void)state;
    psvn_puzzle *puzzle = open_text("2 2 2  0 - => 1 -  GOAL 1 -");
    sb_instance instance = {&puzzle->domain, 2, 0, 2, (uint8_t[]){0, 1}};
    assert_false(sb_solver_find("mm", &puzzle->domain, &(sb_solver){0}, &(sb_error){0}));
    sb_solver solver = solver_named("bidirectional", &puzzle->domain);
    assert_non_null(sb_solver_caveat(&solver, &instance));
    assert_int_equal(solve_checked("bidirectional", &instance, (sb_limits){0}).answer.length, 1);
    sb_psvn_close(puzzle);
}

int main(void) {
    setenv("SEARCHBENCH_CACHE_DIR", "/dev/null", 1); // So that the tables are built each time.
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_wrong_file_gets_line_and_cause),
        cmocka_unit_test(tokens_mean_what_the_language_says),
        cmocka_unit_test(a_wrong_state_gets_line_and_cause),
        cmocka_unit_test(a_variable_that_stands_once_gets_a_warning),
        cmocka_unit_test(keys_are_as_narrow_as_the_domains_allow),
        cmocka_unit_test(one_blank_bounds_the_successors_of_many_rules),
        cmocka_unit_test(stars_guide_only_where_they_hold),
        cmocka_unit_test(idastar_skips_moves_that_undo_or_commute),
        cmocka_unit_test(the_files_abstractions_give_their_greatest_cost),
        cmocka_unit_test(chosen_abstractions_stay_in_their_room_and_guide),
        cmocka_unit_test(a_set_of_goals_has_no_backward_side),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
