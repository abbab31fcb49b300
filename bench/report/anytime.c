// How good a solution each solver has at each moment. A solver that announces none has one
// solution, at the end of its run.
#include "report/chapter.h"

#include "study/selection.h"

#include <stdlib.h>

#define QUALITY                                                                                    \
    "Quality is the best known cost divided by the solution's cost, or 0 without a solution."

typedef enum anytime_view {
    QUALITY_BY_TIME,
    QUALITY_BY_WORK,
    SHARE_BY_TIME,
    VIEW_COUNT
} anytime_view;

// One solver on the instances that have a known solution.
typedef struct progress {
    LIST(point) gains[VIEW_COUNT]; // What the mean rises by, and when.
    sample first_times, first_work;
    double with_solution, solutions, quality, finished;
} progress;

static bool counts(const puzzle *p, size_t instance) {
    return p->instances[instance].best_cost != NO_SOLUTION;
}

// Each of an instance's repeats has its share of it.
static void follow_run(progress *into, outcome o, const study_run *run) {
    const study *s = o.study;
    size_t count = 0;
    const study_solution *found = run_solutions(s, run, &count);
    study_solution only = {0, run_value(s, run, METRIC_WALL), run_value(s, run, METRIC_EXPANDED),
                           run_claim_of(s, run).cost.value};
    if (count == 0) {
        found = &only;
        count = isfinite(only.cost) ? 1 : 0;
    }
    count = status_failed(run->status) || run->disputed ? 0 : count;
    double share = 1.0 / o.run_count;
    double tables = run_value(s, run, METRIC_TIME) -
                    run_value(s, run, s->options.cpu_time ? METRIC_CPU : METRIC_WALL);
    double quality = 0;
    for (size_t i = 0; i < count; i++) {
        double gain = fmax(1 / cost_over_best(o, found[i].cost) - quality, 0);
        double time = fmax(found[i].time_s, s->clock_tick) + tables;
        quality += gain;
        *PUSH(into->gains[QUALITY_BY_TIME]) = (point){time, gain * share};
        if (!isnan(found[i].expanded)) {
            *PUSH(into->gains[QUALITY_BY_WORK]) = (point){fmax(found[i].expanded, 1), gain * share};
        }
        if (i == 0) {
            *PUSH(into->gains[SHARE_BY_TIME]) = (point){time, share};
        }
    }
    sample_add(&into->first_times, count > 0 ? found->time_s + tables : INFINITY);
    sample_add(&into->first_work, count > 0 ? found->expanded : INFINITY);
    into->with_solution += count > 0 ? share : 0;
    into->solutions += (double)count * share;
    into->quality += quality * share;
    into->finished += status_finished(run->status) ? share : 0;
}

static int by_x(const void *a, const void *b) {
    const point *x = a;
    const point *y = b;
    ORDER_BY(x)
    return 0;
}

static void add_anytime_plot(chapter *c, anytime_view view, progress *all, double instances) {
    static const plot_text texts[VIEW_COUNT] = {
        {"Anytime search", "anytime-time", "solution quality against time", QUALITY},
        {"Anytime search", "anytime-expanded", "solution quality against expansions", QUALITY},
        {"Anytime search", "anytime-coverage", "instances with any solution against time",
         "A solution counts whatever it costs."}};
    axis x = view == QUALITY_BY_WORK ? log_axis("states expanded", UNIT_ROUGH_COUNT)
                                     : log_axis("wall time", UNIT_SECONDS);
    plot *f =
        chapter_add_plot(c, PLOT_STEPS, texts[view], x,
                         linear_axis(view == SHARE_BY_TIME ? "share of instances" : "mean quality",
                                     UNIT_PERCENT, true));
    f->is_headline = view == QUALITY_BY_TIME && !c->is_part;
    f->compares = true;
    text_append(
        &f->caption,
        " The plot covers the %s instances that have a known solution and that every solver "
        "ran. Higher and further left is better.",
        quantity(instances, UNIT_COUNT).text);
    double end = 0; // A solver that has stopped keeps what it has, so all lines go this far.
    for (progress *own = all; own < all + c->puzzle->solver_count; own++) {
        if (own->gains[view].count > 0) {
            qsort(own->gains[view].items, own->gains[view].count, sizeof(point), by_x);
            end = fmax(end, own->gains[view].items[own->gains[view].count - 1].x);
        }
    }
    for (size_t rank = 0; rank < c->puzzle->solver_count; rank++) {
        g_autofree point *gains = all[rank].gains[view].items;
        size_t count = all[rank].gains[view].count;
        plot_add_solver(f, ranked_solver(c, rank));
        double sum = 0;
        for (size_t i = 0; i < count; i++) {
            sum += gains[i].y;
            plot_add_point(f, gains[i].x, fmin(sum / instances, 1));
        }
        if (count > 0 && gains[count - 1].x < end) {
            plot_add_point(f, end, fmin(sum / instances, 1));
        }
        plot_end_series(f);
    }
    chapter_finish_plot(c);
}

