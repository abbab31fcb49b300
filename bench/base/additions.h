// The files that a user adds: plugins, and puzzles in PSVN.
#ifndef BENCH_BASE_ADDITIONS_H
#define BENCH_BASE_ADDITIONS_H

#include <searchbench/puzzle.h>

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

// The puzzle that came from this file, or NULL.
const sb_domain *puzzle_of_file(const char *path);
// For a user's puzzle, its file and a digest of its rules. NULL for a built-in one.
const char *puzzle_file(const sb_domain *domain);
const char *puzzle_rules(const sb_domain *domain);
// What may be a mistake in its file.
void puzzle_tell_warnings(const sb_domain *domain);

#endif
