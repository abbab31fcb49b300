#include "report/means/means.h"

#include "base/memory.h"
#include "study/parameters.h"

#include <ctype.h>
#include <stdlib.h>

void metric_list_add(metric_list *list, metric m) {
    for (size_t i = 0; i < list->count; i++) {
        if (list->items[i] == m) {
            return;
        }
    }
    *APPEND(list->items, list->count) = m;
}

static bool any_solver_has(selection *set, metric m) {
    const puzzle *p = set->puzzle;
    for (size_t i = 0; i < p->instance_count; i++) {
        for (size_t solver = 0; solver < p->solver_count; solver++) {
            if (set->compared[solver] && !isnan(finished_value(p, i, solver, m))) {
                return true;
            }
        }
    }
    return false;
}

void metric_list_add_counters(metric_list *list, selection *set) {
    const study *s = set->puzzle->study;
    for (metric m = KNOWN_METRICS; m < s->metrics.count; m++) {
        if (metric_of(s, m)->kind == COUNTER_METRIC && any_solver_has(set, m)) {
            metric_list_add(list, m);
        }
    }
}

void metric_list_add_disk(metric_list *list, const chapter *c) {
    for (metric m = METRIC_DISK; m <= METRIC_DISK_WRITTEN && c->has_disk; m++) {
        metric_list_add(list, m);
    }
}

void metric_list_add_requested(metric_list *list, const chapter *c) {
    for (size_t i = 0; i < c->requests->column_count; i++) {
        metric_list_add(list, c->requests->columns[i]);
    }
}

// A user's own names keep their case.
static char *column_title(const study *s, metric m) {
    const char *label = m == METRIC_COST_RATIO ? "over best"
                        : m == METRIC_EXPANDED ? "expanded"
                        : m == METRIC_MEMORY   ? "memory"
                                               : metric_of(s, m)->label;
    char *title = checked_strdup(label);
    if (m < KNOWN_METRICS) {
        *title = (char)toupper((unsigned char)*title);
    }
    return title;
}

void table_add_mean_columns(table *t, const chapter *c, const metric_list *list) {
    for (size_t i = 0; i < list->count; i++) {
        metric m = list->items[i];
        const study_metric *item = metric_of(c->study, m);
        bool given = item->kind == PARAMETER_METRIC;
        const char *ending = m == METRIC_TIME ? "_s" : m == METRIC_MEMORY ? "_bytes" : "";
        g_autofree char *key = checked_format("%s%s%s", given ? "" : "mean_", item->name, ending);
        g_autofree char *title = column_title(c->study, m);
        table_add_column(t, key, title, given && item->unit != UNIT_TEXT ? UNIT_EXACT : item->unit);
    }
}

void table_add_means(table *t, selection *set, size_t solver, const metric_list *list) {
    const puzzle *p = set->puzzle;
    for (size_t i = 0; i < list->count; i++) {
        metric m = list->items[i];
        if (metric_of(p->study, m)->unit == UNIT_TEXT) {
            const char *text = solver_parameter(p, solver, m);
            table_add_text(t, text != NULL ? text : "");
        } else if (metric_of(p->study, m)->kind == PARAMETER_METRIC) {
            table_add_value(t, metric_cell(&p->study->metrics, m, p->solvers[solver].row));
        } else if (m == METRIC_BOUND) {
            table_add_bound(t, &p->solvers[solver]);
        } else {
            table_add_value(t, selected_mean(set, solver, m));
        }
    }
}

void describe_means(char **caption, selection *set, const metric_list *list) {
    text_append(caption, "Means over %s.", set->description);
    for (size_t i = 0; i < list->count; i++) {
        if (list->items[i] != METRIC_COST_RATIO || list->count == 1) {
            describe_summary(set, (summary){MEAN, list->items[i]}, caption);
        }
    }
}

static bool is_requested(const chapter *c, metric parameter) {
    bool requested = false;
    for (size_t i = 0; i < c->requests->table_count; i++) {
        requested |= c->requests->tables[i].rows == parameter;
    }
    for (size_t i = 0; i < c->requests->plot_count; i++) {
        requested |= c->requests->plots[i].x == parameter;
    }
    return requested;
}

// On request, a solver that has the parameter but no kin is shown too, and so are the baselines:
// the one that the user named, or else the best few.
sweep sweep_open(const chapter *c, metric parameter) {
    enum { MAX_BASELINES = 4 };
    const puzzle *p = c->puzzle;
    bool requested = is_requested(c, parameter);
    sweep s = {.parameter = parameter, .families = find_families(p, parameter, requested)};
    g_autofree bool *among = checked_calloc(p->solver_count, sizeof *among);
    for (size_t i = 0; i < s.families.member_count; i++) {
        among[s.families.members[i].solver] = true;
    }
    bool is_named = c->requests->baseline != NULL && !among[c->reference];
    for (size_t rank = 0; rank < p->solver_count && s.families.member_count > 0; rank++) {
        size_t solver = c->standings[rank].solver;
        if (!among[solver] && count_finished(p, solver) > 0 && !c->standings[rank].unsound &&
            (is_named ? solver == c->reference : requested && s.baselines.count < MAX_BASELINES)) {
            *PUSH(s.baselines) = solver;
            among[solver] = true;
        }
    }
    s.instances = select_instances(p, among);
    return s;
}

void sweep_free(sweep *s) {
    families_free(&s->families);
    free(s->baselines.items);
    selection_free(&s->instances);
}
