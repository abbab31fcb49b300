// What solvers that are not optimal give up in cost, and what they gain by it in time.
#include "report/plots/figures.h"
#include "report/tables/means.h"

#include "base/memory.h"

#include <stdlib.h>

static const char cost_group[] = "Cost";

// A solver's place in the trade. Neither figure is known unless it finished the common set.
typedef struct trade {
    const standing *place;
    double cost_ratio, time;
    bool on_frontier;
} trade;

static bool competes(const trade *t) {
    return !t->place->unsound && !isnan(t->cost_ratio) && !isnan(t->time);
}

static bool beats(const trade *a, const trade *b) {
    return competes(a) && a->cost_ratio <= b->cost_ratio && a->time <= b->time &&
           (a->cost_ratio < b->cost_ratio || a->time < b->time);
}

// In the chapter's order. The caller frees the list.
static trade *list_trades(const chapter *c, const common_set *set) {
    size_t count = c->puzzle->solver_count;
    trade *trades = checked_calloc(count, sizeof *trades);
    for (size_t i = 0; i < count; i++) {
        size_t solver = c->standings[i].solver;
        trades[i] = (trade){&c->standings[i], common_mean(set, solver, METRIC_COST_RATIO),
                            common_mean(set, solver, METRIC_TIME), false};
    }
    for (size_t i = 0; i < count; i++) {
        trades[i].on_frontier = competes(&trades[i]);
        for (size_t other = 0; other < count; other++) {
            trades[i].on_frontier &= !beats(&trades[other], &trades[i]);
        }
    }
    return trades;
}

// Over all that the solver solved.
static void add_extremes(table *t, const puzzle *p, size_t solver) {
    double worst = NAN;
    double solved = 0;
    double at_best = 0;
    for (size_t i = 0; i < p->instance_count; i++) {
        double factor = finished_value(p, i, solver, METRIC_COST_RATIO);
        worst = fmax(worst, factor);
        solved += !isnan(factor);
        at_best += factor == 1;
    }
    table_add_value(t, worst);
    table_add_value(t, at_best / solved);
}

static size_t count_unproved(const puzzle *p) {
    size_t count = 0;
    for (const study_instance *i = p->instances; i < p->instances + p->instance_count; i++) {
        count += !i->settled && i->best_cost != NO_SOLUTION;
    }
    return count;
}

static void add_cost_table(chapter *c, const common_set *set, const trade *trades) {
    const puzzle *p = c->puzzle;
    table *t = chapter_add_solver_table(c, "cost", "cost over the best known");
    t->unlisted = c->study->is_stress;
    table_add_column(t, "bound", "Bound", UNIT_EXACT);
    table_add_column(t, "finished", "Finished", UNIT_COUNT);
    table_add_column(t, "mean_cost", "Cost", UNIT_NUMBER);
    table_add_column(t, "mean_cost_ratio", "Over best", UNIT_FACTOR);
    table_add_column(t, "worst_cost_ratio", "Worst", UNIT_FACTOR);
    table_add_column(t, "share_at_best", "At best", UNIT_PERCENT);
    table_add_column(t, "mean_time_s", "Time", UNIT_SECONDS);
    table_add_column(t, "frontier", "Frontier", UNIT_TEXT);
    for (const trade *row = trades; row < trades + p->solver_count; row++) {
        size_t solver = row->place->solver;
        table_add_solver(t, &p->solvers[solver]);
        table_add_bound(t, &p->solvers[solver]);
        table_add_value(t, (double)row->place->finished);
        table_add_value(t, common_mean(set, solver, METRIC_COST));
        table_add_value(t, row->cost_ratio);
        add_extremes(t, p, solver);
        table_add_value(t, row->time);
        table_add_text(t, row->on_frontier && !c->study->is_stress ? "yes" : "");
    }
    text_append(
        &t->caption,
        "Cost, its ratio to the best known, and time are means over %s. The worst ratio and "
        "the share at the best cost are over all that a solver solved. No other solver is "
        "both as cheap and as fast as one on the frontier.%s",
        set->description, tables_remark(c));
    size_t unproved = count_unproved(p);
    if (unproved > 0) {
        text_append(&t->caption,
                    " On %s instance%s no optimal solver confirms the best known cost.",
                    quantity((double)unproved, UNIT_COUNT).text, plural(unproved));
    }
}

static void add_cost_figure(chapter *c) {
    const puzzle *p = c->puzzle;
    figure_text text = {cost_group, "cost", "cost over the best known",
                        "The share of instances that a solver solves within this factor of the "
                        "best known cost. Higher and further left is better."};
    figure *f = chapter_add_figure(c, FIGURE_STEPS, text, metric_free_axis(c, METRIC_COST_RATIO),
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
    chapter_finish_figure(c);
}

static void add_frontier_figure(chapter *c, const common_set *set, const trade *trades) {
    size_t count = c->puzzle->solver_count;
    figure_text text = {cost_group, "time-cost", "time against cost", "Means over "};
    figure *f = chapter_add_figure(c, FIGURE_FRONTIER, text, metric_free_axis(c, METRIC_COST_RATIO),
                                   metric_free_axis(c, METRIC_TIME));
    text_append(&f->caption, "%s. No other solver is both as cheap and as fast as a ringed one.",
                set->description);
    for (size_t i = 0; i < count; i++) {
        figure_add_solver(f, ranked_solver(c, i));
        figure_add_point(f, competes(&trades[i]) ? trades[i].cost_ratio : NAN, trades[i].time);
    }
    figure_add_series(f, "Pareto frontier", (series_style){"#555555", 6, 2});
    median_line frontier = {0};
    for (const trade *t = trades; t < trades + count; t++) {
        median_line_add(&frontier, f, (point){t->on_frontier ? t->cost_ratio : NAN, t->time});
    }
    figure_take_medians(f, &frontier);
    chapter_finish_figure(c);
}

void add_costs(chapter *c) {
    if (!c->has_bounded) {
        return;
    }
    common_set set = find_common_set(c->puzzle, NULL, LEAST_SHARE_FOR_A_MEAN);
    trade *trades = list_trades(c, &set);
    add_cost_table(c, &set, trades);
    add_cost_figure(c);
    if (!c->study->is_stress) {
        add_frontier_figure(c, &set, trades);
    }
    free(trades);
    common_set_free(&set);
}
