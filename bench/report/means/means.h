// What the tables and plots of means share: their columns, and the solvers of a sweep.
#ifndef BENCH_REPORT_MEANS_H
#define BENCH_REPORT_MEANS_H

#include "report/chapter.h"
#include "study/selection.h"

// It starts zeroed, and its owner frees `items`.
typedef struct metric_list {
    metric *items;
    size_t count;
} metric_list;

void metric_list_add(metric_list *list, metric m); // Unless it is there.
// Those that some solver of the set has.
void metric_list_add_counters(metric_list *list, selection *set);
void metric_list_add_disk(metric_list *list, const chapter *c); // If any run used it.
void metric_list_add_requested(metric_list *list, const chapter *c);

void table_add_mean_columns(table *t, const chapter *c, const metric_list *list);
void table_add_means(table *t, selection *set, size_t solver, const metric_list *list);

// Such as "Means over the 15 of 20 instances that ...", with what each figure lacks of them.
void describe_means(char **caption, selection *set, const metric_list *list);

// The solvers that a parameter tells apart, and the instances that they are measured on. Its table
// and its plots take both from here.
typedef struct sweep {
    metric parameter;
    family_set families;
    LIST(size_t) baselines; // Solvers without the parameter, shown beside them.
    selection instances;
} sweep;

sweep sweep_open(const chapter *c, metric parameter);
void sweep_free(sweep *s);

#endif
