// The judge of answers, on rows made by hand.
#include "results/judge.h"

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

#define MOST_CLAIMS 4

static run_record blank(run_status status) {
    return record_blank((run_id){"gap", "a.gap", 1, "x", 1}, status);
}

static run_claim solved(int cost, double bound, bool replayed) {
    run_record record = blank(STATUS_SOLVED);
    record.cost = (sb_decimal){cost, SB_EXACT};
    record.bound = bound;
    record.replayed = replayed;
    return claim_of(&record);
}

static run_claim other(run_status status, int lower_bound) {
    run_record record = blank(status);
    record.lower_bound = (sb_decimal){lower_bound, SB_EXACT};
    return claim_of(&record);
}

// `expected` has a letter for each claim: Stands, Refuted or Disputed. Every rotation is tried.
static void expect(const char *expected, const run_claim *claims) {
    uint32_t count = 0;
    while (expected[count]) {
        count++;
    }
    for (uint32_t first = 0; first < count; first++) {
        claim_judge judge = {0};
        for (uint32_t i = first; i < first + count; i++) {
            judge_enter(&judge, 0, i % count, claims[i % count]);
        }
        char found[MOST_CLAIMS + 1] = "";
        for (uint32_t i = 0; i < count; i++) {
            found[i] = "SRD"[judge_claim(&judge, 0, claims[i]).kind];
        }
        judge_free(&judge);
        assert_string_equal(found, expected);
    }
}

static void a_replayed_solution_refutes_what_lies_above_it(void **state) {
    (void)state;
    run_claim proof = solved(10, 1, true);
    expect("SRR", (run_claim[]){proof, other(STATUS_UNSOLVABLE, -1), solved(11, 1, true)});
    expect("SSR", (run_claim[]){proof, other(STATUS_TIMEOUT, 10), other(STATUS_MEMOUT, 11)});
    expect("SSR", (run_claim[]){proof, solved(11, 1.1, false), solved(12, 1.1, true)});
    expect("SSS", (run_claim[]){proof, solved(999, INFINITY, true), other(STATUS_WRONG, 99)});
    expect("SR", (run_claim[]){solved(0, 1, true), solved(1, 1000, true)});
}

static void without_proof_both_sides_are_disputed(void **state) {
    (void)state;
    expect("DD", (run_claim[]){solved(10, 1, false), other(STATUS_UNSOLVABLE, -1)});
    expect("SDS", (run_claim[]){solved(10, 1, true), solved(9, 1, false), solved(12, 2, true)});
    expect("SS", (run_claim[]){solved(10, 1, false), solved(15, 1.5, false)});
}

static void a_refuted_claim_neither_disputes_nor_hides_a_dispute(void **state) {
    (void)state;
    run_claim loose = solved(15, 2, true);
    run_claim denial = other(STATUS_UNSOLVABLE, -1);
    expect("SRS", (run_claim[]){loose, denial, solved(10, 1, false)});
    expect("SRDD", (run_claim[]){loose, denial, solved(10, 1, false), solved(11, 1, false)});
}

static void a_row_of_release_1_0_0_is_optimal_and_replayed_if_the_library_found_it(void **state) {
    (void)state;
    run_record record = blank(STATUS_SOLVED);
    record.length = 7;
    assert_int_equal(claim_of(&record).least.value, 7);
    assert_false(claim_of(&record).replayed);
    record.allocator = "jemalloc";
    assert_true(claim_of(&record).replayed);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_replayed_solution_refutes_what_lies_above_it),
        cmocka_unit_test(without_proof_both_sides_are_disputed),
        cmocka_unit_test(a_refuted_claim_neither_disputes_nor_hides_a_dispute),
        cmocka_unit_test(a_row_of_release_1_0_0_is_optimal_and_replayed_if_the_library_found_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
