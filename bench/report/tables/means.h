// Columns of a table that hold each solver's mean of a figure, or the value of its parameter.
#ifndef BENCH_REPORT_MEANS_H
#define BENCH_REPORT_MEANS_H

#include "report/chapter.h"
#include "study/common_set.h"

// A solver that finishes less than this share of the most gets no mean.
#define LEAST_SHARE_FOR_A_MEAN 0.5

// It starts zeroed, and its owner frees `items`.
typedef struct metric_list {
    metric *items;
    size_t count;
} metric_list;

void metric_list_add(metric_list *list, metric m); // Unless it is there.
// Those that some solver of the set has.
void metric_list_add_counters(metric_list *list, const common_set *set);
void metric_list_add_disk(metric_list *list, const chapter *c); // If any run used it.
void metric_list_add_requested(metric_list *list, const chapter *c);

void table_add_mean_columns(table *t, const chapter *c, const metric_list *list);
void table_add_means(table *t, const common_set *set, size_t solver, const metric_list *list);

#endif
