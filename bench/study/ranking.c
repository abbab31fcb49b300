#include "study/ranking.h"

#include "base/memory.h"

#include <stdlib.h>

double *best_values(const puzzle *p, metric m, bool bounded) {
    double *best = checked_calloc(p->instance_count, sizeof *best);
    for (size_t i = 0; i < p->instance_count; i++) {
        best[i] = NAN;
        for (size_t solver = 0; solver < p->solver_count; solver++) {
            if (solver_is_optimal(&p->solvers[solver]) != bounded) {
                double value = finished_value(p, i, solver, m);
                best[i] = value > 0 ? fmin(best[i], value) : best[i];
            }
        }
    }
    return best;
}

static standing stand(const puzzle *p, const puzzle *shared, size_t solver, metric m,
                      const double *best) {
    standing result = {.solver = solver,
                       .bounded = !solver_is_optimal(&p->solvers[solver]),
                       .finished_of_shared = count_finished(shared, solver)};
    for (size_t i = 0; i < p->instance_count; i++) {
        outcome o = outcome_at(p, i, solver);
        result.attempted += o.runs != NULL;
        result.finished += outcome_finished(o);
        result.unsound |= o.status == STATUS_WRONG || o.disputed;
        result.crashed |= o.status == STATUS_CRASHED;
    }
    size_t measured = 0;
    for (size_t i = 0; i < shared->instance_count; i++) {
        double value = finished_value(shared, i, solver, m);
        if (value > 0) {
            result.lag += log(value / best[i]);
            measured++;
        }
    }
    result.lag = measured > 0 ? result.lag / (double)measured : INFINITY;
    return result;
}

static int best_first(const void *a, const void *b) {
    const standing *x = a;
    const standing *y = b;
    if ((x->finished == 0) != (y->finished == 0)) {
        return x->finished == 0 ? 1 : -1;
    }
    if (x->finished == 0) {
        ORDER_BY(crashed)
    }
    ORDER_BY(unsound)
    ORDER_BY(bounded)
    if (x->finished_of_shared != y->finished_of_shared) {
        return x->finished_of_shared > y->finished_of_shared ? -1 : 1;
    }
    ORDER_BY(crashed)
    ORDER_BY(lag)
    ORDER_BY(solver)
    return 0;
}

void standings_sort(standing *standings, size_t count) {
    qsort(standings, count, sizeof *standings, best_first);
}

standing *rank_solvers(const puzzle *p, metric m) {
    standing *standings = checked_calloc(p->solver_count, sizeof *standings);
    puzzle_list shared = shared_instances(p);
    for (int bounded = 0; bounded <= 1; bounded++) {
        g_autofree double *best = best_values(shared.items, m, bounded);
        for (size_t solver = 0; solver < p->solver_count; solver++) {
            if (solver_is_optimal(&p->solvers[solver]) != bounded) {
                standings[solver] = stand(p, shared.items, solver, m, best);
            }
        }
    }
    puzzle_list_free(&shared);
    standings_sort(standings, p->solver_count);
    return standings;
}

static ratio paired_ratio(const puzzle *p, size_t solver, size_t reference, metric m,
                          size_t fewest) {
    sample logs = {0};
    for (size_t i = 0; i < p->instance_count; i++) {
        sample_add_log_ratio(&logs, finished_value(p, i, solver, m),
                             finished_value(p, i, reference, m));
    }
    ratio result = sample_take_ratio(&logs, fewest);
    free(logs.values);
    return result;
}

ratio solver_ratio(const puzzle *p, size_t solver, size_t reference, metric m) {
    return paired_ratio(p, solver, reference, m, solver == reference ? SIZE_MAX : FEWEST_INSTANCES);
}

double solver_factor(const puzzle *p, size_t solver, size_t reference, metric m) {
    return paired_ratio(p, solver, reference, m, SIZE_MAX).value;
}

double solver_noise(const puzzle *p, size_t solver) {
    sample repeats = {0};
    sample deviations = {0};
    for (size_t i = 0; i < p->instance_count; i++) {
        outcome o = outcome_at(p, i, solver);
        if (outcome_finished(o) && o.run_count > 1) {
            for (size_t r = 0; r < o.run_count; r++) {
                sample_add_log_ratio(&repeats, run_value(p->study, &o.runs[r], METRIC_TIME), 1);
            }
            sample_add(&deviations, sample_take_deviation(&repeats));
        }
    }
    double noise = expm1(sample_take_median(&deviations));
    free(repeats.values);
    free(deviations.values);
    return noise;
}
