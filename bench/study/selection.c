#include "study/selection.h"

#include "render/text.h"

#include <stdlib.h>

double by_corpus(const puzzle *p, size_t instance) {
    return p->instances[instance].runs->corpus;
}

double by_size(const puzzle *p, size_t instance) {
    return p->instances[instance].size;
}

double by_costs(const puzzle *p, size_t instance) {
    return instance_corpus(p, instance)->costs;
}

static int by_trait_and_place(const void *a, const void *b) {
    const study_instance *x = a;
    const study_instance *y = b;
    ORDER_BY(trait)
    ORDER_BY(runs)
    return 0;
}

puzzle_list puzzle_split(const puzzle *p, instance_trait *trait) {
    puzzle_list list = {0};
    bool in_order = true;
    for (size_t i = 0; i < p->instance_count && in_order; i++) {
        in_order = trait(p, i) >= (i > 0 ? trait(p, i - 1) : -INFINITY);
    }
    puzzle all = *p;
    if (!in_order) {
        all.instances = list.sorted = checked_calloc(p->instance_count, sizeof *list.sorted);
        all.instance_count = 0;
        for (size_t i = 0; i < p->instance_count; i++) {
            all.instances[all.instance_count] = p->instances[i];
            all.instances[all.instance_count].trait = (float)trait(p, i);
            all.instance_count += isnan(all.instances[all.instance_count].trait) ? 0 : 1;
        }
        qsort(all.instances, all.instance_count, sizeof *all.instances, by_trait_and_place);
    }
    for (size_t i = 0; i < all.instance_count; i++) {
        if (i == 0 || trait(&all, i) != trait(&all, i - 1)) {
            *PUSH(list) = all;
            list.items[list.count - 1].instances += i;
            list.items[list.count - 1].instance_count = 0;
        }
        list.items[list.count - 1].instance_count++;
    }
    return list;
}

static bool ran_any(const puzzle *p, size_t solver) {
    size_t i = 0;
    while (i < p->instance_count && outcome_at(p, i, solver).runs == NULL) {
        i++;
    }
    return i < p->instance_count;
}

static double if_all_ran(const puzzle *p, size_t instance) {
    for (size_t solver = 0; solver < p->solver_count; solver++) {
        if (!p->solvers[solver].is_absent && outcome_at(p, instance, solver).runs == NULL) {
            return NAN;
        }
    }
    return 0;
}

puzzle_list shared_instances(const puzzle *p) {
    puzzle marked = *p;
    marked.solvers = g_memdup2(p->solvers, p->solver_count * sizeof *p->solvers);
    for (size_t solver = 0; solver < p->solver_count; solver++) {
        marked.solvers[solver].is_absent = !ran_any(p, solver);
    }
    puzzle_list list = puzzle_split(&marked, if_all_ran);
    free(marked.solvers);
    if (list.count == 0) {
        *PUSH(list) = *p;
    }
    list.items->solvers = p->solvers;
    return list;
}

void puzzle_list_free(puzzle_list *list) {
    free(list->items);
    free(list->sorted);
}

size_t count_finished(const puzzle *p, size_t solver) {
    size_t count = 0;
    for (size_t i = 0; i < p->instance_count; i++) {
        count += outcome_finished(outcome_at(p, i, solver));
    }
    return count;
}

// Returns the names of those that ran but are set aside, or NULL.
static char *choose_compared(selection *s, const bool *among) {
    const puzzle *p = s->puzzle;
    size_t most = 0;
    for (size_t solver = 0; solver < p->solver_count; solver++) {
        most = among == NULL || among[solver] ? MAX(most, count_finished(p, solver)) : most;
    }
    size_t least = p->study->options.over == OVER_MOST ? MAX((most + 1) / 2, 1) : 1;
    text_list aside = {0};
    for (size_t solver = 0; solver < p->solver_count; solver++) {
        bool meant = among == NULL || among[solver];
        s->compared[solver] = meant && count_finished(p, solver) >= least;
        if (meant && !s->compared[solver] && most > 0 && ran_any(p, solver)) {
            text_list_append(&aside, p->solvers[solver].name);
        }
    }
    return take_names(&aside);
}

static bool is_own(const selection *s) {
    return s->puzzle->study->options.over == OVER_OWN;
}

