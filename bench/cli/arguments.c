#include "cli/arguments.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#define MAX_SECONDS 1e9
#define MAX_BYTES 0x1p60

typedef struct unit {
    const char *name;
    double scale;
} unit;

static const unit no_units[] = {{"", 1}, {0}};
static const unit time_units[] = {{"", 1}, {"ms", 1e-3}, {"s", 1}, {"m", 60}, {"h", 3600}, {0}};
static const unit size_units[] = {
    {"", 1},         {"B", 1},       {"K", 0x1p10},   {"KB", 0x1p10},  {"KiB", 0x1p10},
    {"M", 0x1p20},   {"MB", 0x1p20}, {"MiB", 0x1p20}, {"G", 0x1p30},   {"GB", 0x1p30},
    {"GiB", 0x1p30}, {"T", 0x1p40},  {"TB", 0x1p40},  {"TiB", 0x1p40}, {0},
};

// False for what strtod() takes but no user means: spaces, hexadecimal, "inf" and "nan".
static bool read_quantity(const char *text, const unit *units, double *value) {
    char *end = NULL;
    double number = strtod(text, &end);
    if (end == text || strspn(text, "0123456789.eE+-") < (size_t)(end - text)) {
        return false;
    }
    for (; units->name; units++) {
        if (strcasecmp(end, units->name) == 0) {
            *value = number * units->scale;
            return true;
        }
    }
    return false;
}

uint64_t count_argument(const struct argp_state *state, const char *option, const char *text,
                        uint64_t least, uint64_t most) {
    errno = 0;
    uint64_t count = strtoull(text, NULL, 10);
    if (!*text || text[strspn(text, "0123456789")] || errno || count < least || count > most) {
        argp_error(state, "%s takes a whole number from %" PRIu64 " to %" PRIu64 ", not '%s'",
                   option, least, most, text);
    }
    return count;
}

double number_argument(const struct argp_state *state, const char *option, const char *text,
                       double least, double most) {
    double number = 0;
    if (!read_quantity(text, no_units, &number) || number < least || number > most) {
        argp_error(state, "%s takes a number from %g to %g, not '%s'", option, least, most, text);
    }
    return number;
}

double seconds_argument(const struct argp_state *state, const char *option, const char *text) {
    double seconds = 0;
    if (!read_quantity(text, time_units, &seconds) || seconds <= 0 || seconds > MAX_SECONDS) {
        argp_error(state, "%s takes seconds above 0 and up to %g, such as 30, 0.5 or 2h, not '%s'",
                   option, MAX_SECONDS, text);
    }
    return seconds;
}

uint64_t size_argument(const struct argp_state *state, const char *option, const char *text) {
    double bytes = 0;
    if (!read_quantity(text, size_units, &bytes) || bytes < 1 || bytes > MAX_BYTES) {
        argp_error(state, "%s takes a size above 0, such as 512M or 1.5G, not '%s'", option, text);
    }
    return (uint64_t)bytes;
}
