#include "study/ranking.h"

#include "base/memory.h"

#include <stdlib.h>

double *best_values(slice where, metric m, bool bounded) {
    const puzzle *p = where.puzzle;
    double *best = checked_calloc(where.end - where.first, sizeof *best);
    for (size_t i = where.first; i < where.end; i++) {
        double least = NAN;
        for (size_t solver = 0; solver < p->solver_count; solver++) {
            if (solver_is_optimal(&p->solvers[solver]) != bounded) {
                double value = finished_value(p, i, solver, m);
                least = value > 0 ? fmin(least, value) : least;
            }
        }
        best[i - where.first] = least;
    }
    return best;
}

static void stand(slice where, metric m, const double *best, standing *result) {
    size_t measured = 0;
    for (size_t i = where.first; i < where.end; i++) {
        outcome o = outcome_at(where.puzzle, i, result->solver);
        result->attempted += o.runs != NULL;
        result->finished += outcome_finished(o);
        result->unsound |= o.status == STATUS_WRONG || o.disputed;
        double value = outcome_finished(o) ? outcome_value(o, m) : NAN;
        if (value > 0) {
            result->lag += log(value / best[i - where.first]);
            measured++;
        }
    }
    result->lag = measured > 0 ? result->lag / (double)measured : INFINITY;
}

static int best_first(const void *a, const void *b) {
    const standing *x = a;
    const standing *y = b;
    if ((x->finished == 0) != (y->finished == 0)) {
        return x->finished == 0 ? 1 : -1;
    }
    ORDER_BY(unsound)
    ORDER_BY(bounded)
    if (x->finished != y->finished) {
        return x->finished > y->finished ? -1 : 1;
    }
    ORDER_BY(lag)
    ORDER_BY(solver)
    return 0;
}

void standings_sort(standing *standings, size_t count) {
    qsort(standings, count, sizeof *standings, best_first);
}

standing *rank_solvers(slice where, metric m) {
    size_t count = where.puzzle->solver_count;
    standing *standings = checked_calloc(count, sizeof *standings);
    for (int bounded = 0; bounded <= 1; bounded++) {
        double *best = best_values(where, m, bounded);
        for (size_t solver = 0; solver < count; solver++) {
            if (solver_is_optimal(&where.puzzle->solvers[solver]) != bounded) {
                standings[solver] = (standing){.solver = solver, .bounded = bounded};
                stand(where, m, best, &standings[solver]);
            }
        }
        free(best);
    }
    standings_sort(standings, count);
    return standings;
}

ratio solver_ratio(slice where, size_t solver, size_t reference, metric m) {
    sample logs = {0};
    for (size_t i = where.first; i < where.end; i++) {
        sample_add_log_ratio(&logs, finished_value(where.puzzle, i, solver, m),
                             finished_value(where.puzzle, i, reference, m));
    }
    ratio result = sample_take_ratio(&logs, solver == reference ? SIZE_MAX : FEWEST_INSTANCES);
    free(logs.values);
    return result;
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
