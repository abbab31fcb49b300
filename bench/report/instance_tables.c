// The tables with a row for each instance and a column for each solver.
#include "report/chapter.h"

#include "base/memory.h"

#include <stdlib.h>

static void add_row(table *t, const chapter *c, size_t index, metric m) {
    const study_instance *instance = &c->puzzle->instances[index];
    table_add_text(t, c->study->corpora.names[instance->corpus]);
    table_add_value(t, (double)instance->number);
    table_add_value(t, instance->size);
    if (instance->disputed || instance->length < 0) {
        table_add_text(t, instance->disputed ? "disputed" : status_names[STATUS_UNSOLVABLE]);
    } else {
        table_add_value(t, instance->length);
    }
    for (size_t rank = 0; rank < c->puzzle->solver_count; rank++) {
        const outcome *o = outcome_at(c->puzzle, index, c->standings[rank].solver);
        if (o->runs != NULL && !outcome_finished(o)) {
            table_add_text(t, status_names[o->status]);
        } else {
            table_add_value(t, o->runs != NULL ? o->value[m] : NAN);
        }
    }
}

static void add_instance_table(chapter *c, metric m) {
    char *name = checked_format("instances-%s", metric_names[m].key);
    char *title = checked_format("%s on each instance", metric_names[m].label);
    table *t = chapter_add_table(c, name, title);
    free(name);
    free(title);
    t->folded = t->csv_only = true;
    table_add_column(t, "corpus", "Corpus", UNIT_TEXT);
    table_add_column(t, "instance", "Instance", UNIT_COUNT);
    table_add_column(t, "size", "Size", UNIT_COUNT);
    table_add_column(t, "length", "Length", UNIT_COUNT);
    for (size_t rank = 0; rank < c->puzzle->solver_count; rank++) {
        const char *solver = ranked_solver(c, rank)->name;
        table_add_column(t, solver, solver, metric_names[m].unit);
    }
    for (size_t i = 0; i < c->puzzle->instance_count; i++) {
        add_row(t, c, i, m);
    }
    text_append(&t->caption, "Medians over the repeats.");
}

void add_instance_tables(chapter *c) {
    add_instance_table(c, c->time);
    add_instance_table(c, METRIC_MEMORY);
    add_instance_table(c, METRIC_EXPANDED);
}
