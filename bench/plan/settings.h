// What the user asked of an experiment, and what that comes to on this machine.
#ifndef BENCH_PLAN_SETTINGS_H
#define BENCH_PLAN_SETTINGS_H

#include "base/run_limits.h"
#include "plan/externals.h"

typedef struct run_settings {
    // It starts with the user's choices, and is complete once the runs are planned.
    experiment_manifest manifest;

    const char *out;
    const char *domain_name;
    const sb_domain *domain; // Set once the plugins are loaded.
    text_list corpora;
    text_list plugins; // With the files of --puzzle, which are kept and checked in the same way.
    text_list puzzles;

    // As they were written, until the sweeps are filled in.
    text_list solvers;
    external_list externals;
    text_list descriptions[DESCRIPTION_KINDS]; // Of the external programs.
    json_t *sweeps;                            // As for sweeps.h.
    json_t *sweep_values;                      // By solver's name: its values by key,
    json_t *families;                          // and its name as it was written.

    int jobs;
    bool seed_given;
    bool resume;
    bool dry_run;
    const sb_domain *(*vary)(const sb_domain *domain); // As that of a corpus_list.
} run_settings;

// Loads the plugins and puzzles, and sets `domain` if --domain or a lone --puzzle names one.
void settings_load_puzzles(run_settings *settings);
// Fills in the sweeps. Bad input ends the program with EXIT_USAGE.
void settings_expand(run_settings *settings);
// The two steps of that.
void settings_expand_externals(run_settings *settings);
void settings_expand_solvers(run_settings *settings);

// Whether they have the --external or the plugins that an earlier solver came from. Without those,
// its name could fall to a built-in solver.
bool settings_give(const run_settings *settings, const solver_entry *entry);
void settings_free(run_settings *settings);

// Fills in the manifest's `used`. `earlier_limit` is the memory limit that a resumed or repeated
// experiment has had, or 0.
void settings_share_machine(run_settings *settings, uint64_t earlier_limit);

#endif