static void add_anytime_table(chapter *c, progress *all, double instances) {
    table *t = chapter_add_solver_table(c, "anytime", "first and last solutions");
    t->compares = t->is_headline = true;
    table_add_column(t, "share_with_solution", "Any solution", UNIT_PERCENT);
    table_add_column(t, "first_time_s", "Time to first", UNIT_SECONDS);
    table_add_column(t, "first_expanded", "Expanded to first", UNIT_ROUGH_COUNT);
    table_add_column(t, "mean_solutions", "Solutions", UNIT_NUMBER);
    table_add_column(t, "final_quality", "Quality at the limit", UNIT_PERCENT);
    table_add_column(t, "share_finished", "Finished", UNIT_PERCENT);
    for (size_t rank = 0; rank < c->puzzle->solver_count; rank++) {
        progress *own = &all[rank];
        table_add_solver(t, ranked_solver(c, rank));
        table_add_value(t, own->with_solution / instances);
        table_add_value(t, sample_take_median(&own->first_times));
        table_add_value(
            t, own->gains[QUALITY_BY_WORK].count > 0 ? sample_take_median(&own->first_work) : NAN);
        table_add_value(t, own->solutions / instances);
        table_add_value(t, own->quality / instances);
        table_add_value(t, own->finished / instances);
        free(own->first_times.values);
        free(own->first_work.values);
    }
    text_append(&t->caption,
                "The table covers the %s instances that have a known solution and that every "
                "solver ran. The "
                "two figures of the first solution are medians, with runs that found none counted "
                "as the largest; the others are means. " QUALITY
                " A run that finishes before its limit keeps the quality that it ended with.%s",
                quantity(instances, UNIT_COUNT).text, tables_remark(c));
}

static bool has_announcements(const puzzle *p) {
    size_t count = 0;
    for (const study_instance *i = p->instances;
         i < p->instances + p->instance_count && p->study->solutions.count > 0; i++) {
        for (const study_run *run = i->runs; run < i->runs + i->run_count && count == 0; run++) {
            run_solutions(p->study, run, &count);
            count *= run_is_chosen(p->study, run);
        }
    }
    return count > 0;
}

void add_anytime(chapter *c) {
    if (c->study->is_stress || !has_announcements(c->puzzle)) {
        return;
    }
    puzzle_list shared = shared_instances(c->puzzle);
    const puzzle *p = shared.items;
    g_autofree progress *all = checked_calloc(p->solver_count, sizeof *all);
    double instances = 0;
    for (size_t i = 0; i < p->instance_count; i++) {
        instances += counts(p, i);
        for (size_t rank = 0; rank < p->solver_count && counts(p, i); rank++) {
            outcome o = outcome_at(p, i, c->standings[rank].solver);
            for (size_t repeat = 0; repeat < o.run_count; repeat++) {
                follow_run(&all[rank], o, &o.runs[repeat]);
            }
        }
    }
    add_anytime_table(c, all, instances);
    for (anytime_view view = 0; view < VIEW_COUNT; view++) {
        add_anytime_plot(c, view, all, instances);
    }
    puzzle_list_free(&shared);
}
