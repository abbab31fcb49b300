// Other programs as solvers: --external, and --bound, --answer and --counter, which describe them.
// Bad input ends the program with EXIT_USAGE.
#ifndef BENCH_PLAN_EXTERNALS_H
#define BENCH_PLAN_EXTERNALS_H

#include <jansson.h>
#include <searchbench/puzzle.h>

// Owns what it points to.
typedef struct external_solver {
    char *name;
    char *written; // The name before sweeps were filled in.
    char *command;
    const sb_domain *domain; // NULL for every puzzle.
    double bound;
    char *answer;     // A pattern, or NULL if all its output is the answer.
    json_t *counters; // Patterns by name.
    bool restored;    // It comes from the manifest of an experiment that is being repeated.
    char *directory;  // Where it runs; NULL for the current folder.
} external_solver;

typedef struct external_list {
    external_solver *items;
    size_t count;
} external_list;

external_solver *externals_add(external_list *list, const char *name, const char *command,
                               const sb_domain *domain);
// From NAME=COMMAND or NAME:PUZZLE=COMMAND.
void externals_add_option(external_list *list, const char *text);
// Splits a name NAME:PUZZLE, once every puzzle is known.
void external_find_puzzle(external_solver *external);
const external_solver *externals_find(const external_list *list, const char *name);
void externals_free(external_list *list);

// Each takes the option's value. `sweep_values` holds, by solver's name, the values for {KEY}.
void externals_set_bound(external_list *list, const char *text, const json_t *sweep_values);
void externals_set_answer(external_list *list, const char *text);
void externals_add_counter(external_list *list, const char *text);

#endif