selection select_instances(const puzzle *p, const bool *among) {
    selection s = {.puzzle = p,
                   .compared = checked_calloc(p->solver_count, sizeof *s.compared),
                   .holds = checked_calloc(p->instance_count, sizeof *s.holds)};
    g_autofree char *aside = choose_compared(&s, among);
    for (size_t i = 0; i < p->instance_count; i++) {
        bool by_all = true;
        bool by_any = false;
        for (size_t solver = 0; solver < p->solver_count; solver++) {
            bool finished = outcome_finished(outcome_at(p, i, solver));
            by_all &= finished || !s.compared[solver];
            by_any |= finished && s.compared[solver];
        }
        s.holds[i] = is_own(&s) || (by_all && by_any);
        s.count += s.holds[i];
    }
    bool all_ran = true;
    for (size_t solver = 0; solver < p->solver_count; solver++) {
        all_ran &= ran_any(p, solver);
    }
    if (is_own(&s)) {
        text_append(&s.description, "the instances that each solver finished");
    } else {
        text_append(&s.description, "the %s of %s instances that %s finished",
                    count_text(s.count).text, count_text(p->instance_count).text,
                    among == NULL ? (all_ran ? "every solver" : "every solver that ran them")
                                  : "all these solvers");
    }
    if (aside != NULL && !is_own(&s)) {
        text_append(&s.description, " (not counting %s, which finished too few)", aside);
    }
    return s;
}

// The instances of a selection that one figure can be summarised over.
typedef struct narrowing {
    metric of;
    bool is_logarithm;
    bool *holds;
    size_t count;
} narrowing;

void selection_free(selection *s) {
    for (size_t i = 0; i < s->narrowings.count; i++) {
        free(s->narrowings.items[i].holds);
    }
    free(s->narrowings.items);
    free(s->compared);
    free(s->holds);
    free(s->description);
}

// A solver that never has the figure, as a program may lack a count, narrows nothing.
static void narrow_by_solver(const selection *s, narrowing *n, size_t solver, bool *any_has) {
    const puzzle *p = s->puzzle;
    bool ever_has = false;
    for (size_t i = 0; i < p->instance_count && !ever_has; i++) {
        ever_has = s->holds[i] && !isnan(finished_value(p, i, solver, n->of));
    }
    for (size_t i = 0; i < p->instance_count && ever_has; i++) {
        double value = finished_value(p, i, solver, n->of);
        any_has[i] |= !isnan(value);
        n->holds[i] &= isnan(value) ? is_own(s) : !n->is_logarithm || value > 0;
    }
}

static const narrowing *narrow(selection *s, summary what) {
    const puzzle *p = s->puzzle;
    bool is_logarithm = what.statistic == GEOMETRIC_MEAN;
    for (size_t i = 0; i < s->narrowings.count; i++) {
        const narrowing *known = &s->narrowings.items[i];
        if (known->of == what.of && known->is_logarithm == is_logarithm) {
            return known;
        }
    }
    narrowing *n = PUSH(s->narrowings);
    *n = (narrowing){what.of, is_logarithm, g_memdup2(s->holds, p->instance_count), 0};
    g_autofree bool *any_has = checked_calloc(p->instance_count, sizeof *any_has);
    for (size_t solver = 0; solver < p->solver_count; solver++) {
        if (s->compared[solver]) {
            narrow_by_solver(s, n, solver, any_has);
        }
    }
    for (size_t i = 0; i < p->instance_count; i++) {
        n->holds[i] &= any_has[i];
        n->count += n->holds[i];
    }
    return n;
}

double summarise(selection *s, size_t solver, summary what) {
    const narrowing *n = narrow(s, what);
    sample values = {0};
    for (size_t i = 0; i < s->puzzle->instance_count; i++) {
        double value = n->holds[i] ? finished_value(s->puzzle, i, solver, what.of) : NAN;
        sample_add(&values, !n->is_logarithm ? value : value > 0 ? log(value) : NAN);
    }
    double mean = sample_total(&values) / (double)values.count;
    double result = values.count < n->count && !is_own(s) ? NAN
                    : what.statistic == TOTAL             ? sample_total(&values)
                    : what.statistic == MEDIAN            ? sample_take_median(&values)
                    : n->is_logarithm                     ? exp(mean)
                                                          : mean;
    free(values.values);
    return result;
}

size_t summary_count(selection *s, summary what) {
    return narrow(s, what)->count;
}

void describe_summary(selection *s, summary what, char **caption) {
    size_t count = summary_count(s, what);
    if (count > 0 && count < s->count && !is_own(s)) {
        text_append(caption, " For %s, it is the %s of them that have such a figure%s.",
                    metric_of(s->puzzle->study, what.of)->label, count_text(count).text,
                    what.statistic == GEOMETRIC_MEAN ? " above 0" : "");
    }
}
