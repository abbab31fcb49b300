// How far up the ladder of a stress experiment each solver gets within each memory budget. Each
// corpus is a rung, and they rise in the order of the plan.
#include "report/chapter.h"

#include "base/array.h"

#include <stdlib.h>

typedef struct reach {
    size_t rung;     // From 1; 0 if nothing fits.
    size_t instance; // The one that needs most memory among those of that rung that fit.
} reach;

static reach find_reach(const puzzle *p, size_t solver, double budget) {
    reach highest = {0};
    for (size_t first = 0, end = 0, rung = 1; first < p->instance_count; first = end, rung++) {
        end = corpus_end(p, first);
        reach here = {.rung = rung};
        double most = -1;
        for (size_t i = first; i < end; i++) {
            double bytes = finished_value(p, i, solver, METRIC_MEMORY);
            if (bytes <= budget && bytes > most) {
                most = bytes;
                here.instance = i;
            }
        }
        highest = most >= 0 ? here : highest;
    }
    return highest;
}

static const char *corpus_of(const chapter *c, size_t instance) {
    return c->study->corpora.names[c->puzzle->instances[instance].corpus];
}

static char *describe_instance(const chapter *c, size_t instance) {
    return checked_format("%s, size %s", corpus_of(c, instance),
                          quantity(c->puzzle->instances[instance].size, UNIT_COUNT).text);
}

static void add_reach_table(chapter *c, const sample *budgets) {
    table *t = chapter_add_solver_table(c, "reach", "largest instances within each budget");
    for (size_t b = 0; b < budgets->count; b++) {
        short_text budget = tick_quantity(budgets->values[b], UNIT_BYTES);
        table_add_column(t, budget.text, budget.text, UNIT_TEXT);
    }
    for (size_t rank = 0; rank < c->puzzle->solver_count; rank++) {
        table_add_solver(t, ranked_solver(c, rank));
        for (size_t b = 0; b < budgets->count; b++) {
            reach r = find_reach(c->puzzle, c->standings[rank].solver, budgets->values[b]);
            char *cell = r.rung == 0 ? checked_strdup("none") : describe_instance(c, r.instance);
            table_add_text(t, cell);
            free(cell);
        }
    }
    text_append(&t->caption, "The last of the growing steps at which the solver finishes an "
                             "instance within the budget.");
}

static void add_largest_table(chapter *c, const sample *budgets) {
    const puzzle *p = c->puzzle;
    table *t = chapter_add_solver_table(c, "largest", "those largest instances in detail");
    t->folded = true;
    table_add_column(t, "budget_bytes", "Budget", UNIT_BYTES);
    table_add_column(t, "corpus", "Corpus", UNIT_TEXT);
    table_add_column(t, "instance", "Instance", UNIT_COUNT);
    table_add_column(t, "size", "Size", UNIT_COUNT);
    table_add_column(t, "pieces", "Pieces", UNIT_COUNT);
    table_add_column(t, "stored", "Stored", UNIT_COUNT);
    table_add_column(t, "memory_bytes", "Memory", UNIT_BYTES);
    table_add_column(t, "bytes_per_state", "Bytes per state", UNIT_NUMBER);
    table_add_column(t, "allocations", "Allocations", UNIT_COUNT);
    for (size_t rank = 0; rank < p->solver_count; rank++) {
        for (size_t b = 0; b < budgets->count; b++) {
            reach r = find_reach(p, c->standings[rank].solver, budgets->values[b]);
            if (r.rung == 0) {
                continue;
            }
            const double *value = outcome_at(p, r.instance, c->standings[rank].solver)->value;
            table_add_solver(t, ranked_solver(c, rank));
            table_add_value(t, budgets->values[b]);
            table_add_text(t, corpus_of(c, r.instance));
            table_add_value(t, (double)p->instances[r.instance].number);
            table_add_value(t, p->instances[r.instance].size);
            table_add_value(t, p->instances[r.instance].pieces);
            table_add_value(t, value[METRIC_STORED]);
            table_add_value(t, value[METRIC_MEMORY]);
            table_add_value(t, value[METRIC_MEMORY] / value[METRIC_STORED]);
            table_add_value(t, value[METRIC_ALLOCATIONS]);
        }
    }
    text_append(&t->caption, "At the last step that the solver reaches within the budget, the "
                             "finished instance that needs most memory.");
}

static void add_reach_figure(chapter *c, const sample *budgets) {
    const puzzle *p = c->puzzle;
    axis ladder = linear_axis("last step finished", UNIT_COUNT, false);
    for (size_t first = 0; first < p->instance_count; first = corpus_end(p, first)) {
        *APPEND(ladder.rungs, ladder.rung_count) = corpus_of(c, first);
    }
    figure_text text = {"Memory stress", "reach", "largest instances within each budget",
                        "Higher is better. Lines on one step are set slightly apart."};
    figure *f =
        chapter_add_figure(c, FIGURE_LADDER, text, log_axis("memory budget", UNIT_BYTES), ladder);
    for (size_t rank = 0; rank < p->solver_count; rank++) {
        figure_add_solver(f, ranked_solver(c, rank));
        for (size_t b = 0; b < budgets->count; b++) {
            size_t rung = find_reach(p, c->standings[rank].solver, budgets->values[b]).rung;
            figure_add_point(f, budgets->values[b], rung > 0 ? (double)rung : NAN);
        }
    }
    chapter_finish_figure(c);
}

static void add_verdict(chapter *c, double budget) {
    char *leaders = NULL;
    reach best = {0};
    for (size_t rank = 0; rank < c->puzzle->solver_count; rank++) {
        reach r = find_reach(c->puzzle, c->standings[rank].solver, budget);
        if (r.rung > best.rung) {
            best = r;
            free(leaders);
            leaders = checked_strdup(ranked_solver(c, rank)->name);
        } else if (r.rung > 0 && r.rung == best.rung) {
            text_append(&leaders, ", %s", ranked_solver(c, rank)->name);
        }
    }
    if (leaders != NULL) {
        char *step = describe_instance(c, best.instance);
        sentence_add(&c->verdict, "Furthest within %s, at %s: %s.",
                     tick_quantity(budget, UNIT_BYTES).text, step, leaders);
        free(step);
    }
    free(leaders);
}

void add_stress_budgets(chapter *c) {
    const json_t *planned = manifest_at(c->study->manifest, "plan.budgets");
    sample budgets = {0};
    for (size_t i = 0; i < json_array_size(planned); i++) {
        sample_add(&budgets, json_number_value(json_array_get(planned, i)));
    }
    if (budgets.count > 0) {
        add_verdict(c, budgets.values[budgets.count - 1]);
        add_reach_table(c, &budgets);
        add_largest_table(c, &budgets);
        add_reach_figure(c, &budgets);
    }
    free(budgets.values);
}
