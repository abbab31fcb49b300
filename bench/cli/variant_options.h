// The options that choose a variant of a puzzle, for every command that has them.
#ifndef BENCH_CLI_VARIANT_OPTIONS_H
#define BENCH_CLI_VARIANT_OPTIONS_H

#include <argp.h>
#include <jansson.h>
#include <searchbench/puzzle.h>

// A child parser that needs no input: it keeps the choices until the puzzle is known.
extern const struct argp variant_parser;

// The puzzle with those choices made. One that it refuses ends the program with EXIT_USAGE.
const sb_domain *chosen_variant(const sb_domain *domain);

// The choices, as an object of texts by key. The caller releases it.
json_t *variant_choices(void);

#endif
