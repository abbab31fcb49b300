// One figure against another: against each parameter that varies, and as the user asks.
#include "report/plots/figures.h"
#include "report/tables/means.h"

#include "base/memory.h"
#include "study/choices.h"
#include "study/parameters.h"

#include <stdlib.h>
#include <string.h>

static const char chosen_group[] = "Chosen plots";
static const char parameter_group[] = "Parameters";

// The solvers that a parameter tells apart, and the instances that they are measured on.
typedef struct sweep {
    metric parameter;
    family_set families;
    common_set instances;
} sweep;

// A parameter that varies in no family is still shown on request, with a point for each solver.
static sweep sweep_open(const puzzle *p, metric parameter, bool requested) {
    sweep s = {parameter, find_families(p, parameter, false), {0}};
    if (s.families.member_count == 0 && requested) {
        families_free(&s.families);
        s.families = find_families(p, parameter, true);
    }
    bool *among = checked_calloc(p->solver_count, sizeof *among);
    for (size_t i = 0; i < s.families.member_count; i++) {
        among[s.families.members[i].solver] = true;
    }
    s.instances = find_common_set(p, among, LEAST_SHARE_FOR_A_MEAN);
    free(among);
    return s;
}

static void sweep_free(sweep *s) {
    families_free(&s->families);
    common_set_free(&s->instances);
}

// NULL if the chapter has that figure already.
static figure *add_figure(chapter *c, figure_kind kind, const char *group, plot_request axes) {
    char *y = metric_slug(c->study, axes.y);
    char *x = metric_slug(c->study, axes.x);
    char *name = checked_format("%s-by-%s", y, x);
    char *title = checked_format("%s against %s", metric_of(c->study, axes.y)->label,
                                 metric_of(c->study, axes.x)->label);
    bool known = false;
    for (size_t i = 0; i < c->figure_count; i++) {
        known |= strcmp(c->figures[i]->name + strlen(c->slug) + 1, name) == 0;
    }
    figure *f = known
                    ? NULL
                    : chapter_add_figure(c, kind, (figure_text){group, name, title, ""},
                                         metric_free_axis(c, axes.x), metric_free_axis(c, axes.y));
    free(y);
    free(x);
    free(name);
    free(title);
    return f;
}

static void finish_figure(chapter *c) {
    const figure *f = c->figures[c->figure_count - 1];
    size_t points = 0;
    for (size_t i = 0; i < f->series_count; i++) {
        points += f->series[i].count;
    }
    if (points == 0 && f->group == chosen_group) {
        message("warning: --plot finds no finished runs with the figures for %s", f->name);
    }
    chapter_finish_figure(c);
}

static void add_sweep_figure(chapter *c, const sweep *s, metric y, const char *group) {
    figure *f = add_figure(c, FIGURE_LINES, group, (plot_request){y, s->parameter});
    if (f == NULL) {
        return;
    }
    text_append(&f->caption, "Means over %s.", s->instances.description);
    const family_member *members = s->families.members;
    for (const family_member *m = members; m < members + s->families.member_count; m++) {
        if (m == members || m->family != m[-1].family) {
            figure_add_series(f, family_shown_name(c->study, s->families.names.names[m->family]),
                              numbered_style(m->family));
        }
        double mean = common_mean(&s->instances, m->solver, y);
        const study_solver *solver = &c->puzzle->solvers[m->solver];
        figure_add_detail(
            f, (point){m->value, isfinite(mean) ? mean : NAN},
            (mark_detail){.note = checked_strdup(solver->name), .owner = solver->number + 1});
    }
    finish_figure(c);
}

static void add_sweep_table(chapter *c, const sweep *s, const metric_list *shown) {
    char *slug = metric_slug(c->study, s->parameter);
    char *name = checked_format("by-%s", slug);
    char *title = checked_format("each value of %s", metric_of(c->study, s->parameter)->label);
    table *t = chapter_add_solver_table(c, name, title);
    metric_list columns = {0};
    metric_list_add(&columns, s->parameter);
    for (size_t i = 0; i < shown->count; i++) {
        metric_list_add(&columns, shown->items[i]);
    }
    metric_list_add_requested(&columns, c);
    table_add_mean_columns(t, c, &columns);
    table_add_column(t, "finished", "Finished", UNIT_COUNT);
    for (size_t i = 0; i < s->families.member_count; i++) {
        size_t solver = s->families.members[i].solver;
        table_add_solver(t, &c->puzzle->solvers[solver]);
        table_add_means(t, &s->instances, solver, &columns);
        table_add_value(t, (double)count_finished(c->puzzle, solver));
    }
    text_append(&t->caption, "Means over %s.%s", s->instances.description, tables_remark(c));
    free(columns.items);
    free(slug);
    free(name);
    free(title);
}

static void add_sweep(chapter *c, const sweep *s) {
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
        add_sweep_figure(c, s, shown.items[i], parameter_group);
    }
    free(shown.items);
}

static void add_run_figure(chapter *c, plot_request axes) {
    bool by_instance = axes.x == METRIC_SIZE || axes.x == METRIC_PIECES;
    figure *f = add_figure(c, by_instance ? FIGURE_LINES : FIGURE_POINTS, chosen_group, axes);
    if (f == NULL) {
        return;
    }
    if (by_instance) {
        place_spreads(c, axes);
    } else {
        text_append(&f->caption, "One point for each instance that a solver finished.");
        place_outcomes(c, by_figure, axes);
    }
    finish_figure(c);
}

static void add_requested_figure(chapter *c, plot_request axes) {
    // Only the parameter says which solvers differ in nothing but their threads.
    metric threads = names_find(&c->study->metrics.names, PARAMETER_PREFIX "threads");
    axes.x = axes.x == METRIC_THREADS && threads != NO_METRIC ? threads : axes.x;
    if (metric_of(c->study, axes.x)->kind == PARAMETER_METRIC) {
        sweep s = sweep_open(c->puzzle, axes.x, true);
        add_sweep_figure(c, &s, axes.y, chosen_group);
        sweep_free(&s);
    } else {
        add_run_figure(c, axes);
    }
}

static bool is_filled_in(const family_set *families) {
    return families->member_count > 0 && strchr(families->names.names[0], '{') != NULL;
}

// A sweep {x} in "w={x}" says nothing that w does not.
static bool repeats_another(const puzzle *p, const sweep *s) {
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
        add_requested_figure(c, c->requests->plots[i]);
    }
    for (metric m = KNOWN_METRICS; m < c->study->metrics.count; m++) {
        if (metric_of(c->study, m)->kind == PARAMETER_METRIC) {
            sweep s = sweep_open(c->puzzle, m, false);
            if (s.families.member_count > 0 && !repeats_another(c->puzzle, &s)) {
                add_sweep(c, &s);
            }
            sweep_free(&s);
        }
    }
}
