// An experiment under way: what is to run, where its rows go, and how it has gone so far.
#ifndef BENCH_RUN_EXPERIMENT_H
#define BENCH_RUN_EXPERIMENT_H

#include "results/writer.h"
#include "run/kept_output.h"
#include "run/tally.h"

#include <sys/utsname.h>

// Called from any job with each row, those of a resumed folder too, and again if the row is refuted
// later. The record's strings last until it returns.
typedef void record_observer(void *context, const planned_run *run, const run_record *record);

typedef struct experiment_state {
    const run_settings *settings;
    run_resources resources;
    sb_limits table_limits;
    run_plan plan;
    digest *plugin_digests;
    folder_writer folder;
    output_keeper keeper;
    run_tally tally;
    size_t settled_corpora; // Those whose verdicts have been told.
    time_t started;
    struct utsname system;
    const char *host;
    const char *kernel;
    record_observer *observe; // May be NULL.
    void *observer;
    bool processes_warm; // A stress test performs runs many times, but warms up once.
} experiment_state;

// Checks the allocators and the externals' names. The plugins are loaded already. Writes nothing.
void experiment_begin(experiment_state *experiment, run_settings *settings);

// Numbers the runs and shares out the machine, once the solvers are chosen. `earlier` is the
// manifest of the experiment that this one resumes or repeats, or NULL.
void experiment_complete_plan(experiment_state *experiment, const json_t *earlier);

// Tells the user what to do with the folder.
void experiment_hint(const experiment_state *experiment);

// Closes the folder, frees everything and returns the exit status, unless a signal is passed on.
int experiment_end(experiment_state *experiment);

// Workers load plugins anew, so one that is rebuilt would change the experiment half way. If that
// has happened, this stops the experiment.
bool experiment_check_plugins(const experiment_state *experiment);

// A stress test lists each step as a corpus for each of its budgets, from the largest down.
static inline uint64_t corpus_memory_limit(const experiment_state *experiment,
                                           const plan_corpus *corpus) {
    size_t budgets = experiment->settings->budget_count;
    size_t place = (size_t)(corpus - experiment->plan.corpora);
    return budgets > 0 ? experiment->settings->budgets[budgets - 1 - place % budgets]
                       : experiment->resources.memory_limit;
}

// The threads that a solver's runs take.
static inline int binding_threads(const experiment_state *experiment,
                                  const solver_binding *binding) {
    int asked = binding->threads > 0 ? binding->threads : experiment->resources.threads;
    return binding->resolved.parallel ? asked : 1;
}

#endif
