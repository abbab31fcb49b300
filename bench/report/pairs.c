// The tables that set two solvers against each other in time and memory.
#include "report/chapter.h"

#include <stdlib.h>

#define ALL_PAIRS_UP_TO 24 // Solvers.
#define IN_A_PART_UP_TO 6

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

// Whoever reports on folders that hold the same solver wants to know how it changed.
void add_builds(chapter *c) {
    const study_solver *solvers = c->puzzle->solvers;
    table *t = NULL;
    for (size_t later = 0; later < c->puzzle->solver_count && !c->study->is_stress; later++) {
        size_t first = 0;
        while (!same_text(solvers[first].own_name, solvers[later].own_name)) {
            first++;
        }
        if (first == later || isnan(solver_factor(c->puzzle, later, first, METRIC_TIME))) {
            continue;
        }
        t = t != NULL ? t : add_pair_table(c, "builds", "the same solver in two folders");
        t->folded = false;
        t->is_headline = true;
        add_pair(t, c, later, first);
        ratio time = table_last_cell(t)[-1].figure;
        ratio memory = table_last_cell(t)->figure;
        sentence_add(
            &c->verdict, "%s needs %s the time%s%s%s of %s, over %s instance%s that both finished.",
            solvers[later].name, ratio_text(time).text, memory.count > 0 ? " and " : "",
            memory.count > 0 ? ratio_text(memory).text : "", memory.count > 0 ? " the memory" : "",
            solvers[first].name, count_text(time.count).text, plural(time.count));
    }
}

void add_pair_tables(chapter *c) {
    size_t count = c->puzzle->solver_count;
    if (count < 2) {
        return;
    }
    table *t = add_pair_table(c, "versus", "each solver against the baseline");
    for (size_t rank = 0; rank < count; rank++) {
        if (c->standings[rank].solver != c->reference) {
            add_pair(t, c, c->standings[rank].solver, c->reference);
        }
    }
    if (count > (c->is_part ? IN_A_PART_UP_TO : ALL_PAIRS_UP_TO)) {
        return;
    }
    t = add_pair_table(c, "pairs", "every pair of solvers");
    for (size_t better = 0; better < count; better++) {
        for (size_t worse = better + 1; worse < count; worse++) {
            add_pair(t, c, c->standings[worse].solver, c->standings[better].solver);
        }
    }
}
