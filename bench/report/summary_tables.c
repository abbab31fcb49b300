// The tables that set solvers against each other in time and memory.
#include "report/chapter.h"

#include <stdlib.h>

#define ALL_PAIRS_UP_TO 24 // Solvers.

// Every solver is measured on the same instances, so giving up on the hard ones gains it nothing.
static double median_beside_leader(const chapter *c, size_t solver, metric m) {
    sample values = {0};
    for (size_t i = 0; i < c->puzzle->instance_count; i++) {
        outcome o = outcome_at(c->puzzle, i, solver);
        if (o.runs != NULL && outcome_finished(outcome_at(c->puzzle, i, c->leader))) {
            sample_add(&values, outcome_finished(o) ? outcome_value(o, m) : INFINITY);
        }
    }
    double median = sample_take_median(&values);
    free(values.values);
    return median;
}

// A stress test does not rank on time.
static ratio fair_ratio(const chapter *c, size_t solver, size_t against, metric m) {
    return m == METRIC_TIME && c->study->is_stress
               ? (ratio){NAN, NAN, NAN, 0}
               : solver_ratio(whole_puzzle(c->puzzle), solver, against, m);
}

static void add_summary_row(table *t, const chapter *c, const standing *place) {
    const study_solver *solver = &c->puzzle->solvers[place->solver];
    table_add_solver(t, solver);
    table_add_value(t, (double)place->finished);
    for (metric m = METRIC_TIME; m <= METRIC_MEMORY; m++) {
        table_add_value(t, median_beside_leader(c, place->solver, m));
        table_add_ratio(t, fair_ratio(c, place->solver, c->reference, m));
    }
    if (c->has_bounded) {
        table_add_bound(t, solver);
    }
}

static void add_summary(chapter *c) {
    const puzzle *p = c->puzzle;
    table *t = chapter_add_solver_table(c, "summary", "summary");
    t->unlisted = c->study->is_stress;
    table_add_column(t, "finished", "Finished", UNIT_COUNT);
    table_add_column(t, "median_time_s", c->study->options.cpu_time ? "Median CPU" : "Median time",
                     UNIT_SECONDS);
    table_add_column(t, "time_ratio", "Time ratio", UNIT_RATIO);
    table_add_column(t, "median_memory_bytes", "Median memory", UNIT_BYTES);
    table_add_column(t, "memory_ratio", "Memory ratio", UNIT_RATIO);
    if (c->has_bounded) {
        table_add_column(t, "bound", "Bound", UNIT_EXACT);
    }
    size_t by_leader = 0;
    for (const standing *place = c->standings; place < c->standings + p->solver_count; place++) {
        add_summary_row(t, c, place);
        by_leader = place->solver == c->leader ? place->finished : by_leader;
    }
    text_append(&t->caption,
                "Medians are over the %s of %s instances that %s finished, with unfinished runs "
                "counted as the largest. A ratio is the geometric mean of the solver's figure over "
                "that of %s, on the instances that both finished, with its 95%% bootstrap interval "
                "if there are %d or more.%s",
                quantity((double)by_leader, UNIT_COUNT).text,
                quantity((double)p->instance_count, UNIT_COUNT).text, p->solvers[c->leader].name,
                p->solvers[c->reference].name, FEWEST_INSTANCES, tables_remark(c));
}

static void add_pair(table *t, const chapter *c, size_t solver, size_t against) {
    ratio time = fair_ratio(c, solver, against, METRIC_TIME);
    ratio memory = fair_ratio(c, solver, against, METRIC_MEMORY);
    table_add_solver(t, &c->puzzle->solvers[solver]);
    table_add_solver(t, &c->puzzle->solvers[against]);
    table_add_value(t, (double)(c->study->is_stress ? memory : time).count);
    table_add_ratio(t, time);
    table_add_ratio(t, memory);
}

static table *add_pair_table(chapter *c, const char *name, const char *title) {
    table *t = chapter_add_solver_table(c, name, title);
    t->folded = true;
    t->unlisted = c->study->is_stress;
    t->key_columns = 2;
    table_add_column(t, "against", "Against", UNIT_TEXT);
    table_add_column(t, "both_finished", "Both finished", UNIT_COUNT);
    table_add_column(t, "time_ratio", "Time ratio", UNIT_RATIO);
    table_add_column(t, "memory_ratio", "Memory ratio", UNIT_RATIO);
    text_append(&t->caption,
                "Geometric means of the first solver's figure over the second's, with 95%% "
                "bootstrap intervals, over the instances that both finished.%s",
                tables_remark(c));
    return t;
}

static void add_versus(chapter *c) {
    table *t = add_pair_table(c, "versus", "each solver against the baseline");
    for (size_t rank = 0; rank < c->puzzle->solver_count; rank++) {
        if (c->standings[rank].solver != c->reference) {
            add_pair(t, c, c->standings[rank].solver, c->reference);
        }
    }
}

static void add_pairs(chapter *c) {
    table *t = add_pair_table(c, "pairs", "every pair of solvers");
    for (size_t better = 0; better < c->puzzle->solver_count; better++) {
        for (size_t worse = better + 1; worse < c->puzzle->solver_count; worse++) {
            add_pair(t, c, c->standings[worse].solver, c->standings[better].solver);
        }
    }
}

void add_summary_tables(chapter *c) {
    add_summary(c);
    size_t count = c->puzzle->solver_count;
    if (count > 1) {
        add_versus(c);
    }
    if (count > 1 && count <= ALL_PAIRS_UP_TO) {
        add_pairs(c);
    }
}
