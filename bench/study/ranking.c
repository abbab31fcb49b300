#include "study/ranking.h"

#include "base/array.h"

#include <stdlib.h>

double *best_values(slice where, metric m) {
    double *best = checked_calloc(where.end - where.first, sizeof *best);
    for (size_t i = where.first; i < where.end; i++) {
        double least = NAN;
        for (size_t solver = 0; solver < where.puzzle->solver_count; solver++) {
            double value = finished_value(where.puzzle, i, solver, m);
            least = value > 0 ? fmin(least, value) : least;
        }
        best[i - where.first] = least;
    }
    return best;
}

static standing stand(slice where, size_t solver, metric m, const double *best) {
    standing result = {.solver = solver};
    size_t measured = 0;
    for (size_t i = where.first; i < where.end; i++) {
        const outcome *o = outcome_at(where.puzzle, i, solver);
        result.attempted += o->runs != NULL;
        result.finished += outcome_finished(o);
        result.wrong |= o->status == STATUS_WRONG;
        if (outcome_finished(o) && o->value[m] > 0) {
            result.lag += log(o->value[m] / best[i - where.first]);
            measured++;
        }
    }
    result.lag = measured > 0 ? result.lag / (double)measured : INFINITY;
    return result;
}

static int best_first(const void *a, const void *b) {
    const standing *x = a;
    const standing *y = b;
    ORDER_BY(wrong)
    if (x->finished != y->finished) {
        return x->finished > y->finished ? -1 : 1;
    }
    ORDER_BY(lag)
    ORDER_BY(solver)
    return 0;
}

standing *rank_solvers(slice where, metric m) {
    size_t count = where.puzzle->solver_count;
    standing *standings = checked_calloc(count, sizeof *standings);
    double *best = best_values(where, m);
    for (size_t solver = 0; solver < count; solver++) {
        standings[solver] = stand(where, solver, m, best);
    }
    free(best);
    qsort(standings, count, sizeof *standings, best_first);
    return standings;
}

ratio solver_ratio(slice where, size_t solver, size_t reference, metric m, const bool *among) {
    sample logs = {0};
    for (size_t i = where.first; i < where.end; i++) {
        if (among == NULL || among[i]) {
            sample_add_log_ratio(&logs, finished_value(where.puzzle, i, solver, m),
                                 finished_value(where.puzzle, i, reference, m));
        }
    }
    ratio result = solver == reference && logs.count > 0 ? (ratio){1, NAN, NAN, logs.count}
                                                         : sample_take_ratio(&logs);
    free(logs.values);
    return result;
}

double solver_noise(const puzzle *p, size_t solver, metric m) {
    sample repeats = {0};
    sample deviations = {0};
    for (size_t i = 0; i < p->instance_count; i++) {
        const outcome *o = outcome_at(p, i, solver);
        if (outcome_finished(o) && o->run_count > 1) {
            for (size_t r = 0; r < o->run_count; r++) {
                sample_add_log_ratio(&repeats, o->runs[r].value[m], 1);
            }
            sample_add(&deviations, sample_take_deviation(&repeats));
        }
    }
    double noise = expm1(sample_take_median(&deviations));
    free(repeats.values);
    free(deviations.values);
    return noise;
}
