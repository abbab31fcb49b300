// The options that `run`, `rerun` and `stress` share.
#ifndef BENCH_CLI_RUN_OPTIONS_H
#define BENCH_CLI_RUN_OPTIONS_H

#include "plan/settings.h"

#include <argp.h>

// A child parser, whose input is a run_settings from default_settings().
extern const struct argp experiment_parser;

// The keys below this are the shared parser's.
#define FIRST_OWN_OPTION 512

// Call before argp_parse(), which reorders the arguments. Release with settings_free().
run_settings default_settings(const char *command, int argc, char **argv);

#endif
