// Other programs as solvers: --external, and the options that describe them.
// Bad input ends the program with EXIT_USAGE.
#ifndef BENCH_PLAN_EXTERNALS_H
#define BENCH_PLAN_EXTERNALS_H

#include "results/manifest.h"
#include <jansson.h>
#include <searchbench/puzzle.h>

typedef struct external_solver {
    const char *name;
    const char *written; // The name before sweeps were filled in.
    program_entry program;
    const sb_domain *domain; // NULL for every puzzle.
    bool restored;           // It comes from the manifest of an experiment that is being repeated.
    const char *directory;   // Where it runs; NULL for the current folder.
} external_solver;

typedef LIST(external_solver) external_list;

external_solver *externals_add(external_list *list, const char *name, const char *command,
                               const sb_domain *domain);
// From NAME=COMMAND or NAME:PUZZLE=COMMAND.
void externals_add_option(external_list *list, const char *text);
// Splits a name NAME:PUZZLE, once every puzzle is known.
void external_find_puzzle(external_solver *external);
const external_solver *externals_find(const external_list *list, const char *name);
void externals_free(external_list *list);

typedef enum description_kind {
    BOUND,
    ANSWER,
    MOVES,
    COUNTER,
    PERSISTENT,
    DESCRIPTION_KINDS
} description_kind;

// Takes the value of the option of that name. `sweep_values` holds, by solver's name, the values
// for {KEY}.
void externals_describe(external_list *list, description_kind kind, const char *text,
                        const json_t *sweep_values);

// The digest of each file that a command names, by its word there. `directory` may be NULL.
json_t *command_files(const char *command, const char *directory);

#endif
