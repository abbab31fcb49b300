// An experiment under way: what is to run, where its rows go, and how it has gone so far.
#ifndef BENCH_RUN_EXPERIMENT_H
#define BENCH_RUN_EXPERIMENT_H

#include "results/writer.h"
#include "run/kept_output.h"
#include "run/tally.h"

// Called from any job with each row, those of a resumed folder too, and again if the row is refuted
// later. The record's strings last until it returns.
typedef void record_observer(void *context, const planned_run *run, const run_record *record);

typedef struct experiment_state {
    run_settings *settings;
    experiment_manifest *manifest; // That of the settings.
    experiment_manifest resumed; // That of the folder which it goes on with, if it has a document.
    sb_limits table_limits;
    run_plan plan;
    folder_writer folder;
    output_keeper keeper;
    run_tally tally;
    size_t settled_corpora;    // Those whose verdicts have been told.
    double started;            // By CLOCK_REALTIME.
    _Atomic bool *has_counted; // By extra column: an external program has filled it. One more says
                               // that one has run.
    record_observer *observe;  // May be NULL.
    void *observer;
    bool processes_warm; // A stress test performs runs many times, but warms up once.
} experiment_state;

// The work of `run`. Returns the exit status.
int run_experiment(run_settings *settings);

// Its steps, which `rerun` and `stress` take too.

// Checks the allocators and the externals' names. The plugins are loaded already. Writes nothing.
void experiment_begin(experiment_state *experiment, run_settings *settings);

// Numbers the runs and shares out the machine, once the solvers are chosen. `earlier` is the
// manifest of the experiment that this one resumes or repeats.
void experiment_complete_plan(experiment_state *experiment, const experiment_manifest *earlier);
// Loads `resumed` if --resume finds an experiment. Unless this is a dry run, it takes the folder's
// lock first.
bool experiment_find_resumed(experiment_state *experiment);
// Makes the folder if need be, and saves the manifest there.
void experiment_save(experiment_state *experiment);
// Performs a complete plan.
void experiment_perform(experiment_state *experiment);

// Tells the user what to do with the folder.
void experiment_hint(const experiment_state *experiment);

// Closes the folder, frees everything and returns the exit status, unless a signal is passed on.
int experiment_end(experiment_state *experiment);

// Workers load plugins anew, so one that is rebuilt would change the experiment half way. If that
// has happened, this stops the experiment.
bool experiment_check_plugins(const experiment_state *experiment);

static inline uint64_t corpus_memory_limit(const experiment_state *experiment,
                                           const plan_corpus *corpus) {
    return corpus->entry.budget > 0 ? corpus->entry.budget
                                    : experiment->manifest->used.memory_limit;
}

// The threads that a solver's runs take.
static inline int binding_threads(const experiment_state *experiment,
                                  const solver_binding *binding) {
    int asked = binding->threads > 0 ? binding->threads : experiment->manifest->used.threads;
    return binding->resolved.parallel ? asked : 1;
}

#endif
