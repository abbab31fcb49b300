// The figures that set solvers against each other: staircases, and scatters against the baseline.
#include "report/plots/placing.h"

#include "base/memory.h"

#include <stdlib.h>

// A solver that skipped some instances would seem to have failed on them.
static void finish_staircases(chapter *c, puzzle_list *shared, metric m) {
    plot *f = c->plots[c->plot_count - 1];
    f->recipe.x = metric_of(c->study, m)->key;
    if (shared->items->instance_count < c->puzzle->instance_count) {
        text_append(&f->caption, " Only the instances that every solver ran count.");
    }
    puzzle_list_free(shared);
    chapter_finish_plot(c);
}

void add_cactus(chapter *c, metric m) {
    plot_text text = {"Time and memory", "cactus", "instances finished against",
                      "How many instances a solver finishes if each is allowed this much. Higher "
                      "and further left is better."};
    plot *f = add_metric_plot(c, PLOT_STEPS, text, m, metric_log_axis(c, m),
                              linear_axis("instances finished", UNIT_ROUGH_COUNT, true));
    f->is_headline = m <= METRIC_MEMORY && !c->study->is_stress;
    puzzle_list shared = shared_instances(c->puzzle);
    for (size_t rank = 0; rank < c->puzzle->solver_count; rank++) {
        add_staircase(f, shared.items, c->standings[rank].solver, m, NULL, 1);
    }
    finish_staircases(c, &shared, m);
}

static size_t count_optimal(const puzzle *p) {
    size_t count = 0;
    for (size_t i = 0; i < p->solver_count; i++) {
        count += solver_is_optimal(&p->solvers[i]);
    }
    return count;
}

// It shows who wins, so it keeps to the optimal solvers; or to the others, if they alone are
// several.
static void add_profile(chapter *c, metric m) {
    const puzzle *p = c->puzzle;
    size_t optimal = count_optimal(p);
    bool bounded = optimal < 2;
    if (bounded && p->solver_count - optimal < 2) {
        return;
    }
    plot_text text = {"Performance profiles", "profile", "performance profile of",
                      "The share of instances on which a solver is within this factor of the "
                      "best one. The left end shows who wins most often."};
    plot *f = add_metric_plot(c, PLOT_STEPS, text, m, log_axis("factor over the best", UNIT_RATIO),
                              linear_axis("share of instances", UNIT_PERCENT, true));
    if (c->has_bounded) {
        text_append(&f->caption, " Only solvers that are %soptimal take part.",
                    bounded ? "not " : "");
    }
    f->recipe = (plot_recipe){.over_best = true, .share = "all"};
    puzzle_list shared = shared_instances(p);
    p = shared.items;
    g_autofree double *best = best_values(p, m, bounded);
    for (const standing *place = c->standings; place < c->standings + p->solver_count; place++) {
        if (place->bounded == bounded) {
            add_staircase(f, p, place->solver, m, best, 1 / (double)p->instance_count);
        }
    }
    finish_staircases(c, &shared, m);
}

void add_cost_plot(chapter *c) {
    if (!c->has_bounded) {
        return;
    }
    puzzle_list shared = shared_instances(c->puzzle);
    const puzzle *p = shared.items;
    plot_text text = {"Cost", "cost", "cost over the best known",
                      "The share of instances that a solver solves within this factor of the "
                      "best known cost. Higher and further left is better."};
    plot *f = chapter_add_plot(c, PLOT_STEPS, text, metric_free_axis(c, METRIC_COST_RATIO),
                               linear_axis("share of solved instances", UNIT_PERCENT, true));
    double solved = 0;
    for (size_t i = 0; i < p->instance_count; i++) {
        solved += p->instances[i].best_cost != NO_SOLUTION;
    }
    for (const standing *place = c->standings; place < c->standings + p->solver_count; place++) {
        if (place->bounded) {
            add_staircase(f, p, place->solver, METRIC_COST_RATIO, NULL, 1 / solved);
        }
    }
    f->recipe.share = "solved";
    finish_staircases(c, &shared, METRIC_COST_RATIO);
}

static bool any_rss_beside_peak(const puzzle *p) {
    for (size_t i = 0; i < p->instance_count; i++) {
        for (size_t solver = 0; solver < p->solver_count; solver++) {
            outcome o = outcome_at(p, i, solver);
            if (outcome_value(o, METRIC_RSS) > 0 && outcome_value(o, METRIC_PEAK) >= 0) {
                return true;
            }
        }
    }
    return false;
}

void add_coverage_plots(chapter *c) {
    add_cactus(c, METRIC_TIME);
    add_cactus(c, METRIC_MEMORY);
    if (c->has_disk) {
        add_cactus(c, METRIC_DISK);
    }
    if (any_rss_beside_peak(c->puzzle)) {
        add_cactus(c, METRIC_RSS);
    }
}

void add_profiles(chapter *c) {
    add_profile(c, METRIC_TIME);
    add_profile(c, METRIC_MEMORY);
}

static axis scatter_axis(const chapter *c, size_t solver, metric m, bool logarithmic) {
    axis a = free_axis(c->puzzle->solvers[solver].name, metric_of(c->study, m)->unit);
    a.logarithmic = logarithmic;
    a.border = "unfinished";
    return a;
}

static void add_scatter(chapter *c, size_t solver, metric m, bool logarithmic) {
    const puzzle *p = c->puzzle;
    g_autofree char *slug = slug_of(p->solvers[solver].name, p->solvers[solver].number);
    g_autofree char *name = checked_format("scatter-%s", slug);
    g_autofree char *title = checked_format("%s against %s, in each instance's",
                                            p->solvers[solver].name, p->solvers[c->reference].name);
    plot_text text = {"Solver against solver", name, title,
                      "Above the diagonal, the solver on the horizontal axis is the better one. "
                      "A run that did not finish lies on a dashed border."};
    plot *f =
        add_metric_plot(c, PLOT_POINTS, text, m, scatter_axis(c, c->reference, m, logarithmic),
                        scatter_axis(c, solver, m, logarithmic));
    f->diagonal = f->folded = true;
    const char *key = metric_of(c->study, m)->key;
    f->recipe = (plot_recipe){.x = key, .y = key, .against = p->solvers[c->reference].number + 1};
    series_style style = numbered_style(p->solvers[solver].number);
    for (int on_border = 0; on_border <= 1; on_border++) {
        style.marker = on_border ? 2 : style.marker;
        series *s = plot_add_series(f, on_border ? "unfinished" : "both finished", style);
        s->owner = p->solvers[solver].number + 1;
        for (size_t i = 0; i < p->instance_count; i++) {
            double x = value_or_border(outcome_at(p, i, c->reference), m);
            double y = value_or_border(outcome_at(p, i, solver), m);
            if ((isinf(x) || isinf(y)) == on_border) {
                plot_add_point(f, x, y);
            }
        }
        text_append(&s->label, " (%s)", count_text(s->count_before_thinning).text);
    }
    chapter_finish_plot(c);
}

void add_scatter_plots(chapter *c) {
    metric m = c->requests->scatter;
    // A counter is often 0, and costs lie close together.
    bool logarithmic = m <= METRIC_ALLOCATIONS && m != METRIC_COST_RATIO;
    for (size_t rank = 0; rank < c->puzzle->solver_count; rank++) {
        if (c->standings[rank].solver != c->reference) {
            add_scatter(c, c->standings[rank].solver, m, logarithmic);
        }
    }
}
