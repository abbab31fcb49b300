// The tables that set two solvers against each other in time and memory.
#include "report/chapter.h"

#define ALL_PAIRS_UP_TO 24 // Solvers.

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

void add_pair_tables(chapter *c) {
    size_t count = c->puzzle->solver_count;
    if (count > 1) {
        add_versus(c);
    }
    if (count > 1 && count <= ALL_PAIRS_UP_TO) {
        add_pairs(c);
    }
}
