// One column of a long table of numbers, held without loss in as few bytes as its values allow.
#ifndef BENCH_STUDY_NUMBER_COLUMN_H
#define BENCH_STUDY_NUMBER_COLUMN_H

#include <stddef.h>

// It starts zeroed, with NAN in every row.
typedef struct number_column {
    struct number_block *blocks; // The last is still being filled.
    size_t block_count;
} number_column;

// Rows are set in rising order.
void column_set(number_column *numbers, size_t row, double value);
double column_get(const number_column *numbers, size_t row);
void column_free(number_column *numbers);

#endif
