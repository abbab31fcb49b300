// One figure against another: against each parameter that varies, and as the user asks.
#include "report/means/means.h"
#include "report/plots/placing.h"

#include "base/memory.h"
#include "study/parameters.h"
#include "study/study.h"

#include <stdlib.h>
#include <string.h>

static const char chosen_group[] = "Chosen plots";
static const char parameter_group[] = "Parameters";

// NULL if the chapter has that figure already.
static plot *add_plot(chapter *c, plot_kind kind, const char *group, plot_request axes) {
    g_autofree char *y = metric_slug(c->study, axes.y);
    g_autofree char *x = metric_slug(c->study, axes.x);
    g_autofree char *name = checked_format("%s-by-%s", y, x);
    g_autofree char *title = checked_format("%s against %s", metric_of(c->study, axes.y)->label,
                                            metric_of(c->study, axes.x)->label);
    plot *f = chapter_has(c, name)
                  ? NULL
                  : chapter_add_plot(c, kind, (plot_text){group, name, title, ""},
                                     metric_free_axis(c, axes.x), metric_free_axis(c, axes.y));
    return f;
}

static void finish_plot(chapter *c) {
    const plot *f = c->plots[c->plot_count - 1];
    size_t points = 0;
    for (size_t i = 0; i < f->series_count; i++) {
        points += f->series[i].count;
    }
    if (points == 0 && f->group == chosen_group && !c->is_part) {
        message("warning: --plot finds no finished runs with the figures for %s", f->name);
    }
    chapter_finish_plot(c);
}

static void add_sweep_plot(chapter *c, sweep *s, metric y, const char *group) {
    plot *f = add_plot(c, PLOT_LINES, group, (plot_request){y, s->parameter});
    if (f == NULL) {
        return;
    }
    f->compares = true;
    f->is_headline = group == chosen_group && !c->is_part;
    describe_means(&f->caption, &s->instances, &(metric_list){&y, 1});
    const family_member *members = s->families.members;
    for (const family_member *m = members; m < members + s->families.member_count; m++) {
        if (m == members || m->family != m[-1].family) {
            plot_add_series(f, family_shown_name(c->study, s->families.names.names[m->family]),
                            numbered_style(c->puzzle->solvers[m->solver].number));
        }
        double mean = selected_mean(&s->instances, m->solver, y);
        const study_solver *solver = &c->puzzle->solvers[m->solver];
        plot_add_detail(
            f, (point){m->value, isfinite(mean) ? mean : NAN},
            (mark_detail){.note = checked_strdup(solver->name), .owner = solver->number + 1});
    }
    double least = NAN;
    double most = NAN;
    for (size_t i = 0; i < s->families.member_count; i++) {
        least = fmin(least, members[i].value);
        most = fmax(most, members[i].value);
    }
    for (size_t i = 0; i < s->baselines.count; i++) {
        plot_add_solver(f, &c->puzzle->solvers[s->baselines.items[i]]);
        double mean = selected_mean(&s->instances, s->baselines.items[i], y);
        plot_add_point(f, least, mean);
        plot_add_point(f, most, mean);
    }
    finish_plot(c);
}

static void add_sweep_table(chapter *c, sweep *s, const metric_list *shown) {
    g_autofree char *slug = metric_slug(c->study, s->parameter);
    g_autofree char *name = checked_format("by-%s", slug);
    g_autofree char *title =
        checked_format("each value of %s", metric_of(c->study, s->parameter)->label);
    table *t = chapter_add_solver_table(c, name, title);
    metric_list columns = {0};
    metric_list_add(&columns, s->parameter);
    for (size_t i = 0; i < shown->count; i++) {
        metric_list_add(&columns, shown->items[i]);
    }
    metric_list_add_requested(&columns, c);
    table_add_mean_columns(t, c, &columns);
    table_add_column(t, "finished", "Finished", UNIT_COUNT);
    size_t members = s->families.member_count;
    for (size_t i = 0; i < members + s->baselines.count; i++) {
        size_t solver =
            i < members ? s->families.members[i].solver : s->baselines.items[i - members];
        table_add_solver(t, &c->puzzle->solvers[solver]);
        table_add_means(t, &s->instances, solver, &columns);
        table_add_value(t, (double)count_finished(c->puzzle, solver));
    }
    t->compares = t->is_headline = true;
    describe_means(&t->caption, &s->instances, shown);
    text_append(&t->caption, "%s", tables_remark(c));
    free(columns.items);
}

static void add_sweep(chapter *c, sweep *s) {
    metric_list shown = {0};
    metric_list_add(&shown, METRIC_TIME);
    metric_list_add(&shown, METRIC_MEMORY);
    metric_list_add(&shown, METRIC_EXPANDED);
    metric_list_add(&shown, METRIC_COST);
    if (c->has_bounded) {
        metric_list_add(&shown, METRIC_COST_RATIO);
    }
    metric_list_add_disk(&shown, c);
    metric_list_add_counters(&shown, &s->instances);
    add_sweep_table(c, s, &shown);
    for (size_t i = 0; i < shown.count; i++) {
        add_sweep_plot(c, s, shown.items[i], parameter_group);
    }
    free(shown.items);
}

static void add_run_plot(chapter *c, plot_request axes) {
    bool by_instance = axes.x == METRIC_SIZE || axes.x == METRIC_PIECES;
    plot *f = add_plot(c, by_instance ? PLOT_LINES : PLOT_POINTS, chosen_group, axes);
    if (f == NULL) {
        return;
    }
    f->is_headline = !c->is_part;
    if (by_instance) {
        place_spreads(c, axes);
    } else {
        text_append(&f->caption, "One point for each instance that a solver finished.");
        place_outcomes(c, by_value, axes);
    }
    finish_plot(c);
}

static void add_requested_plot(chapter *c, plot_request axes) {
    if (metric_of(c->study, axes.x)->kind == PARAMETER_METRIC) {
        sweep s = sweep_open(c, axes.x);
        add_sweep_plot(c, &s, axes.y, chosen_group);
        sweep_free(&s);
    } else {
        add_run_plot(c, axes);
    }
}

static bool is_filled_in(const family_set *families) {
    return families->member_count > 0 && strchr(families->names.names[0], '{') != NULL;
}

// A sweep {x} in "w={x}" says nothing that w does not.
static bool repeats_another(const puzzle *p, sweep *s) {
    bool repeats = false;
    for (metric m = KNOWN_METRICS; m < p->study->metrics.count && !repeats; m++) {
        if (metric_of(p->study, m)->kind != PARAMETER_METRIC) {
            continue;
        }
        family_set other = find_families(p, m, false);
        repeats = is_filled_in(&s->families) && !is_filled_in(&other) &&
                  other.member_count == s->families.member_count;
        for (size_t i = 0; i < other.member_count && repeats; i++) {
            const family_member *own = &s->families.members[i];
            repeats = own->solver == other.members[i].solver &&
                      own->family == other.members[i].family &&
                      own->value == other.members[i].value;
        }
        families_free(&other);
    }
    return repeats;
}

void add_parameters(chapter *c) {
    for (size_t i = 0; i < c->requests->plot_count; i++) {
        add_requested_plot(c, c->requests->plots[i]);
    }
    for (metric m = KNOWN_METRICS; m < c->study->metrics.count; m++) {
        if (metric_of(c->study, m)->kind == PARAMETER_METRIC) {
            sweep s = sweep_open(c, m);
            if (s.families.member_count > 1 && !repeats_another(c->puzzle, &s)) {
                add_sweep(c, &s);
            }
            sweep_free(&s);
        }
    }
}
