// The statistics of reports, and how their figures are written.
#include "render/quantity.h"

#include <searchbench/puzzle.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>

#include <cmocka.h>

static void medians_skip_unknown_figures(void **state) {
    (void)state;
    sample s = {0};
    assert_true(isnan(sample_take_median(&s)));
    const double values[] = {9, NAN, 1, 4, INFINITY};
    for (size_t i = 0; i < 5; i++) {
        sample_add(&s, values[i]);
    }
    assert_true(sample_take_median(&s) == 6.5);
    free(s.values);
}

static void a_ratio_is_a_geometric_mean(void **state) {
    (void)state;
    sample logs = {0};
    sample_add_log_ratio(&logs, 2, 1);
    sample_add_log_ratio(&logs, 0, 1);
    sample_add_log_ratio(&logs, 1, NAN);
    sample_add_log_ratio(&logs, 16, 2);
    ratio r = sample_take_ratio(&logs);
    assert_int_equal(r.count, 2);
    assert_float_equal(r.value, 4, 1e-6);
    assert_true(r.low < 2 && r.high > 8);

    sample_add_log_ratio(&logs, 3, 1);
    assert_string_equal(ratio_text(sample_take_ratio(&logs)).text, "3.00×");
    free(logs.values);
}

static double bell_shaped(sb_random *random) {
    double sum = -2;
    for (int i = 0; i < 4; i++) {
        sum += (double)(sb_random_next(random) >> 11) * 0x1p-53;
    }
    return sum;
}

// The last size is large enough to be resampled in groups.
static void intervals_hold_the_truth_19_times_in_20(void **state) {
    (void)state;
    sb_random random = {7};
    sample logs = {0};
    const size_t sizes[] = {3, 8, 40, 1500};
    for (size_t s = 0; s < 4; s++) {
        int held = 0;
        for (int trial = 0; trial < 200; trial++) {
            for (size_t i = 0; i < sizes[s]; i++) {
                sample_add(&logs, log(3) + bell_shaped(&random));
            }
            ratio r = sample_take_ratio(&logs);
            held += r.low <= 3 && 3 <= r.high;
        }
        assert_in_range(held, 181, 197);
    }
    free(logs.values);
}

static void quantities_have_three_digits_and_a_unit(void **state) {
    (void)state;
    assert_string_equal(quantity(0.00001234, UNIT_SECONDS).text, "12.3 µs");
    assert_string_equal(quantity(0.9999, UNIT_SECONDS).text, "1.00 s");
    assert_string_equal(quantity(99.96, UNIT_SECONDS).text, "100 s");
    assert_string_equal(quantity(0, UNIT_SECONDS).text, "0 ns");
    assert_string_equal(quantity(8, UNIT_BYTES).text, "8 B");
    assert_string_equal(quantity(1536, UNIT_BYTES).text, "1.50 KiB");
    assert_string_equal(quantity(8, UNIT_ROUGH_COUNT).text, "8");
    assert_string_equal(quantity(1234567, UNIT_COUNT).text, "1,234,567");
    assert_string_equal(quantity(NAN, UNIT_COUNT).text, "–");
    assert_string_equal(tick_quantity(0.25, UNIT_PERCENT).text, "25%");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(medians_skip_unknown_figures),
        cmocka_unit_test(a_ratio_is_a_geometric_mean),
        cmocka_unit_test(intervals_hold_the_truth_19_times_in_20),
        cmocka_unit_test(quantities_have_three_digits_and_a_unit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
