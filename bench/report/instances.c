// The tables with a row for each instance and a column for each solver.
#include "report/chapter.h"

#include "base/memory.h"

#include <stdlib.h>

typedef struct instance_rows {
    const chapter *chapter;
    metric shown;
} instance_rows;

// The fewest moves in a solution of the least cost.
static double optimal_length(const study *s, const study_instance *instance) {
    double length = NAN;
    for (const study_run *run = instance->runs; run < instance->runs + instance->run_count; run++) {
        if (instance->settled && run->status == STATUS_SOLVED &&
            costs_agree(run_claim_of(s, run).cost, best_known(instance))) {
            length = fmin(length, run_value(s, run, METRIC_LENGTH));
        }
    }
    return length;
}

static void add_answer(table *t, const study_instance *instance, double answer) {
    if (instance->disputed || optimal_cost(instance) < 0) {
        table_add_text(t, instance->disputed ? "disputed" : status_names[STATUS_UNSOLVABLE]);
    } else {
        table_add_value(t, answer);
    }
}

static void add_row(table *t, const void *context, size_t index) {
    const instance_rows *rows = context;
    const chapter *c = rows->chapter;
    const study_instance *instance = &c->puzzle->instances[index];
    table_add_text(t, instance_corpus(c->puzzle, index)->name);
    table_add_value(t, (double)instance_number(c->puzzle, index));
    table_add_value(t, instance->size);
    add_answer(t, instance, optimal_length(c->study, instance));
    if (c->puzzle->has_costs) {
        add_answer(t, instance, optimal_cost(instance));
    }
    for (size_t rank = 0; rank < c->puzzle->solver_count; rank++) {
        outcome o = outcome_at(c->puzzle, index, c->standings[rank].solver);
        if (o.runs != NULL && !outcome_finished(o)) {
            table_add_text(t, status_names[o.status]);
        } else {
            table_add_value(t, outcome_value(o, rows->shown));
        }
    }
}

static void add_instance_table(chapter *c, metric m) {
    const study_metric *shown = metric_of(c->study, m);
    g_autofree char *name = checked_format("instances-%s", shown->key);
    g_autofree char *title = checked_format("%s on each instance", shown->label);
    table *t = chapter_add_table(c, name, title);
    t->folded = t->csv_only = true;
    t->key_columns = 2;
    table_add_column(t, "corpus", "Corpus", UNIT_TEXT);
    table_add_column(t, "instance", "Instance", UNIT_COUNT);
    table_add_column(t, "size", "Size", UNIT_COUNT);
    table_add_column(t, "length", "Length", UNIT_COUNT);
    if (c->puzzle->has_costs) {
        table_add_column(t, "cost", "Cost", UNIT_EXACT);
    }
    for (size_t rank = 0; rank < c->puzzle->solver_count; rank++) {
        table_add_solver_column(t, ranked_solver(c, rank),
                                m == METRIC_COST ? UNIT_COUNT : shown->unit);
    }
    instance_rows *rows = checked_calloc(1, sizeof *rows);
    *rows = (instance_rows){c, m};
    t->maker = (row_maker){c->puzzle->instance_count, rows, add_row, shown->key};
    text_append(&t->caption, "Medians over the repeats.%s",
                m <= METRIC_MEMORY ? tables_remark(c) : "");
}

void add_instance_tables(chapter *c) {
    add_instance_table(c, METRIC_TIME);
    add_instance_table(c, METRIC_MEMORY);
    add_instance_table(c, METRIC_EXPANDED);
    if (c->has_disk) {
        add_instance_table(c, METRIC_DISK);
    }
    if (c->has_bounded) {
        add_instance_table(c, METRIC_COST);
    }
}
