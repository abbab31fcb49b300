// The values of accepted options. tests/cli/solve.bats covers the refusals, which exit.
#include "base/machine.h"
#include "cli/arguments.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

static void sizes_count_in_powers_of_1024(void **state) {
    (void)state;
    assert_int_equal(size_argument(NULL, "", "1000"), 1000);
    assert_int_equal(size_argument(NULL, "", "64k"), 65536);
    assert_int_equal(size_argument(NULL, "", "512MiB"), 536870912);
    assert_int_equal(size_argument(NULL, "", "1.5G"), 1610612736);
    assert_int_equal(size_argument(NULL, "", "2TB"), 2199023255552);
}

static void times_are_seconds_unless_a_unit_follows(void **state) {
    (void)state;
    assert_float_equal(seconds_argument(NULL, "", ".5"), 0.5, 1e-6);
    assert_float_equal(seconds_argument(NULL, "", "250ms"), 0.25, 1e-6);
    assert_float_equal(seconds_argument(NULL, "", "30m"), 1800, 1e-6);
    assert_float_equal(seconds_argument(NULL, "", "2h"), 7200, 1e-6);
}

static void counts_are_decimal_and_use_all_64_bits(void **state) {
    (void)state;
    assert_int_equal(count_argument(NULL, "", "010", 0, 99), 10);
    assert_int_equal(count_argument(NULL, "", "18446744073709551615", 0, UINT64_MAX), UINT64_MAX);
}

static void default_budgets_fit_the_machine_together(void **state) {
    (void)state;
    for (int jobs = 1; jobs <= 64; jobs *= 4) {
        assert_in_range(default_memory_limit(jobs) * (uint64_t)jobs, available_memory() / 2,
                        available_memory());
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sizes_count_in_powers_of_1024),
        cmocka_unit_test(times_are_seconds_unless_a_unit_follows),
        cmocka_unit_test(counts_are_decimal_and_use_all_64_bits),
        cmocka_unit_test(default_budgets_fit_the_machine_together),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
