// An experiment under way: what is to run, where its rows go, and how it has gone so far.
#ifndef BENCH_RUN_EXPERIMENT_H
#define BENCH_RUN_EXPERIMENT_H

#include "results/writer.h"
#include "run/tally.h"

// Called from any job with each row. The record's strings last until it returns.
typedef void record_observer(void *context, const planned_run *run, const run_record *record);

typedef struct experiment_state {
    const run_settings *settings;
    run_resources resources;
    run_plan plan;
    digest *plugin_digests;
    folder_writer folder;
    run_tally tally;
    time_t started;
    record_observer *observe; // May be NULL.
    void *observer;
} experiment_state;

// Loads the plugins and checks the allocators and the externals' names. Writes nothing.
void experiment_begin(experiment_state *experiment, const run_settings *settings);

// Closes the folder, frees everything and returns the exit status, unless a signal is passed on.
int experiment_end(experiment_state *experiment);

// Workers load plugins anew, so one that is rebuilt would change the experiment half way. If that
// has happened, this stops the experiment.
bool experiment_check_plugins(const experiment_state *experiment);

#endif
