// Getting an experiment's settings and inputs back from its folder. What cannot be restored is
// named on standard error.
#ifndef BENCH_RERUN_RESTORE_H
#define BENCH_RERUN_RESTORE_H

#include "plan/plan.h"

typedef struct earlier_experiment {
    const char *folder;
    const json_t *manifest;
} earlier_experiment;

// Limits, repeats, seed and the like, wherever the user gave none.
void restore_options(earlier_experiment earlier, run_settings *settings);

// Loads the user's plugins and puzzles, and the stored ones that they do not replace.
void restore_plugins(earlier_experiment earlier, run_settings *settings);

// The puzzle for an entry of plan.corpora, or NULL. A built-in one never stands in for a user's.
const sb_domain *restore_puzzle(const json_t *corpus);

// Fills in sweeps, and brings back the external programs. In --solvers, an algorithm that ran only
// with options stands for all those variants. Without that option it lists every earlier solver,
// and returns true.
bool restore_solvers(earlier_experiment earlier, run_settings *settings);

// Takes each corpus from the folder, or else from the files that the user named. Returns how many
// are left out.
size_t restore_corpora(earlier_experiment earlier, const run_settings *settings, run_plan *plan);

#endif
