// A study's columns give back exactly what they were given, however they are packed.
#include "study/number_column.h"

#include <math.h>
#include <searchbench/puzzle.h>
#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

#define ROWS 5000

// Spans on both sides of each cell size, as counts, as times and as fractions that fit neither.
static double value_at(size_t row, double span, double divisor, bool with_gaps) {
    sb_random random = {row + 1};
    uint64_t draw = sb_random_next(&random);
    if (with_gaps && (draw % 7 == 0 || (row > 1000 && row < 3500))) {
        return NAN;
    }
    double distance = row % 3 == 0 ? 0 : row % 3 == 1 ? span : floor(span / (double)(1 + draw % 9));
    return (distance - 5) / divisor;
}

static void every_value_comes_back(void **state) {
    (void)state;
    const double spans[] = {0, 254, 255, 65534, 65535, 0x1p32 - 2, 0x1p32 - 1, 8e18, INFINITY};
    const double divisors[] = {1, 1e9, 3};
    for (size_t trial = 0; trial < sizeof spans / sizeof *spans * 6; trial++) {
        double span = spans[trial / 6];
        double divisor = divisors[trial % 3];
        number_column numbers = {0};
        for (size_t row = 0; row < ROWS; row++) {
            column_set(&numbers, row, value_at(row, span, divisor, trial % 2));
        }
        for (size_t row = 0; row < ROWS; row++) {
            double wanted = value_at(row, span, divisor, trial % 2);
            double got = column_get(&numbers, row);
            assert_true(got == wanted || (isnan(got) && isnan(wanted)));
        }
        assert_true(isnan(column_get(&numbers, ROWS)) && isnan(column_get(&numbers, 1 << 20)));
        column_free(&numbers);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_value_comes_back)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
