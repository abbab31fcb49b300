// What solvers that are not optimal give up in cost, and what they gain by it in time.
#include "report/means/means.h"
#include "report/plots/placing.h"

#include "base/memory.h"

#include <stdlib.h>

static const char cost_group[] = "Cost";
static const metric_list traded = {(metric[]){METRIC_COST, METRIC_TIME}, 2};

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
static trade *list_trades(const chapter *c, selection *set) {
    size_t count = c->puzzle->solver_count;
    trade *trades = checked_calloc(count, sizeof *trades);
    for (size_t i = 0; i < count; i++) {
        size_t solver = c->standings[i].solver;
        trades[i] = (trade){&c->standings[i], selected_mean(set, solver, METRIC_COST_RATIO),
                            selected_mean(set, solver, METRIC_TIME), false};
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

static void add_cost_table(chapter *c, selection *set, const trade *trades) {
    const puzzle *p = c->puzzle;
    table *t = chapter_add_solver_table(c, "cost", "cost over the best known");
    t->unlisted = c->study->is_stress;
    t->compares = true;
    t->is_headline = !t->unlisted;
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
        table_add_value(t, (double)count_finished(p, solver));
        table_add_value(t, selected_mean(set, solver, METRIC_COST));
        table_add_value(t, row->cost_ratio);
        add_extremes(t, p, solver);
        table_add_value(t, row->time);
        table_add_text(t, row->on_frontier && !c->study->is_stress ? "yes" : "");
    }
    describe_means(&t->caption, set, &traded);
    text_append(
        &t->caption,
        " The worst ratio and the share at the best cost cover every instance that a solver "
        "solved. A solver is on the frontier if no other is both as cheap and as fast.%s",
        tables_remark(c));
    size_t unproved = count_unproved(p);
    if (unproved > 0) {
        text_append(&t->caption,
                    " On %s instance%s no optimal solver confirms the best known cost.",
                    count_text(unproved).text, plural(unproved));
    }
}

static void add_frontier_plot(chapter *c, selection *set, const trade *trades) {
    size_t count = c->puzzle->solver_count;
    plot_text text = {cost_group, "time-cost", "time against cost", ""};
    plot *f = chapter_add_plot(c, PLOT_FRONTIER, text, metric_free_axis(c, METRIC_COST_RATIO),
                               metric_free_axis(c, METRIC_TIME));
    f->compares = true;
    f->is_headline = !c->is_part;
    describe_means(&f->caption, set, &traded);
    text_append(&f->caption, " A solver has a ring if no other is both as cheap and as fast.");
    for (size_t i = 0; i < count; i++) {
        plot_add_solver(f, ranked_solver(c, i));
        plot_add_point(f, competes(&trades[i]) ? trades[i].cost_ratio : NAN, trades[i].time);
    }
    plot_add_series(f, "Pareto frontier", (series_style){"#555555", 6, 2});
    median_line frontier = {0};
    for (const trade *t = trades; t < trades + count; t++) {
        median_line_add(&frontier, f, (point){t->on_frontier ? t->cost_ratio : NAN, t->time});
    }
    plot_take_medians(f, &frontier);
    chapter_finish_plot(c);
}

void add_costs(chapter *c) {
    if (!c->has_bounded) {
        return;
    }
    selection set = select_instances(c->puzzle, NULL);
    g_autofree trade *trades = list_trades(c, &set);
    add_cost_table(c, &set, trades);
    if (!c->study->is_stress) {
        add_frontier_plot(c, &set, trades);
    }
    selection_free(&set);
}
