// The figures of a run, and of a solver on an instance. An unknown figure is NAN.
#ifndef BENCH_STUDY_OUTCOME_H
#define BENCH_STUDY_OUTCOME_H

#include "study/study.h"

double run_value(const study *s, const study_run *run, metric m); // Not METRIC_COST_RATIO.
run_claim run_claim_of(const study *s, const study_run *run);
const study_solution *run_solutions(const study *s, const study_run *run,
                                    size_t *count); // Those that it announced.
// These are "" where there is none.
const char *run_note(const study *s, const study_run *run);
const char *run_kept(const study *s, const study_run *run);

static inline bool same_instance(const study_run *a, const study_run *b) {
    return a->domain == b->domain && a->corpus == b->corpus && a->instance == b->instance;
}

// One solver on one instance. It is finished only if every repeat finished.
typedef struct outcome {
    const study *study;
    const study_instance *instance;
    const study_run *runs; // In order of repeat; NULL if the solver has not run this instance.
    uint32_t run_count;
    run_status status; // The worst of the repeats.
    bool disputed;
} outcome;

outcome outcome_at(const puzzle *p, size_t instance, size_t solver);
double outcome_value(outcome o, metric m); // The median over the repeats.

double cost_over_best(outcome o, double cost);

static inline bool outcome_finished(outcome o) {
    return o.runs != NULL && status_finished(o.status);
}

// NAN unless the solver finished the instance.
double finished_value(const puzzle *p, size_t instance, size_t solver, metric m);

// What all of a solver's shared tables cost on one puzzle.
typedef struct table_bill {
    size_t count;
    double seconds;
    double bytes;     // Of the largest.
    unsigned sources; // A bit for each table_source.
} table_bill;

table_bill solver_tables(const puzzle *p, size_t solver);
const char *table_bill_source(table_bill bill); // Such as "built"; "" if there is no table.

#endif
