// The runs of an experiment: repeats x solvers x corpora x instances.
#ifndef BENCH_PLAN_PLAN_H
#define BENCH_PLAN_PLAN_H

#include "base/corpus.h"
#include "plan/settings.h"
#include "results/numbering.h"

// Where the claims about one instance's least cost lie.
typedef struct claim_range {
    _Atomic double highest_least;
    _Atomic double minus_cheapest;
} claim_range;

typedef struct plan_corpus {
    corpus_entry entry;
    corpus_file file;
    size_t puzzle;       // In the plan's list.
    int pieces;          // SB_UNKNOWN unless the harness made the instances.
    claim_range *claims; // By instance.
} plan_corpus;

// A solver on one of the plan's puzzles.
typedef struct solver_binding {
    bool serves;
    sb_solver resolved; // Zeroed for an external or absent one.
    double bound;
    int threads; // Those that its name asks for, or 0.

    // Set by plan_name_columns().
    char **cells; // For each extra column: a parameter's value, or NULL.
    uint32_t *counter_columns;
    size_t counter_count;
} solver_binding;

typedef struct plan_solver {
    const char *name;
    const char *label;     // The name, and its allocator when the experiment compares several.
    const char *allocator; // NULL for an external solver.
    const external_solver *external;
    const char *family;
    json_t *sweep; // Values by key, or NULL. Borrowed, as is the next.
    // Its entry in a resumed manifest, if it came from an --external or a --plugin that this
    // command lacks.
    const solver_entry *absent;
    solver_binding *bindings; // By puzzle.
} plan_solver;

typedef struct run_plan {
    experiment_manifest *manifest; // Which lists its corpora and solvers, once they are numbered.
    // Each set of rules among the corpora. Variants of one puzzle share its name.
    const sb_domain **puzzles;
    size_t puzzle_count;
    plan_corpus *corpora; // In name order, so that the order of the arguments does not matter.
    size_t corpus_count;
    plan_solver *solvers;
    size_t solver_count;
    name_set columns; // The extra ones of runs.csv.

    // Set by plan_number_runs().
    run_numbering numbering;
} run_plan;

typedef struct planned_run {
    const plan_solver *solver;
    const plan_corpus *corpus;
    uint32_t instance; // From 0, as is `repeat`.
    uint32_t repeat;
    uint32_t number;
} planned_run;

typedef LIST(uint32_t) run_list; // Their numbers.

// Building a plan, in this order. Bad input ends the program with EXIT_USAGE.

void plan_load_corpora(run_plan *plan, const run_settings *settings);
// Takes over what `file` holds.
plan_corpus *plan_add_corpus(run_plan *plan, const char *name, corpus_file file);
size_t plan_add_puzzle(run_plan *plan, const sb_domain *domain);

// Adds the solver once for each allocator, unless it is there or serves none of the puzzles. Tells
// the user why it skips any. False, with the cause, if there is no such solver.
bool plan_add_solver(run_plan *plan, const run_settings *settings, const char *name,
                     sb_error *error);
// Adds those of --solvers. Without that option it adds the externals, the standard solvers if the
// plan had none, and the plugins' solvers if there are more plugins than a resumed plan had.
void plan_choose_solvers(run_plan *plan, const run_settings *settings, size_t earlier_plugins);
// It serves no puzzle yet.
plan_solver *plan_append_solver(run_plan *plan, const char *name, const char *label);

void plan_number_runs(run_plan *plan);
// Adds the solvers' parameters and counters to any columns that the plan has.
void plan_name_columns(run_plan *plan);
void plan_free(run_plan *plan);

// Reading a numbered plan.

planned_run plan_run_at(const run_plan *plan, uint32_t number);

// The shard's runs, less those marked in `done`, in a seeded order that
// finishes each repeat before the next.
run_list plan_schedule(const run_plan *plan, const bool *done);

static inline bool binding_is_plugin(const solver_binding *binding) {
    return binding->resolved.domain && sb_solver_is_plugin(&binding->resolved);
}

static inline const sb_instance *run_instance(const planned_run *run) {
    return &run->corpus->file.corpus.instances[run->instance];
}

static inline const solver_binding *run_binding(const planned_run *run) {
    return &run->solver->bindings[run->corpus->puzzle];
}

static inline run_id run_identity(const planned_run *run) {
    return (run_id){run->corpus->file.domain->name, run->corpus->entry.name, run->instance + 1,
                    run->solver->label, run->repeat + 1};
}

// A place for each pair of solver and puzzle, below solver_count x puzzle_count.
static inline size_t run_pair(const run_plan *plan, const planned_run *run) {
    return (size_t)(run->solver - plan->solvers) * plan->puzzle_count + run->corpus->puzzle;
}

#endif
