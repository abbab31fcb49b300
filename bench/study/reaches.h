// The answer of a stress test: how far each solver gets within each budget, by results/reach.h.
#ifndef BENCH_STUDY_REACHES_H
#define BENCH_STUDY_REACHES_H

#include "render/table.h"
#include "study/outcome.h"

typedef struct solver_reach {
    size_t solver;
    double budget;
    size_t step;     // From 1; 0 if it passed none.
    size_t instance; // One of that step.
    bool gave_out;   // It lost the next step. If not, the test ended first.
    const char *stopped_by;
    size_t largest; // The finished search that stored most, or the puzzle's instance_count.
} solver_reach;

// A solver's reaches stand together, by rising budget. The solver that gets furthest is first.
typedef struct reach_list {
    const puzzle *puzzle;
    solver_reach *items;
    size_t count;
    bool inferred; // Some folder ran only its largest budget, as release 1.0.0 did.
} reach_list;

// It is empty unless some solver is from a stress test.
reach_list reaches_find(const puzzle *p);
void reaches_free(reach_list *reaches);

// Gives an empty table its columns, rows and caption.
void reaches_tabulate(const reach_list *reaches, table *t);

// Of that largest search; NAN if there is none.
double reach_value(const puzzle *p, const solver_reach *reach, metric m);
double reach_memory(const puzzle *p, const solver_reach *reach); // With its tables.
double reach_bytes_per_state(const puzzle *p, const solver_reach *reach);

#endif
