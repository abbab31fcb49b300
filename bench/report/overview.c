// A chapter's solvers side by side in time and memory: as figures, as a table and as a plot.
#include "report/plots/placing.h"

#include "base/memory.h"

#include <stdlib.h>

// Every solver is measured on the same instances, so giving up on the hard ones gains it nothing.
static double median_beside_leader(const chapter *c, const puzzle *shared, size_t solver,
                                   metric m) {
    sample values = {0};
    bool ran_all = true;
    for (size_t i = 0; i < shared->instance_count; i++) {
        if (outcome_finished(outcome_at(shared, i, c->leader))) {
            outcome o = outcome_at(shared, i, solver);
            ran_all &= o.runs != NULL;
            sample_add(&values, outcome_finished(o) ? outcome_value(o, m) : INFINITY);
        }
    }
    double median = ran_all ? sample_take_median(&values) : NAN;
    free(values.values);
    return median;
}

static overview_row measure(const chapter *c, const puzzle *shared, size_t solver) {
    overview_row row = {0};
    for (size_t i = 0; i < c->puzzle->instance_count; i++) {
        outcome o = outcome_at(c->puzzle, i, solver);
        row.statuses[o.status] += o.runs != NULL;
    }
    for (metric m = METRIC_TIME; m <= METRIC_MEMORY; m++) {
        row.medians[m] = median_beside_leader(c, shared, solver, m);
        row.ratios[m] = fair_ratio(c, solver, c->reference, m);
    }
    row.disk = c->has_disk ? median_beside_leader(c, shared, solver, METRIC_DISK) : NAN;
    return row;
}

static void add_summary_row(table *t, const chapter *c, size_t rank) {
    table_add_solver(t, ranked_solver(c, rank));
    table_add_value(t, (double)c->standings[rank].finished);
    for (metric m = METRIC_TIME; m <= METRIC_MEMORY; m++) {
        table_add_value(t, c->overview[rank].medians[m]);
        table_add_ratio(t, c->overview[rank].ratios[m]);
    }
    if (c->has_bounded) {
        table_add_bound(t, ranked_solver(c, rank));
    }
}

static void add_summary(chapter *c, const puzzle *shared) {
    const puzzle *p = c->puzzle;
    table *t = c->summary = chapter_add_solver_table(c, "summary", "summary");
    t->unlisted = c->study->is_stress;
    t->compares = true;
    t->is_headline = !t->unlisted;
    table_add_column(t, "finished", "Finished", UNIT_COUNT);
    table_add_column(t, "median_time_s", c->study->options.cpu_time ? "Median CPU" : "Median time",
                     UNIT_SECONDS);
    table_add_column(t, "time_ratio", "Time ratio", UNIT_RATIO);
    table_add_column(t, "median_memory_bytes", "Median memory", UNIT_BYTES);
    table_add_column(t, "memory_ratio", "Memory ratio", UNIT_RATIO);
    if (c->has_bounded) {
        table_add_column(t, "bound", "Bound", UNIT_EXACT);
    }
    for (size_t rank = 0; rank < p->solver_count; rank++) {
        add_summary_row(t, c, rank);
    }
    text_append(&t->caption,
                "Medians are over the %s of %s instances that %s%s finished, with unfinished runs "
                "counted as the largest. A ratio is the geometric mean of the solver's figure over "
                "that of %s, on the instances that both finished, with its 95%% bootstrap interval "
                "if there are %d or more.%s",
                count_text(count_finished(shared, c->leader)).text,
                count_text(p->instance_count).text,
                shared->instance_count < p->instance_count ? "every solver ran and " : "",
                p->solvers[c->leader].name, p->solvers[c->reference].name, FEWEST_INSTANCES,
                tables_remark(c));
}

static void add_picture(chapter *c) {
    const puzzle *p = c->puzzle;
    plot_text text = {"", "overview", "time and memory, with 95% intervals", ""};
    plot *f = chapter_add_plot(c, PLOT_SPREAD, text, linear_axis("", UNIT_TEXT, false),
                               log_axis("over ", UNIT_RATIO));
    text_append(&f->y.label, "%s", p->solvers[c->reference].name);
    f->unlisted = f->is_headline = true;
    for (size_t rank = 0; rank < p->solver_count; rank++) {
        plot_add_rung(f, ranked_solver(c, rank)->name);
    }
    for (metric m = METRIC_TIME; m <= METRIC_MEMORY; m++) {
        plot_add_series(f, metric_of(c->study, m)->label, numbered_style(m));
        for (size_t rank = 0; rank < p->solver_count; rank++) {
            ratio r = c->overview[rank].ratios[m];
            size_t unfinished = c->standings[rank].attempted - c->standings[rank].finished;
            double height = isnan(r.value) && unfinished > 0 ? INFINITY : r.value;
            plot_add_detail(f, (point){(double)rank + 1, height},
                            (mark_detail){.low = fmin(r.low, height),
                                          .high = fmax(r.high, height),
                                          .unfinished = unfinished,
                                          .starts_line = true});
        }
    }
    size_t count = c->plot_count;
    chapter_finish_plot(c);
    c->picture = c->plot_count == count ? f : NULL;
}

void add_overview(chapter *c) {
    puzzle_list shared = shared_instances(c->puzzle);
    c->overview = checked_calloc(c->puzzle->solver_count, sizeof *c->overview);
    for (size_t rank = 0; rank < c->puzzle->solver_count; rank++) {
        c->overview[rank] = measure(c, shared.items, c->standings[rank].solver);
    }
    add_summary(c, shared.items);
    puzzle_list_free(&shared);
    if (!c->study->is_stress) {
        add_picture(c);
    }
}
