// Continuing an earlier experiment. What does not fit it ends the program with EXIT_USAGE, and
// only resume_begin_runs() writes to its folder.
#ifndef BENCH_RUN_RESUME_H
#define BENCH_RUN_RESUME_H

#include "run/experiment.h"

// Refuses any difference in the conditions.
void resume_check_conditions(const experiment_state *experiment);
// Puts the earlier solvers and repeats into a plan that has corpora but no solvers yet.
void resume_plan(experiment_state *experiment);

typedef struct earlier_rows {
    size_t whole_bytes;
    size_t column_count; // The extra ones.
    bool appendable;
} earlier_rows;

// Refuses any difference but added solvers, plugins and repeats, and notes this command. Then it
// tallies the rows in runs.csv, marks their runs in `done` and gives the plan their extra columns.
// With no resumed folder it does nothing.
earlier_rows resume_rows(experiment_state *experiment, bool *done);

// Readies runs.csv for rows with the plan's columns. If the file has others, or was saved in
// another way, it is replaced in one step. `rows` is zeroed for a new folder.
void resume_begin_runs(experiment_state *experiment, earlier_rows rows);

// Refuses runs of a solver whose --external or --plugin was not given again.
void resume_check_solvers(const run_plan *plan, const run_list *missing);

#endif
