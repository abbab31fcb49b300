// Medians, and geometric means with bootstrap intervals. An unknown figure is NAN.
#ifndef BENCH_BASE_STATISTICS_H
#define BENCH_BASE_STATISTICS_H

#include <math.h>
#include <stddef.h>

// A list of known figures. It starts zeroed, and its owner frees `values`.
typedef struct sample {
    double *values;
    size_t count;
} sample;

void sample_add(sample *s, double value);                        // Skips NAN.
void sample_add_log_ratio(sample *s, double over, double under); // Skips unless both are above 0.
void sample_sort(sample *s);
double sample_total(const sample *s);

// These empty the sample, so that it can be filled again.
double sample_take_median(sample *s);
double sample_take_deviation(sample *s);

// A geometric mean of `count` ratios with its 95% interval, which may be unknown.
typedef struct ratio {
    double value;
    double low;
    double high;
    size_t count;
} ratio;

// Fewer instances say too little about their spread for an interval.
#define FEWEST_INSTANCES 5

// From the ratios' logarithms, with an interval if there are at least `fewest`. The same sample
// always gives the same interval.
ratio sample_take_ratio(sample *logs, size_t fewest);

#endif
