// --domain, --puzzle and --plugin, which every command that deals with a puzzle has. Files are
// loaded once all options are read, so their order does not matter.
#ifndef BENCH_CLI_PUZZLE_OPTIONS_H
#define BENCH_CLI_PUZZLE_OPTIONS_H

#include <argp.h>

// A child parser, whose input is where to put the puzzle, or NULL if the user names none. That is
// done before its parent gets ARGP_KEY_END.
extern const struct argp puzzle_parser;
// The same options, but only noted in a run_settings.
extern const struct argp puzzle_noting_parser;

#endif
