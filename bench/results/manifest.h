// Reading and saving manifest.json. Members that this release does not know are kept and ignored.
#ifndef BENCH_RESULTS_MANIFEST_H
#define BENCH_RESULTS_MANIFEST_H

#include <jansson.h>
#include <stdbool.h>

// NULL if the folder has none. One that is damaged, or of a later format, ends the program with
// EXIT_USAGE. Release it with json_decref().
json_t *manifest_load(const char *folder);
// Replaces the folder's manifest in one step, or ends the program with EXIT_FAILED.
void manifest_save(const char *folder, const json_t *manifest);

// A number to the 15 digits that the file keeps, so that a manifest equals itself once read back.
json_t *manifest_real(double number);

// Members by a dotted path such as "plan.limits.time_s". `json` may be NULL. What is absent or of
// another type gives NULL, NAN and "".
json_t *manifest_at(const json_t *json, const char *path);
double manifest_number(const json_t *json, const char *path);
const char *manifest_text(const json_t *json, const char *path);

bool manifest_is_stress(const json_t *manifest);

// The name of an entry of plan.solvers, without its allocator.
const char *solver_entry_name(const json_t *entry);
// The first entry with that name, or NULL.
const json_t *solver_entry_named(const json_t *entries, const char *name);

// The first difference at or below `path`, as "plan.seed is 1 in A_NAME and 2 in B_NAME", or NULL
// if there is none. The caller frees it.
char *manifest_difference(const json_t *a, const char *a_name, const json_t *b, const char *b_name,
                          const char *path);

#endif
