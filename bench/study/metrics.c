#include "study/metrics.h"

#include "base/memory.h"
#include "render/text.h"

#include <stdlib.h>
#include <string.h>

#define HALF_A_NANOSECOND 5e-10

static const study_metric known_metrics[KNOWN_METRICS] = {
// clang-format off
#define KNOWN(id, column, short_name, text, its_unit) \
    [METRIC_##id] = {.name = (column), .key = (short_name), .label = (text), .unit = UNIT_##its_unit}
    KNOWN(TIME,          "time",          "time",          "time",                     SECONDS),
    KNOWN(MEMORY,        "memory",        "memory",        "peak memory",              BYTES),
    KNOWN(SEARCH_MEMORY, "search_memory", "search_memory", "peak memory",              BYTES),
    KNOWN(COST_RATIO,    "cost_ratio",    "cost_ratio",    "cost over the best known", FACTOR),
    KNOWN(WALL,          "wall_s",        "wall_s",        "time",                     SECONDS),
    KNOWN(CPU,           "cpu_s",         "cpu_s",         "CPU time",                 SECONDS),
    KNOWN(PEAK,          "peak_bytes",    "peak_bytes",    "counted bytes",            BYTES),
    KNOWN(RSS,           "max_rss_bytes", "rss",           "peak RSS",                 BYTES),
    KNOWN(EXPANDED,      "expanded",      "expanded",      "states expanded",          ROUGH_COUNT),
    KNOWN(STORED,        "stored",        "stored",        "states stored",            ROUGH_COUNT),
    KNOWN(ALLOCATIONS,   "allocations",   "allocations",   "allocations",              ROUGH_COUNT),
    KNOWN(COST,          "cost",          "cost",          "cost",                     NUMBER),
    KNOWN(LENGTH,        "length",        "length",        "moves",                    NUMBER),
    KNOWN(BOUND,         "bound",         "bound",         "bound",                    NUMBER),
    KNOWN(INITIAL_H,     "initial_h",     "initial_h",     "heuristic at the start",   NUMBER),
    KNOWN(LOWER_BOUND,   "lower_bound",   "lower_bound",   "lower bound",              NUMBER),
    KNOWN(SIZE,          "size",          "size",          "instance size",            ROUGH_COUNT),
    KNOWN(PIECES,        "pieces",        "pieces",        "pieces",                   ROUGH_COUNT),
    KNOWN(THREADS,       "threads",       "threads",       "threads",                  ROUGH_COUNT),
    KNOWN(TABLE_TIME,    "table_s",       "table_s",       "table time",               SECONDS),
    KNOWN(TABLE_CPU,     "table_cpu_s",   "table_cpu_s",   "table CPU time",           SECONDS),
    KNOWN(TABLE_BYTES,   "table_bytes",   "table_bytes",   "table size",               BYTES),
    KNOWN(GENERATED,     "generated",     "generated",     "states generated",         ROUGH_COUNT),
    KNOWN(BEST_COST,     "best_cost",     "best_cost",     "best cost found",          NUMBER),
    KNOWN(DISK,          "disk_bytes",    "disk_bytes",    "disk held",                BYTES),
    KNOWN(DISK_READ,     "disk_read_bytes",    "disk_read_bytes",    "disk read",      BYTES),
    KNOWN(DISK_WRITTEN,  "disk_written_bytes", "disk_written_bytes", "disk written",   BYTES),
    // clang-format on
};

static const char *after_prefix(const char *text, const char *prefix) {
    return strncmp(text, prefix, strlen(prefix)) == 0 ? text + strlen(prefix) : NULL;
}

static bool ends_with(const char *text, const char *ending) {
    size_t length = strlen(text);
    return length >= strlen(ending) && strcmp(text + length - strlen(ending), ending) == 0;
}

// A column that is not among the known ones describes itself by its name.
static metric find_or_add(metric_set *set, const char *column_name, unit usual) {
    metric m = names_add(&set->names, column_name);
    if (m == set->count) {
        const char *name = set->names.names[m];
        const char *counter = after_prefix(name, COUNTER_PREFIX);
        const char *parameter = after_prefix(name, PARAMETER_PREFIX);
        *APPEND(set->items, set->count) = (study_metric){
            .name = name,
            .key = name,
            .label = counter != NULL     ? counter
                     : parameter != NULL ? parameter
                                         : name,
            .unit = ends_with(name, "_s")       ? UNIT_SECONDS
                    : ends_with(name, "_bytes") ? UNIT_BYTES
                                                : usual,
            .kind = counter != NULL     ? COUNTER_METRIC
                    : parameter != NULL ? PARAMETER_METRIC
                                        : PLAIN_METRIC,
        };
    }
    return m;
}

void metrics_begin(metric_set *set) {
    for (metric m = 0; m < KNOWN_METRICS; m++) {
        names_add(&set->names, known_metrics[m].name);
        *APPEND(set->items, set->count) = known_metrics[m];
    }
    set->of_column = checked_calloc(record_layout.column_count, sizeof *set->of_column);
    for (size_t i = 0; i < record_layout.column_count; i++) {
        const column *col = &record_layout.columns[i];
        bool numeric = col->kind != COLUMN_TEXT && col->kind != COLUMN_CHOICE;
        set->of_column[i] = numeric ? find_or_add(set, col->name, UNIT_ROUGH_COUNT) : NO_METRIC;
    }
}

void metrics_meet_header(metric_set *set, const extra_cells *extras) {
    set->of_extra = checked_realloc(set->of_extra, extras->count, sizeof *set->of_extra);
    for (size_t i = 0; i < extras->count; i++) {
        metric m = find_or_add(set, extras->names[i], UNIT_NUMBER);
        set->of_extra[i] = m >= METRIC_DISK ? m : NO_METRIC;
    }
}

void metrics_take_verbatim(metric_set *set, const char *parameter) {
    g_autofree char *name = checked_format(PARAMETER_PREFIX "%s", parameter);
    metric m = find_or_add(set, name, UNIT_TEXT);
    set->items[m].unit = UNIT_TEXT;
}

static double column_value(const column *col, const run_record *record) {
    const void *cell = (const char *)record + col->offset;
    if (col->kind == COLUMN_COUNT) {
        return *(const int64_t *)cell < 0 ? NAN : (double)*(const int64_t *)cell;
    }
    double value =
        col->kind == COLUMN_COST ? ((const sb_decimal *)cell)->value : *(const double *)cell;
    return value < 0 ? NAN : value < HALF_A_NANOSECOND ? 0 : value;
}

// A number is kept in one spelling, so that a spreadsheet's "1,50" is "1.5".
static double level_of(study_metric *parameter, const extra_cells *extras, size_t index) {
    double number = parameter->unit == UNIT_TEXT ? NAN : extra_number(extras, index);
    char spelling[32] = "";
    if (!isnan(number)) {
        snprintf(spelling, sizeof spelling, "%.15g", number);
    }
    const char *text = isnan(number) ? extras->texts[index] : spelling;
    return *text == '\0' ? NAN : (double)names_add(&parameter->levels, text);
}

void metrics_add_row(metric_set *set, size_t row, const run_record *record) {
    run_record filled = *record;
    filled.cost = record_cost(record);
    filled.bound = record_bound(record);
    for (size_t i = 0; i < record_layout.column_count; i++) {
        if (set->of_column[i] != NO_METRIC) {
            column_set(&set->items[set->of_column[i]].values, row,
                       column_value(&record_layout.columns[i], &filled));
        }
    }
    for (size_t i = 0; i < record->extras.count; i++) {
        if (set->of_extra[i] != NO_METRIC) {
            study_metric *extra = &set->items[set->of_extra[i]];
            column_set(&extra->values, row,
                       extra->kind == PARAMETER_METRIC ? level_of(extra, &record->extras, i)
                                                       : extra_number(&record->extras, i));
        }
    }
}

void metrics_free(metric_set *set) {
    for (size_t i = 0; i < set->count; i++) {
        column_free(&set->items[i].values);
        names_free(&set->items[i].levels);
        free(set->items[i].level_values);
    }
    free(set->items);
    free(set->of_column);
    free(set->of_extra);
    names_free(&set->names);
}

double metric_cell(const metric_set *set, metric m, size_t row) {
    const study_metric *item = &set->items[m];
    double value = column_get(&item->values, row);
    return item->kind == PARAMETER_METRIC && !isnan(value) ? item->level_values[(size_t)value]
                                                           : value;
}

// A user's own column of text is no metric.
static bool is_offered(const metric_set *set, metric m) {
    const study_metric *item = &set->items[m];
    return m < KNOWN_METRICS || item->kind != PLAIN_METRIC || item->values.block_count > 0;
}

metric metric_named(const metric_set *set, const char *option, const char *name) {
    metric by_label = NO_METRIC;
    size_t labels = 0;
    g_autofree char *offered = NULL;
    for (metric m = 0; m < set->count; m++) {
        const study_metric *item = &set->items[m];
        if (!is_offered(set, m)) {
            continue;
        }
        if (strcmp(name, item->key) == 0 || strcmp(name, item->name) == 0) {
            return m;
        }
        if (item->kind != PLAIN_METRIC && strcmp(name, item->label) == 0) {
            by_label = m;
            labels++;
        }
        list_append(&offered, ", ", item->key);
    }
    if (labels != 1) {
        die(EXIT_USAGE, "%s takes %s; not '%s'", option, offered, name);
    }
    return by_label;
}
