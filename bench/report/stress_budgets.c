// How far up the ladder of a stress experiment each solver gets within each memory budget. Each
// corpus is a rung, and they rise in the order of the plan.
#include "report/chapter.h"

#include "base/array.h"
#include "results/reach.h"

#include <stdlib.h>

static stress_reach find_reach(const puzzle *p, size_t solver, double budget) {
    stress_reach reach = {0};
    for (size_t i = 0; i < p->instance_count; i++) {
        double search = finished_value(p, i, solver, METRIC_SEARCH_MEMORY);
        double tables = finished_value(p, i, solver, METRIC_MEMORY) - search;
        reach_extend(&reach, budget,
                     (finished_step){instance_corpus(p, i)->step, i, search, tables});
    }
    return reach;
}

static const char *corpus_of(const chapter *c, size_t instance) {
    return instance_corpus(c->puzzle, instance)->name;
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
            stress_reach r = find_reach(c->puzzle, c->standings[rank].solver, budgets->values[b]);
            char *cell = r.step == 0 ? checked_strdup("none") : describe_instance(c, r.instance);
            table_add_text(t, cell);
            free(cell);
        }
    }
    text_append(&t->caption,
                "The last of the growing steps at which the solver finishes an "
                "instance within the budget.%s",
                tables_remark(c));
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
            stress_reach r = find_reach(p, c->standings[rank].solver, budgets->values[b]);
            if (r.step == 0) {
                continue;
            }
            outcome o = outcome_at(p, r.instance, c->standings[rank].solver);
            table_add_solver(t, ranked_solver(c, rank));
            table_add_value(t, budgets->values[b]);
            table_add_text(t, corpus_of(c, r.instance));
            table_add_value(t, (double)instance_number(p, r.instance));
            table_add_value(t, p->instances[r.instance].size);
            table_add_value(t, outcome_value(o, METRIC_PIECES));
            table_add_value(t, outcome_value(o, METRIC_STORED));
            table_add_value(t, outcome_value(o, METRIC_MEMORY));
            table_add_value(t, outcome_value(o, METRIC_SEARCH_MEMORY) /
                                   outcome_value(o, METRIC_STORED));
            table_add_value(t, outcome_value(o, METRIC_ALLOCATIONS));
        }
    }
    text_append(&t->caption,
                "At the last step that the solver reaches within the budget, the "
                "finished instance that needs most memory.%s",
                tables_remark(c));
}

static void add_reach_figure(chapter *c, const sample *budgets) {
    const puzzle *p = c->puzzle;
    axis ladder = linear_axis("last step finished", UNIT_COUNT, false);
    for (size_t first = 0; first < p->instance_count; first = corpus_end(p, first)) {
        const study_corpus *corpus = instance_corpus(p, first);
        while (ladder.rung_count < corpus->step) {
            bool reached = ladder.rung_count + 1 == corpus->step;
            *APPEND(ladder.rungs, ladder.rung_count) = reached ? corpus->name : "";
        }
    }
    figure_text text = {"Memory stress", "reach", "largest instances within each budget",
                        "Higher is better. Lines on one step are set slightly apart."};
    figure *f =
        chapter_add_figure(c, FIGURE_LADDER, text, log_axis("memory budget", UNIT_BYTES), ladder);
    for (size_t rank = 0; rank < p->solver_count; rank++) {
        figure_add_solver(f, ranked_solver(c, rank));
        for (size_t b = 0; b < budgets->count; b++) {
            size_t rung = find_reach(p, c->standings[rank].solver, budgets->values[b]).step;
            figure_add_point(f, budgets->values[b], rung > 0 ? (double)rung : NAN);
        }
    }
    chapter_finish_figure(c);
}

static void add_verdict(chapter *c, double budget) {
    char *leaders = NULL;
    stress_reach best = {0};
    for (size_t rank = 0; rank < c->puzzle->solver_count; rank++) {
        const standing *place = &c->standings[rank];
        if (place->unsound || place->bounded != c->standings[0].bounded) {
            continue;
        }
        stress_reach r = find_reach(c->puzzle, place->solver, budget);
        if (r.step > best.step) {
            best = r;
            free(leaders);
            leaders = checked_strdup(ranked_solver(c, rank)->name);
        } else if (r.step > 0 && r.step == best.step) {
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

// Those of every folder, rising and each once.
static sample list_budgets(const study *s) {
    sample budgets = {0};
    for (size_t f = 0; f < s->folder_count; f++) {
        const json_t *planned = manifest_at(s->folders[f].manifest, "plan.budgets");
        for (size_t i = 0; i < json_array_size(planned); i++) {
            sample_add(&budgets, json_number_value(json_array_get(planned, i)));
        }
    }
    sample_sort(&budgets);
    size_t kept = 0;
    for (size_t i = 0; i < budgets.count; i++) {
        if (kept == 0 || budgets.values[i] > budgets.values[kept - 1]) {
            budgets.values[kept++] = budgets.values[i];
        }
    }
    budgets.count = kept;
    return budgets;
}

void add_stress_budgets(chapter *c) {
    sample budgets = list_budgets(c->study);
    if (budgets.count > 0) {
        add_verdict(c, budgets.values[budgets.count - 1]);
        add_reach_table(c, &budgets);
        add_largest_table(c, &budgets);
        add_reach_figure(c, &budgets);
    }
    free(budgets.values);
}
