// Strict option values for argp parsers. A bad one ends the program with EXIT_USAGE and a message
// that names `option`, which is spelled as the user would type it: "--jobs".
#ifndef BENCH_CLI_ARGUMENTS_H
#define BENCH_CLI_ARGUMENTS_H

#include "base/catalogue.h"
#include "base/run_limits.h"

#include <argp.h>

// Decimal digits only.
uint64_t count_argument(const struct argp_state *state, const char *option, const char *text,
                        uint64_t least, uint64_t most);
// A decimal number, with a fraction or an exponent if need be.
double number_argument(const struct argp_state *state, const char *option, const char *text,
                       double least, double most);
// Above zero. Seconds, unless followed by ms, s, m or h.
double seconds_argument(const struct argp_state *state, const char *option, const char *text);
// Above zero. Bytes, unless followed by K, M, G or T (powers of 1024; "MB" and "MiB" mean "M").
uint64_t size_argument(const struct argp_state *state, const char *option, const char *text);

#endif
