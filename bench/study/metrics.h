// Every figure that a run has: the numeric columns of runs.csv, and a few worked out from them.
#ifndef BENCH_STUDY_METRICS_H
#define BENCH_STUDY_METRICS_H

#include "base/typed.h"
#include "render/quantity.h"
#include "results/record.h"
#include "study/number_column.h"

// A place in a metric_set, which starts with these.
typedef uint32_t metric;
enum {
    METRIC_TIME,          // Wall or CPU time, with the run's share of its tables' time.
    METRIC_MEMORY,        // The next, with its tables.
    METRIC_SEARCH_MEMORY, // peak_bytes; for an external program, which has none, max_rss_bytes.
    METRIC_COST_RATIO,    // The cost over the best that is known for the instance.
    METRIC_WALL,          // The first that is a column.
    METRIC_CPU,
    METRIC_PEAK,
    METRIC_RSS,
    METRIC_EXPANDED,
    METRIC_STORED,
    METRIC_ALLOCATIONS,
    METRIC_COST,
    METRIC_LENGTH,
    METRIC_BOUND,
    METRIC_INITIAL_H,
    METRIC_LOWER_BOUND,
    METRIC_SIZE,
    METRIC_PIECES,
    METRIC_THREADS,
    METRIC_TABLE_TIME,
    METRIC_TABLE_CPU,
    METRIC_TABLE_BYTES,
    METRIC_GENERATED,
    METRIC_BEST_COST,
    METRIC_DISK, // The first that only some files have a column for.
    METRIC_DISK_READ,
    METRIC_DISK_WRITTEN,
    KNOWN_METRICS
};
#define NO_METRIC NO_NAME

typedef enum metric_kind { PLAIN_METRIC, COUNTER_METRIC, PARAMETER_METRIC } metric_kind;

typedef struct study_metric {
    const char *name; // Its column, if it is one.
    const char *key;  // What users and file names call it: the name, or a shorter one.
    const char *label;
    unit unit; // UNIT_TEXT for a parameter whose values are not all numbers.
    metric_kind kind;
    number_column values; // For a parameter, places in `levels`.

    // A parameter's values as written, and as numbers. Text is numbered from 1 in the plan's order.
    name_set levels;
    double *level_values;
} study_metric;

typedef struct metric_set {
    study_metric *items;
    size_t count;
    name_set names;
    metric *of_column; // For each column of record_layout.
    metric *of_extra;  // For each extra column of the file that is being read.
} metric_set;

void metrics_begin(metric_set *set);
// Call this before the first row of each file, and then the next for each row.
void metrics_meet_header(metric_set *set, const extra_cells *extras);
void metrics_add_row(metric_set *set, size_t row, const run_record *record);
// Its values are text, even those that look like numbers.
void metrics_take_verbatim(metric_set *set, const char *parameter);
void metrics_free(metric_set *set);

// The value in a column, which for a parameter needs `level_values`.
double metric_cell(const metric_set *set, metric m, size_t row);

// By key or name, or by a counter's or parameter's own name. An unknown one ends the program with
// a message about `option` that lists those which the rows hold.
metric metric_named(const metric_set *set, const char *option, const char *name);

#endif
