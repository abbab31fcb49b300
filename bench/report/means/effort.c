// The tables of what each solver did: its statuses, its work and its counters.
#include "report/means/means.h"

#include <stdlib.h>

// Those of format 1 keep their places.
static const run_status listed[STATUS_COUNT] = {STATUS_SOLVED, STATUS_UNSOLVABLE, STATUS_TIMEOUT,
                                                STATUS_MEMOUT, STATUS_CRASHED,    STATUS_WRONG,
                                                STATUS_UNKNOWN};

void add_coverage_table(chapter *c) {
    const puzzle *p = c->puzzle;
    table *t = chapter_add_solver_table(c, "coverage", "coverage");
    t->folded = true;
    table_add_column(t, "instances", "Instances", UNIT_COUNT);
    size_t count = STATUS_COUNT - 1;
    for (size_t rank = 0; rank < p->solver_count; rank++) {
        count = c->overview[rank].statuses[STATUS_UNKNOWN] > 0 ? STATUS_COUNT : count;
    }
    for (size_t i = 0; i < count; i++) {
        table_add_column(t, status_names[listed[i]], status_names[listed[i]], UNIT_COUNT);
    }
    for (size_t rank = 0; rank < p->solver_count; rank++) {
        table_add_solver(t, ranked_solver(c, rank));
        table_add_value(t, (double)c->standings[rank].attempted);
        for (size_t i = 0; i < count; i++) {
            table_add_value(t, (double)c->overview[rank].statuses[listed[i]]);
        }
    }
    text_append(&t->caption, "Each instance counts under the worst status of its repeats. Finished "
                             "means solved or proved unsolvable.");
}

static double bytes_per_state_at_most_states(const puzzle *p, size_t solver) {
    double most = 0;
    double bytes = NAN;
    for (size_t i = 0; i < p->instance_count; i++) {
        double stored = finished_value(p, i, solver, METRIC_STORED);
        if (stored > most) {
            most = stored;
            bytes = finished_value(p, i, solver, METRIC_SEARCH_MEMORY) / stored;
        }
    }
    return bytes;
}

static void add_effort_row(table *t, selection *set, size_t solver) {
    const puzzle *p = set->puzzle;
    table_add_solver(t, &p->solvers[solver]);
    table_add_value(t, summarise(set, solver, (summary){TOTAL, METRIC_TIME}));
    for (metric m = METRIC_EXPANDED; m <= METRIC_ALLOCATIONS; m++) {
        table_add_value(t, summarise(set, solver, (summary){MEDIAN, m}));
    }
    table_add_value(t, bytes_per_state_at_most_states(p, solver));
    table_bill bill = solver_tables(p, solver);
    table_add_value(t, bill.count > 0 ? bill.seconds : NAN);
    table_add_value(t, bill.count > 0 ? bill.bytes : NAN);
    table_add_value(t, solver_noise(p, solver));
    table_add_text(t, table_bill_source(bill));
}

static void add_effort(chapter *c) {
    table *t = chapter_add_solver_table(c, "effort", "effort");
    t->compares = true;
    t->folded = true;
    table_add_column(t, "total_time_s", "Total time", UNIT_SECONDS);
    table_add_column(t, "median_expanded", "Expanded", UNIT_ROUGH_COUNT);
    table_add_column(t, "median_stored", "Stored", UNIT_ROUGH_COUNT);
    table_add_column(t, "median_allocations", "Allocations", UNIT_ROUGH_COUNT);
    table_add_column(t, "bytes_per_state", "Bytes per state", UNIT_NUMBER);
    table_add_column(t, "table_s", "Table time", UNIT_SECONDS);
    table_add_column(t, "table_bytes", "Table size", UNIT_BYTES);
    table_add_column(t, "noise", "Noise", UNIT_PERCENT);
    table_add_column(t, "table_source", "Tables", UNIT_TEXT);
    selection set = select_instances(c->puzzle, NULL);
    for (size_t rank = 0; rank < c->puzzle->solver_count; rank++) {
        add_effort_row(t, &set, c->standings[rank].solver);
    }
    text_append(&t->caption,
                "Total time and the median counts are over %s.%s Bytes per state is for the "
                "solver's largest finished search. Table time is for all its shared tables, and "
                "table size for the largest. Noise is the typical deviation between repeats.",
                set.description, tables_remark(c));
    selection_free(&set);
}

static void add_counters(chapter *c) {
    selection set = select_instances(c->puzzle, NULL);
    metric_list columns = {0};
    metric_list_add(&columns, METRIC_EXPANDED);
    metric_list_add_disk(&columns, c);
    metric_list_add_counters(&columns, &set);
    metric_list_add_requested(&columns, c);
    bool asked = c->requests->column_count > 0;
    if (columns.count > 1 || asked) {
        table *t = chapter_add_solver_table(c, "counters",
                                            asked ? "counters and chosen columns" : "counters");
        t->folded = !asked && !c->has_disk;
        table_add_mean_columns(t, c, &columns);
        for (size_t rank = 0; rank < c->puzzle->solver_count; rank++) {
            table_add_solver(t, ranked_solver(c, rank));
            table_add_means(t, &set, c->standings[rank].solver, &columns);
        }
        t->compares = true;
        describe_means(&t->caption, &set, &columns);
        text_append(&t->caption, "%s", asked ? tables_remark(c) : "");
    }
    selection_free(&set);
    free(columns.items);
}

void add_effort_tables(chapter *c) {
    add_effort(c);
    add_counters(c);
}
