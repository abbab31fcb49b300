// The options that limit each run, for every command that has them.
#ifndef BENCH_CLI_LIMIT_OPTIONS_H
#define BENCH_CLI_LIMIT_OPTIONS_H

#include <argp.h>

// Child parsers, whose input is a run_limits. The child's header is the place for the defaults.
extern const struct argp limit_parser;
extern const struct argp time_limit_parser;   // Without --memory-limit and --node-limit.
extern const struct argp memory_limit_parser; // --memory-limit alone.
extern const struct argp disk_parser;         // --scratch and --disk-limit, which the others lack.

#endif
