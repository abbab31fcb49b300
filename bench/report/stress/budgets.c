// How far up the steps of a stress test each solver gets within each memory budget.
#include "report/chapter.h"

#include "base/memory.h"
#include "study/reaches.h"

#include <stdlib.h>
#include <string.h>

static bool starts_solver(const reach_list *reaches, const solver_reach *r) {
    return r == reaches->items || r[-1].solver != r->solver;
}

// NULL if the solver's folder has no such budget.
static const solver_reach *reach_within(const reach_list *reaches, size_t solver, double budget) {
    for (size_t i = 0; i < reaches->count; i++) {
        if (reaches->items[i].solver == solver && reaches->items[i].budget == budget) {
            return &reaches->items[i];
        }
    }
    return NULL;
}

// By its file's name, without the budget that its corpus's name may end in.
static char *describe_step(const puzzle *p, const solver_reach *r) {
    const char *name = instance_corpus(p, r->instance)->name;
    return checked_format("%.*s, size %s", (int)strcspn(name, "@"), name,
                          quantity(p->instances[r->instance].size, UNIT_COUNT).text);
}

static void add_reach_table(chapter *c, const reach_list *reaches, const sample *budgets) {
    table *t = chapter_add_solver_table(c, "reach", "last step within each budget");
    t->folded = true;
    for (size_t b = 0; b < budgets->count; b++) {
        short_text budget = tick_quantity(budgets->values[b], UNIT_BYTES);
        table_add_column(t, budget.text, budget.text, UNIT_TEXT);
    }
    for (size_t i = 0; i < reaches->count; i++) {
        if (!starts_solver(reaches, &reaches->items[i])) {
            continue;
        }
        size_t solver = reaches->items[i].solver;
        table_add_solver(t, &c->puzzle->solvers[solver]);
        for (size_t b = 0; b < budgets->count; b++) {
            const solver_reach *r = reach_within(reaches, solver, budgets->values[b]);
            g_autofree char *step = r != NULL && r->step > 0 ? describe_step(c->puzzle, r) : NULL;
            table_add_text(t, step != NULL ? step : r != NULL ? "none" : "not run");
        }
    }
    text_append(&t->caption, "The steps of the first table, with the budgets side by side.");
}

static void add_largest_table(chapter *c, const reach_list *reaches) {
    const puzzle *p = c->puzzle;
    table *t = chapter_add_solver_table(c, "largest", "the largest searches in detail");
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
    for (const solver_reach *r = reaches->items; r < reaches->items + reaches->count; r++) {
        if (r->largest == p->instance_count) {
            continue;
        }
        table_add_solver(t, &p->solvers[r->solver]);
        table_add_value(t, r->budget);
        table_add_text(t, instance_corpus(p, r->largest)->name);
        table_add_value(t, (double)instance_number(p, r->largest));
        table_add_value(t, p->instances[r->largest].size);
        table_add_value(t, reach_value(p, r, METRIC_PIECES));
        table_add_value(t, reach_value(p, r, METRIC_STORED));
        table_add_value(t, reach_memory(p, r));
        table_add_value(t, reach_bytes_per_state(p, r));
        table_add_value(t, reach_value(p, r, METRIC_ALLOCATIONS));
    }
    text_append(&t->caption, "The search that stores most states, of those that the solver "
                             "finishes within the budget. Memory counts shared tables.");
}

static void add_reach_plot(chapter *c, const reach_list *reaches, size_t budget_count) {
    plot_text text = {"Memory stress", "reach", "last step within each budget",
                      "Higher is better. Points at one budget are set slightly apart. An arrow "
                      "marks a solver that had not given out when the test ended."};
    plot *f = chapter_add_plot(c, PLOT_LADDER, text, log_axis("memory budget", UNIT_BYTES),
                               linear_axis("last step passed", UNIT_COUNT, false));
    f->is_headline = true;
    f->unlisted = budget_count == 1; // It has no lines then.
    for (const solver_reach *r = reaches->items; r < reaches->items + reaches->count; r++) {
        if (starts_solver(reaches, r)) {
            plot_add_solver(f, &c->puzzle->solvers[r->solver]);
        }
        plot_add_detail(f, (point){r->budget, (double)r->step},
                        (mark_detail){.note = checked_format("then: %s", r->stopped_by),
                                      .unfinished = !r->gave_out});
    }
    chapter_finish_plot(c);
}

// A solver with a wrong answer leads nothing.
static bool may_lead(const chapter *c, size_t solver, bool bounded) {
    const standing *place = c->standings;
    while (place->solver != solver) {
        place++;
    }
    return !place->unsound && place->bounded == bounded;
}

static void add_verdict(chapter *c, const reach_list *reaches, double budget, bool bounded) {
    const solver_reach *best = NULL;
    char *leaders = NULL;
    g_autofree char *climbing = NULL;
    for (const solver_reach *r = reaches->items; r < reaches->items + reaches->count; r++) {
        if (r->budget != budget || !may_lead(c, r->solver, bounded)) {
            continue;
        }
        const char *name = c->puzzle->solvers[r->solver].name;
        if (r->step > (best != NULL ? best->step : 0)) {
            best = r;
            free(leaders);
            leaders = NULL;
        }
        if (best != NULL && r->step == best->step) {
            list_append(&leaders, ", ", name);
        }
        if (!r->gave_out) {
            list_append(&climbing, ", ", name);
        }
    }
    if (best != NULL) {
        g_autofree char *step = describe_step(c->puzzle, best);
        sentence_add(&c->verdict, "%s%s within %s, at %s: %s.",
                     bounded          ? "Of those that are not optimal, furthest"
                     : c->has_bounded ? "Of the optimal solvers, furthest"
                                      : "Furthest",
                     climbing != NULL ? " so far" : "", tick_quantity(budget, UNIT_BYTES).text,
                     step, leaders);
    }
    if (climbing != NULL) {
        sentence_add(&c->verdict,
                     "The test ended before these gave out, so they may get further: %s.",
                     climbing);
    }
    free(leaders);
}

// Those of every folder, rising and each once.
static sample list_budgets(const reach_list *reaches) {
    sample budgets = {0};
    for (size_t i = 0; i < reaches->count; i++) {
        sample_add(&budgets, reaches->items[i].budget);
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
    reach_list reaches = reaches_find(c->puzzle);
    if (reaches.count > 0) {
        sample budgets = list_budgets(&reaches);
        add_verdict(c, &reaches, budgets.values[budgets.count - 1], false);
        add_verdict(c, &reaches, budgets.values[budgets.count - 1], true);
        table *answer = chapter_add_table(c, "answer", "how far each solver gets");
        answer->is_headline = true;
        reaches_tabulate(&reaches, answer);
        add_reach_table(c, &reaches, &budgets);
        add_largest_table(c, &reaches);
        add_reach_plot(c, &reaches, budgets.count);
        free(budgets.values);
    }
    reaches_free(&reaches);
}
