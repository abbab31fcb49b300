// The figures that runs.csv alone can give.
#include "report/chapter.h"

#include "base/memory.h"

#include <stdlib.h>

static const char coverage_group[] = "Time and memory";
static const char scatter_group[] = "Solver against solver";
static const char state_group[] = "Memory per state";
static const char growth_group[] = "Heuristics and growth";

static axis metric_axis(metric m) {
    return log_axis(metric_names[m].label, metric_names[m].unit);
}

// Adds a figure whose name ends in the metric's key, and whose title ends in its label.
static figure *add_metric_figure(chapter *c, figure_kind kind, figure_text text, metric m, axis x,
                                 axis y) {
    char *name = checked_format("%s-%s", text.name, metric_names[m].key);
    char *title = checked_format("%s %s", text.title, metric_names[m].label);
    figure *f =
        chapter_add_figure(c, kind, (figure_text){text.group, name, title, text.caption}, x, y);
    free(name);
    free(title);
    return f;
}

// Each solver's line rises by `step` at each of its figures, taken over `divisors` if given.
static void add_staircases(chapter *c, figure *f, metric m, const double *divisors, double step) {
    const puzzle *p = c->puzzle;
    sample values = {0};
    for (size_t rank = 0; rank < p->solver_count; rank++) {
        values.count = 0;
        size_t free_of_cost = 0; // A logarithmic axis has no place for these.
        for (size_t i = 0; i < p->instance_count; i++) {
            double value = finished_value(p, i, c->standings[rank].solver, m);
            free_of_cost += value == 0;
            sample_add(&values, value == 0 ? NAN : divisors != NULL ? value / divisors[i] : value);
        }
        sample_sort(&values);
        figure_add_solver(f, ranked_solver(c, rank));
        for (size_t i = 0; i < values.count; i++) {
            if (i + 1 == values.count || values.values[i + 1] > values.values[i]) {
                figure_add_point(f, values.values[i], (double)(free_of_cost + i + 1) * step);
            }
        }
        if (values.count > 0) {
            figure_add_point(f, INFINITY, (double)(free_of_cost + values.count) * step);
        }
    }
    free(values.values);
    chapter_finish_figure(c);
}

static void add_cactus(chapter *c, metric m) {
    figure_text text = {coverage_group, "cactus", "instances finished against",
                        "How many instances a solver finishes if each is allowed this much. Higher "
                        "and further left is better."};
    figure *f = add_metric_figure(c, FIGURE_STEPS, text, m, metric_axis(m),
                                  linear_axis("instances finished", UNIT_ROUGH_COUNT, true));
    add_staircases(c, f, m, NULL, 1);
}

static void add_profile(chapter *c, metric m) {
    figure_text text = {coverage_group, "profile", "performance profile of",
                        "The share of instances on which a solver is within this factor of the "
                        "best one. The left end shows who wins most often."};
    figure *f =
        add_metric_figure(c, FIGURE_STEPS, text, m, log_axis("factor over the best", UNIT_RATIO),
                          linear_axis("share of instances", UNIT_PERCENT, true));
    double *best = best_values(whole_puzzle(c->puzzle), m);
    add_staircases(c, f, m, best, 1 / (double)c->puzzle->instance_count);
    free(best);
}

static axis scatter_axis(const study_solver *solver, metric m) {
    axis a = log_axis(solver->name, metric_names[m].unit);
    a.bordered = true;
    return a;
}

static double scatter_value(const outcome *o, metric m) {
    return o->runs == NULL ? NAN : outcome_finished(o) ? o->value[m] : INFINITY;
}

static void add_scatter(chapter *c, size_t solver, metric m) {
    const puzzle *p = c->puzzle;
    char *slug = slug_of(p->solvers[solver].name, p->solvers[solver].number);
    char *name = checked_format("scatter-%s", slug);
    figure_text text = {scatter_group, name, "each instance's",
                        "Above the diagonal, the solver on the horizontal axis is the better one. "
                        "A run that did not finish lies on a dashed border."};
    figure *f =
        add_metric_figure(c, FIGURE_POINTS, text, m, scatter_axis(&p->solvers[c->reference], m),
                          scatter_axis(&p->solvers[solver], m));
    f->diagonal = true;
    series_style style = numbered_style(p->solvers[solver].number);
    for (int on_border = 0; on_border <= 1; on_border++) {
        style.marker = on_border ? 2 : style.marker;
        series *s = figure_add_series(f, on_border ? "unfinished" : "both finished", style);
        for (size_t i = 0; i < p->instance_count; i++) {
            double x = scatter_value(outcome_at(p, i, c->reference), m);
            double y = scatter_value(outcome_at(p, i, solver), m);
            if ((isinf(x) || isinf(y)) == on_border) {
                figure_add_point(f, x, y);
            }
        }
        text_append(&s->label, " (%s)", quantity((double)s->count, UNIT_COUNT).text);
    }
    chapter_finish_figure(c);
    free(name);
    free(slug);
}

// Where one solver's runs on one instance lie in a figure.
typedef point (*placement)(const study_instance *instance, const outcome *o, metric m);

