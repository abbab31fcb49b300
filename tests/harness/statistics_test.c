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

static int ascending(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void sorting_and_medians_agree_with_qsort(void **state) {
    (void)state;
    sb_random random = {3};
    for (size_t trial = 0; trial < 3000; trial++) {
        size_t count = 1 + trial % 60;
        double sorted[60];
        double own[60];
        double halved[60];
        for (size_t i = 0; i < count; i++) {
            sorted[i] = own[i] = halved[i] = (double)(sb_random_next(&random) % (1 + trial / 60));
        }
        qsort(sorted, count, sizeof *sorted, ascending);
        sample_sort(&(sample){own, count});
        assert_memory_equal(own, sorted, count * sizeof *own);
        assert_true(sample_take_median(&(sample){halved, count}) ==
                    (sorted[(count - 1) / 2] + sorted[count / 2]) / 2);
    }
}

static void a_ratio_is_a_geometric_mean(void **state) {
    (void)state;
    sample logs = {0};
    sample_add_log_ratio(&logs, 2, 1);
    sample_add_log_ratio(&logs, 0, 1);
    sample_add_log_ratio(&logs, 1, NAN);
    sample_add_log_ratio(&logs, 16, 2);
    ratio r = sample_take_ratio(&logs, 2);
    assert_int_equal(r.count, 2);
    assert_float_equal(r.value, 4, 1e-6);
    assert_float_equal(log(r.high / r.value), (12.706 * log(2)), 1e-3); // Student's interval.
    free(logs.values);
}

static void too_few_instances_give_no_interval(void **state) {
    (void)state;
    sample logs = {0};
    for (size_t count = 1; count <= FEWEST_INSTANCES; count++) {
        for (size_t i = 0; i < count; i++) {
            sample_add_log_ratio(&logs, 3, 1);
        }
        assert_string_equal(ratio_text(sample_take_ratio(&logs, FEWEST_INSTANCES)).text,
                            count < FEWEST_INSTANCES ? "3.00×" : "3.00× [3.00, 3.00]");
    }
    free(logs.values);
}

static double uniform(sb_random *random) {
    return (double)(sb_random_next(random) >> 11) * 0x1p-53;
}

// This and the next have a mean of 0.
static double skewed(sb_random *random) {
    return -log1p(-uniform(random)) - 1;
}

static double bell_shaped(sb_random *random) {
    double sum = -2;
    for (int i = 0; i < 4; i++) {
        sum += uniform(random);
    }
    return sum;
}

// How many intervals in 1,000 hold the true ratio.
static int coverage(double (*draw)(sb_random *), size_t size, int trials) {
    sb_random random = {7};
    sample logs = {0};
    int held = 0;
    for (int trial = 0; trial < trials; trial++) {
        for (size_t i = 0; i < size; i++) {
            sample_add(&logs, log(3) + draw(&random));
        }
        ratio r = sample_take_ratio(&logs, 2);
        held += r.low <= 3 && 3 <= r.high;
    }
    free(logs.values);
    print_message("%zu figures: %d of %d\n", size, held, trials);
    return held * 1000 / trials;
}

static void intervals_hold_the_truth_19_times_in_20(void **state) {
    (void)state;
    const size_t sizes[] = {2, 3, FEWEST_INSTANCES, 8, 40};
    for (size_t s = 0; s < sizeof sizes / sizeof *sizes; s++) {
        assert_in_range(coverage(bell_shaped, sizes[s], 1000), 930, 975);
    }
    assert_in_range(coverage(bell_shaped, 1500, 200), 905, 985); // Resampled in groups.
    assert_in_range(coverage(skewed, FEWEST_INSTANCES, 1000), 860, 975);
    assert_in_range(coverage(skewed, 20, 1000), 905, 975);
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
    assert_string_equal(quantity(-1234567, UNIT_COUNT).text, "-1,234,567");
    assert_string_equal(quantity(1.0234, UNIT_FACTOR).text, "1.023×");
    assert_string_equal(quantity(1.0025, UNIT_EXACT).text, "1.0025");
    assert_string_equal(tick_quantity(0.25, UNIT_PERCENT).text, "25%");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(medians_skip_unknown_figures),
        cmocka_unit_test(sorting_and_medians_agree_with_qsort),
        cmocka_unit_test(a_ratio_is_a_geometric_mean),
        cmocka_unit_test(too_few_instances_give_no_interval),
        cmocka_unit_test(intervals_hold_the_truth_19_times_in_20),
        cmocka_unit_test(quantities_have_three_digits_and_a_unit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
