#include "base/statistics.h"

#include "base/memory.h"

#include <searchbench/puzzle.h>
#include <stdlib.h>

#define RESAMPLES 2000
#define TAIL (RESAMPLES / 40) // 2.5% on each side.
#define MAX_GROUPS 500

void sample_add(sample *s, double value) {
    if (!isnan(value)) {
        *APPEND(s->values, s->count) = value;
    }
}

void sample_add_log_ratio(sample *s, double over, double under) {
    if (over > 0 && under > 0) {
        sample_add(s, log(over / under));
    }
}

static size_t random_index(sb_random *random, size_t count) {
    return (size_t)(((sb_random_next(random) >> 32) * count) >> 32);
}

// Returns a place from 1 to count - 1 such that no value before it exceeds one from it on.
static size_t partition(double *values, size_t count, sb_random *random) {
    double pivot = values[random_index(random, count - 1)];
    for (size_t low = 0, high = count - 1;; low++, high--) {
        while (values[low] < pivot) {
            low++;
        }
        while (values[high] > pivot) {
            high--;
        }
        if (low >= high) {
            return high + 1 < count ? high + 1 : high;
        }
        double moved = values[low];
        values[low] = values[high];
        values[high] = moved;
    }
}

// Gives places `first` to `last` the values that sorting would. qsort() cannot stop there, and it
// copies the array.
// NOLINTNEXTLINE(misc-no-recursion): Random pivots keep it shallow.
static void sort_places(double *values, size_t count, size_t first, size_t last,
                        sb_random *random) {
    if (count < 2) {
        return;
    }
    size_t split = partition(values, count, random);
    if (first < split) {
        sort_places(values, split, first, last, random);
    }
    if (last >= split) {
        sort_places(values + split, count - split, first > split ? first - split : 0, last - split,
                    random);
    }
}

void sample_sort(sample *s) {
    sort_places(s->values, s->count, 0, s->count, &(sb_random){1});
}

double sample_take_median(sample *s) {
    size_t n = s->count;
    s->count = 0;
    sort_places(s->values, n, (n - 1) / 2, n / 2, &(sb_random){1});
    return n == 0 ? NAN : (s->values[(n - 1) / 2] + s->values[n / 2]) / 2;
}

double sample_total(const sample *s) {
    double sum = 0;
    for (size_t i = 0; i < s->count; i++) {
        sum += s->values[i];
    }
    return s->count > 0 ? sum : NAN;
}

static double mean(const sample *s) {
    return sample_total(s) / (double)s->count;
}

static double deviation(const sample *s) {
    double centre = mean(s);
    double squares = 0;
    for (size_t i = 0; i < s->count; i++) {
        squares += (s->values[i] - centre) * (s->values[i] - centre);
    }
    return s->count < 2 ? NAN : sqrt(squares / (double)(s->count - 1));
}

double sample_take_deviation(sample *s) {
    double result = deviation(s);
    s->count = 0;
    return result;
}

// A large sample is dealt at random into groups, which are resampled whole. The mean keeps its
// variance, and the cost stops growing.
static void resample_means(const sample *s, double means[RESAMPLES]) {
    sb_random random = {1};
    size_t groups = s->count < MAX_GROUPS ? s->count : MAX_GROUPS;
    double sums[MAX_GROUPS] = {0};
    double sizes[MAX_GROUPS] = {0};
    for (size_t i = 0; i < s->count; i++) {
        size_t group = i < groups ? i : random_index(&random, groups);
        sums[group] += s->values[i];
        sizes[group]++;
    }
    for (size_t r = 0; r < RESAMPLES; r++) {
        double sum = 0;
        double size = 0;
        for (size_t i = 0; i < groups; i++) {
            size_t group = random_index(&random, groups);
            sum += sums[group];
            size += sizes[group];
        }
        means[r] = sum / size;
    }
}

// The 97.5th percentile of Student's distribution for the mean of `count` figures.
static double student_quantile(size_t count) {
    static const double first_quantiles[] = {12.706, 4.303, 3.182, 2.776};
    double freedom = (double)count - 1;
    return count <= 5 ? first_quantiles[count - 2] : 1.96 + (2.37 + 3.3 / freedom) / freedom;
}

// Resamples show which way the figures are skewed, but a small sample's lie too close together. So
// they are spread as Student's interval is wider than the normal one, and never lie within that.
ratio sample_take_ratio(sample *logs, size_t fewest) {
    double centre = mean(logs);
    ratio result = {exp(centre), NAN, NAN, logs->count};
    if (logs->count >= 2 && logs->count >= fewest) {
        double means[RESAMPLES];
        resample_means(logs, means);
        sample_sort(&(sample){means, RESAMPLES});
        double count = (double)logs->count;
        double t = student_quantile(logs->count);
        double spread = t / 1.96 * sqrt(count / (count - 1));
        double least = t * deviation(logs) / sqrt(count);
        result.low = exp(centre - fmax(spread * (centre - means[TAIL]), least));
        result.high = exp(centre + fmax(spread * (means[RESAMPLES - 1 - TAIL] - centre), least));
    }
    logs->count = 0;
    return result;
}