// A figure of lines gets the median at each x; any other gets every point.
static void place_outcomes(chapter *c, figure *f, placement place, metric m) {
    const puzzle *p = c->puzzle;
    for (size_t rank = 0; rank < p->solver_count; rank++) {
        figure_add_solver(f, ranked_solver(c, rank));
        for (size_t i = 0; i < p->instance_count; i++) {
            const outcome *o = outcome_at(p, i, c->standings[rank].solver);
            if (o->runs != NULL) {
                point at = place(&p->instances[i], o, m);
                figure_add_point(f, at.x, at.y);
            }
        }
        if (f->kind == FIGURE_LINES) {
            figure_keep_medians(f);
        }
    }
    chapter_finish_figure(c);
}

static point by_states(const study_instance *instance, const outcome *o, metric m) {
    (void)instance;
    return (point){outcome_finished(o) ? o->value[METRIC_STORED] : NAN, o->value[m]};
}

// Searches within a factor of two share an x, so that they have a median.
static point by_rough_states(const study_instance *instance, const outcome *o, metric m) {
    point at = by_states(instance, o, m);
    return (point){exp2(round(log2(at.x))), at.y};
}

static point per_state(const study_instance *instance, const outcome *o, metric m) {
    point at = by_rough_states(instance, o, m);
    return (point){at.x, at.y / o->value[METRIC_STORED]};
}

static point by_size(const study_instance *instance, const outcome *o, metric m) {
    return (point){instance->size, scatter_value(o, m)};
}

static point by_length(const study_instance *instance, const outcome *o, metric m) {
    return (point){instance->length >= 0 ? instance->length : NAN, scatter_value(o, m)};
}

static point estimate_by_length(const study_instance *instance, const outcome *o, metric m) {
    return (point){by_length(instance, o, m).x, o->runs->initial_h};
}

static void add_state_figures(chapter *c) {
    figure_text text = {state_group, "memory-states", "peak memory against states",
                        "One point for each instance that a solver finished."};
    figure *f = chapter_add_figure(c, FIGURE_POINTS, text, metric_axis(METRIC_STORED),
                                   metric_axis(METRIC_MEMORY));
    place_outcomes(c, f, by_states, METRIC_MEMORY);

    text = (figure_text){state_group, "bytes-per-state", "bytes per state",
                         "Peak memory over states stored, as the median of searches of like size. "
                         "Fixed costs dominate on the left."};
    f = chapter_add_figure(c, FIGURE_LINES, text, metric_axis(METRIC_STORED),
                           log_axis("bytes per stored state", UNIT_ROUGH_COUNT));
    place_outcomes(c, f, per_state, METRIC_MEMORY);

    if (manifest_is_stress(c->study->manifest)) {
        text = (figure_text){state_group, "allocations", "allocations against states",
                             "Calls to the allocator, as the median of searches of like size."};
        f = chapter_add_figure(c, FIGURE_LINES, text, metric_axis(METRIC_STORED),
                               metric_axis(METRIC_ALLOCATIONS));
        place_outcomes(c, f, by_rough_states, METRIC_ALLOCATIONS);
    }
}

static void add_heuristic_figure(chapter *c) {
    figure_text text = {growth_group, "heuristic", "heuristic against true distance",
                        "The median estimate at the start, for each optimal length. A perfect "
                        "heuristic lies on the diagonal, and an admissible one never above it. "
                        "Solvers with the same heuristic share a line."};
    figure *f =
        chapter_add_figure(c, FIGURE_LINES, text, linear_axis("optimal length", UNIT_COUNT, true),
                           linear_axis("heuristic at the start", UNIT_COUNT, true));
    f->diagonal = true;
    place_outcomes(c, f, estimate_by_length, c->time);
}

static void add_growth(chapter *c, const char *name, const char *label, placement place, metric m) {
    figure_text text = {growth_group, name, "growth of",
                        "Medians, with unfinished runs counted as the largest. A point is left "
                        "out where half or more did not finish."};
    figure *f = add_metric_figure(c, FIGURE_LINES, text, m, linear_axis(label, UNIT_COUNT, false),
                                  metric_axis(m));
    text_append(&f->title, " with %s", label);
    place_outcomes(c, f, place, m);
}

static bool any_rss_beside_peak(const puzzle *p) {
    for (size_t i = 0; i < p->instance_count * p->solver_count; i++) {
        const study_run *run = p->outcomes[i].runs;
        if (run != NULL && !run->memory_is_rss && run->value[METRIC_RSS] > 0) {
            return true;
        }
    }
    return false;
}

void add_search_figures(chapter *c, metric scatter) {
    const puzzle *p = c->puzzle;
    add_cactus(c, c->time);
    add_cactus(c, METRIC_MEMORY);
    if (p->solver_count > 1) {
        add_profile(c, c->time);
        add_profile(c, METRIC_MEMORY);
    }
    if (any_rss_beside_peak(p)) {
        add_cactus(c, METRIC_RSS);
    }
    for (size_t rank = 0; rank < p->solver_count; rank++) {
        if (c->standings[rank].solver != c->reference) {
            add_scatter(c, c->standings[rank].solver, scatter);
        }
    }
    add_state_figures(c);
    add_heuristic_figure(c);
    add_growth(c, "growth-length", "optimal length", by_length, c->time);
    add_growth(c, "growth-size", "instance size", by_size, c->time);
    add_growth(c, "growth-size", "instance size", by_size, METRIC_MEMORY);
}
