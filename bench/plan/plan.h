// The runs of an experiment: repeats x solvers x corpora x instances, numbered in that order.
#ifndef BENCH_PLAN_PLAN_H
#define BENCH_PLAN_PLAN_H

#include "base/digest.h"
#include "plan/settings.h"
#include "results/record.h"

#define MAX_RUNS 100000000
#define MAX_DOMAINS 16

typedef struct plan_corpus {
    char *name;
    corpus_file file;
    size_t domain; // As for sb_domain_at().
    digest digest;
    digest instances_digest;
    int pieces; // SB_UNKNOWN unless the harness made the instances.
    // The first answer given for each instance, against which later ones are checked.
    _Atomic uint64_t *claims;
} plan_corpus;

typedef struct plan_solver {
    char *name;
    char *label;           // The name, and its allocator when the experiment compares several.
    const char *allocator; // NULL for an external solver.
    const char *command;   // NULL unless it is one.
    // An earlier command ran it through an --external or a --plugin that this one lacks.
    bool absent;
    bool serves[MAX_DOMAINS];
    sb_solver resolved[MAX_DOMAINS];
} plan_solver;

typedef struct run_plan {
    plan_corpus *corpora; // In name order, so that the order of the arguments does not matter.
    size_t corpus_count;
    plan_solver *solvers;
    size_t solver_count;
    bool has_domain[MAX_DOMAINS];
    uint32_t repeats;

    // Set by plan_number_runs().
    uint32_t *first_runs; // Of each solver on each corpus, in the first repeat.
    uint32_t runs_per_repeat;
    uint32_t run_count;
} run_plan;

typedef struct planned_run {
    const plan_solver *solver;
    const plan_corpus *corpus;
    uint32_t instance; // From 0, as is `repeat`.
    uint32_t repeat;
} planned_run;

typedef struct run_list {
    uint32_t *numbers;
    size_t count;
} run_list;

// Building a plan. Bad input ends the program with EXIT_USAGE.

void plan_load_corpora(run_plan *plan, const text_list *paths, const sb_domain *domain);
// Takes over `name` and what `file` holds.
plan_corpus *plan_add_corpus(run_plan *plan, char *name, corpus_file file);
size_t plan_add_domain(run_plan *plan, const sb_domain *domain);

// Adds the solver once for each allocator, unless it is there. Call after the corpora are in.
// False if the name means nothing for any of their puzzles.
bool plan_add_solver(run_plan *plan, const run_settings *settings, const char *name,
                     sb_error *error);
// Adds those of --solvers. Without that option it adds the externals, the standard solvers if the
// plan had none, and the plugins' solvers if there are more plugins than a resumed plan had.
void plan_choose_solvers(run_plan *plan, const run_settings *settings, size_t earlier_plugins);
plan_solver *plan_append_solver(run_plan *plan, const char *name, const char *label);

void plan_number_runs(run_plan *plan);
void plan_free(run_plan *plan);

// Reading a numbered plan.

planned_run plan_run_at(const run_plan *plan, uint32_t number);

// The shard's runs, less those marked in `done`, in a seeded order that
// finishes each repeat before the next.
run_list plan_schedule(const run_plan *plan, const run_settings *settings, const bool *done);

static inline const sb_instance *run_instance(const planned_run *run) {
    return &run->corpus->file.corpus.instances[run->instance];
}

static inline const sb_solver *run_solver(const planned_run *run) {
    return &run->solver->resolved[run->corpus->domain];
}

static inline run_id run_identity(const planned_run *run) {
    return (run_id){run->corpus->file.domain->name, run->corpus->name, run->instance + 1,
                    run->solver->label, run->repeat + 1};
}

#endif
