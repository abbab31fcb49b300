#include "report/plots/placing.h"

#include "base/memory.h"

#include <stdlib.h>

plot *add_metric_plot(chapter *c, plot_kind kind, plot_text text, metric m, axis x, axis y) {
    g_autofree char *slug = metric_slug(c->study, m);
    g_autofree char *name = checked_format("%s-%s", text.name, slug);
    g_autofree char *title = checked_format("%s %s", text.title, metric_of(c->study, m)->label);
    plot *f = chapter_add_plot(c, kind, (plot_text){text.group, name, title, text.caption}, x, y);
    text_append(&f->caption, "%s", m <= METRIC_MEMORY ? tables_remark(c) : "");
    f->unlisted = c->study->is_stress && m == METRIC_TIME; // A stress test does not rank on time.
    return f;
}

static double step_place(const puzzle *p, size_t instance, size_t solver, metric m,
                         const double *divisors) {
    double value = finished_value(p, instance, solver, m);
    return divisors != NULL && value != 0 ? value / divisors[instance] : value;
}

void add_staircase(plot *f, const puzzle *p, size_t solver, metric m, const double *divisors,
                   double step) {
    sample values = {0};
    size_t free_of_cost = 0; // A logarithmic axis has no place for these.
    for (size_t i = 0; i < p->instance_count; i++) {
        double value = step_place(p, i, solver, m, divisors);
        free_of_cost += value == 0;
        sample_add(&values, value == 0 ? NAN : value);
    }
    sample_sort(&values);
    plot_add_solver(f, &p->solvers[solver]);
    for (size_t i = 0; i < values.count; i++) {
        if (i + 1 == values.count || values.values[i + 1] > values.values[i]) {
            plot_add_point(f, values.values[i], (double)(free_of_cost + i + 1) * step);
        }
    }
    if (values.count > 0) {
        plot_add_point(f, INFINITY, (double)(free_of_cost + values.count) * step);
    }
    free(values.values);
}

double value_or_border(outcome o, metric m) {
    return o.runs == NULL ? NAN : outcome_finished(o) ? outcome_value(o, m) : INFINITY;
}

point by_value(outcome o, plot_request axes) {
    return (point){outcome_finished(o) ? outcome_value(o, axes.x) : NAN, outcome_value(o, axes.y)};
}

point by_trait(outcome o, plot_request axes) {
    return (point){axes.x == METRIC_SIZE ? o.instance->size : outcome_value(o, axes.x),
                   value_or_border(o, axes.y)};
}

void place_outcomes(chapter *c, placement place, plot_request axes) {
    const puzzle *p = c->puzzle;
    plot *f = c->plots[c->plot_count - 1];
    if (f->kind == PLOT_POINTS) {
        f->recipe = (plot_recipe){.x = metric_of(c->study, axes.x)->key,
                                  .y = metric_of(c->study, axes.y)->key};
    }
    for (size_t rank = 0; rank < p->solver_count; rank++) {
        plot_add_solver(f, ranked_solver(c, rank));
        median_line line = {0};
        for (size_t i = 0; i < p->instance_count; i++) {
            outcome o = outcome_at(p, i, c->standings[rank].solver);
            point at = o.runs != NULL ? place(o, axes) : (point){NAN, NAN};
            if (f->kind == PLOT_LINES) {
                median_line_add(&line, f, at);
            } else {
                plot_add_point(f, at.x, at.y);
            }
        }
        plot_take_medians(f, &line);
    }
}
