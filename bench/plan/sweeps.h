// --sweep: each {KEY} in a solver's name or command takes each of the key's values in turn.
// Bad input ends the program with EXIT_USAGE.
#ifndef BENCH_PLAN_SWEEPS_H
#define BENCH_PLAN_SWEEPS_H

#include <jansson.h>
#include <stdbool.h>

#define MAX_SOLVERS 1000 // In one experiment, which is as many as `report` takes.
#define KEY_RULE "letters, digits, _ and - that starts with a letter"

// Of the key or counter's name at the start of `text`; 0 if there is none.
size_t key_length(const char *text);

// `sweeps` is an object with an array of texts for each key. This adds KEY=V1,V2,...
void sweeps_add_option(json_t *sweeps, const char *text);
// Adds a value unless the key has it.
void sweeps_add_value(json_t *sweeps, const char *key, const char *value);

// The next {KEY} at or after `text`, or NULL. A shell's ${KEY} is none.
const char *next_placeholder(const char *text);

bool sweep_is_used(const char *text, const char *key);

// An array with an object of values by key for each combination of the keys that the two texts
// use. Without any it holds one empty object. Release it with json_decref().
json_t *sweep_points(const json_t *sweeps, const char *name, const char *command);

// Leaves alone the keys that `point` lacks; it may be NULL. The caller frees the text.
char *sweep_fill(const char *text, const json_t *point);

#endif
