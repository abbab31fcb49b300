// Saying what changed between two result folders, and whether it is a regression.
#ifndef BENCH_COMPARE_COMPARISON_H
#define BENCH_COMPARE_COMPARISON_H

#include <stdbool.h>

typedef struct comparison_options {
    char *before;
    char *after;
    double threshold; // 0.1 is 10%.
    double memory_threshold;
    bool cpu_time_only;
} comparison_options;

// Prints the comparison and returns the exit status.
int compare_folders(const comparison_options *options);

#endif
