// Finding the library's puzzles and solvers by name.
#ifndef BENCH_BASE_CATALOGUE_H
#define BENCH_BASE_CATALOGUE_H

#include "base/typed.h"
#include <searchbench/puzzle.h>
#include <searchbench/search.h>

// These two end the program with EXIT_USAGE and the reason. Load plugins first.
const sb_domain *find_domain(const char *name);
sb_solver find_solver(const char *name, const sb_domain *domain);

bool entry_serves(const sb_entry *entry, const sb_domain *domain);

// The puzzles' names with commas between, for messages. The caller frees it.
char *domain_names(void);
char *domain_extensions(void);

// The files that a user adds: plugins, and puzzles in PSVN.

// A heuristic may be for another file's puzzle, so every file takes one step before any the next.
typedef enum loading_step { LOAD_PUZZLES, LOAD_SOLVERS, LOADING_STEPS } loading_step;

// False, with the cause, on failure.
bool addition_try(const char *path, loading_step step, sb_error *error);
// These end the program with EXIT_USAGE and file, line and cause.
void addition_load(const char *path, loading_step step);
void additions_load(char *const *paths, size_t count);

// Whether it is a shared library; any other file is read as PSVN.
bool addition_is_library(const char *path);
bool any_plugin_is_loaded(void);
// The name of the file behind each part of a solver's name that a plugin gave. The caller frees it.
text_list plugins_of_solver(const char *name);

// The puzzle that came from this file, or NULL.
const sb_domain *puzzle_of_file(const char *path);
// For a user's puzzle, its file and a digest of its rules. NULL for a built-in one.
const char *puzzle_file(const sb_domain *domain);
const char *puzzle_rules(const sb_domain *domain);
// What may be a mistake in its file.
void puzzle_tell_warnings(const sb_domain *domain);

#endif
