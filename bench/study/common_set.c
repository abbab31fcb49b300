#include "study/common_set.h"

#include "base/memory.h"
#include "render/text.h"

#include <stdlib.h>

size_t count_finished(const puzzle *p, size_t solver) {
    size_t count = 0;
    for (size_t i = 0; i < p->instance_count; i++) {
        count += outcome_finished(outcome_at(p, i, solver));
    }
    return count;
}

static void describe(common_set *set, bool of_all, const char *aside) {
    text_append(&set->description, "the %s of %s instances that %s finished",
                quantity((double)set->count, UNIT_COUNT).text,
                quantity((double)set->puzzle->instance_count, UNIT_COUNT).text,
                of_all ? "every solver" : "all these solvers");
    if (aside != NULL) {
        text_append(&set->description, " (but for %s, which finished too few)", aside);
    }
}

common_set find_common_set(const puzzle *p, const bool *among, double least_share) {
    common_set set = {.puzzle = p,
                      .solvers = checked_calloc(p->solver_count, sizeof *set.solvers),
                      .holds = checked_calloc(p->instance_count, sizeof *set.holds)};
    double *finished = checked_calloc(p->solver_count, sizeof *finished);
    double most = 0;
    for (size_t solver = 0; solver < p->solver_count; solver++) {
        set.solvers[solver] = among == NULL || among[solver];
        finished[solver] = set.solvers[solver] ? (double)count_finished(p, solver) : NAN;
        most = fmax(most, finished[solver]);
    }
    double least = fmax(least_share * most, 1);
    for (size_t i = 0; i < p->instance_count && most > 0; i++) {
        set.holds[i] = true;
        for (size_t solver = 0; solver < p->solver_count && set.holds[i]; solver++) {
            set.holds[i] =
                !(finished[solver] >= least) || outcome_finished(outcome_at(p, i, solver));
        }
        set.count += set.holds[i];
    }
    char *aside = NULL;
    for (size_t solver = 0; solver < p->solver_count && most > 0; solver++) {
        if (finished[solver] < least) {
            list_append(&aside, ", ", p->solvers[solver].name);
        }
    }
    describe(&set, among == NULL, aside);
    free(aside);
    free(finished);
    return set;
}

void common_set_free(common_set *set) {
    free(set->solvers);
    free(set->holds);
    free(set->description);
}

sample common_values(const common_set *set, size_t solver, metric m) {
    sample values = {0};
    for (size_t i = 0; i < set->puzzle->instance_count; i++) {
        if (set->holds[i]) {
            outcome o = outcome_at(set->puzzle, i, solver);
            if (!outcome_finished(o)) {
                values.count = 0;
                break;
            }
            sample_add(&values, outcome_value(o, m));
        }
    }
    return values;
}

double common_mean(const common_set *set, size_t solver, metric m) {
    sample values = common_values(set, solver, m);
    double mean = sample_total(&values) / (double)values.count;
    free(values.values);
    return mean;
}
