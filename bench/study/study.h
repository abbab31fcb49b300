// A result folder in memory: for each puzzle, a matrix of instances by solvers.
//
// Names are in the order of the manifest's plan, and then in alphabetical order, so nothing that
// is made from a study depends on the order of the rows.
#ifndef BENCH_STUDY_STUDY_H
#define BENCH_STUDY_STUDY_H

#include "base/names.h"
#include "render/table.h"
#include "results/manifest.h"
#include "results/record.h"

typedef enum metric {
    METRIC_WALL,
    METRIC_CPU,
    METRIC_MEMORY, // peak_bytes; for an external program, which has none, max_rss_bytes.
    METRIC_RSS,
    METRIC_EXPANDED,
    METRIC_STORED,
    METRIC_ALLOCATIONS,
    METRIC_COUNT
} metric;

typedef struct metric_name {
    const char *key;
    const char *label;
    unit unit;
} metric_name;

extern const metric_name metric_names[METRIC_COUNT];

typedef struct study_run {
    uint32_t domain, corpus, solver;
    run_status status;
    int64_t instance, repeat;
    size_t line;
    double length, size, pieces, initial_h; // NAN when unknown, as are the values.
    double value[METRIC_COUNT];
    double table_s, table_bytes;
    bool memory_is_rss;
    char *note; // Only for a wrong or crashed run.
} study_run;

// One solver on one instance. It is finished only if every repeat finished.
typedef struct outcome {
    const study_run *runs; // In order of repeat; NULL if the solver has not run this instance.
    uint32_t run_count;
    run_status status;          // The worst of the repeats.
    double value[METRIC_COUNT]; // Medians over the repeats.
} outcome;

typedef struct study_instance {
    uint32_t corpus;
    int64_t number;
    double size, pieces;
    double length; // -1 when unsolvable; NAN when nothing finished, or runs disagree.
    bool disputed; // Finished runs give different answers.
} study_instance;

// What holds for a solver over one puzzle.
typedef struct study_solver {
    const char *name;
    uint32_t number;             // In the whole study; it fixes the solver's colour.
    double table_s, table_bytes; // The largest of any run.
    bool memory_is_rss;
} study_solver;

typedef struct puzzle {
    const char *name;
    study_solver *solvers;
    size_t solver_count;
    study_instance *instances; // Those of one corpus stand together.
    size_t instance_count;
    outcome *outcomes;
} puzzle;

typedef struct study {
    const char *folder;
    json_t *manifest; // NULL if the folder has none.
    name_table domains, corpora, solvers;
    size_t planned_domains, planned_corpora, planned_solvers; // The first so many of each.
    study_run *runs;
    size_t run_count;
    size_t row_count; // In the file, chosen or not.
    puzzle *puzzles;
    size_t puzzle_count;
    double clock_tick; // The step of the recorded times. A time of 0 is counted as one tick.
} study;

// Keeps only the `chosen` solvers, unless there are none. Bad input ends the program.
study study_load(const char *folder, const name_table *chosen);
void study_free(study *s);

// Searches by name and number. These give NULL, or the count, for what is not there.
const puzzle *study_puzzle(const study *s, const char *name);
size_t puzzle_solver(const puzzle *p, const char *name);
size_t puzzle_instance(const puzzle *p, uint32_t corpus, int64_t number);

// The instance after the last one in the corpus of instance `first`.
size_t corpus_end(const puzzle *p, size_t first);

static inline void table_add_solver(table *t, const study_solver *solver) {
    table_add_series(t, solver->name, solver->number);
}

static inline const outcome *outcome_at(const puzzle *p, size_t instance, size_t solver) {
    return &p->outcomes[solver * p->instance_count + instance];
}

static inline bool outcome_finished(const outcome *o) {
    return o->runs != NULL && status_finished(o->status);
}

static inline double known_count(int64_t count) {
    return count < 0 ? NAN : (double)count;
}

// NAN unless the solver finished the instance.
static inline double finished_value(const puzzle *p, size_t instance, size_t solver, metric m) {
    const outcome *o = outcome_at(p, instance, solver);
    return outcome_finished(o) ? o->value[m] : NAN;
}

// The answer of a finished run, as in a .ans file; NAN for any other run.
static inline double run_answer(const study_run *run) {
    return run->status == STATUS_UNSOLVABLE ? SB_UNSOLVABLE_LENGTH
           : run->status == STATUS_SOLVED   ? run->length
                                            : NAN;
}

#endif
