#include "base/parameters.h"

#include "base/compiler.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static const char byte_units[] = "KMGT";

const sb_parameter sb_threads_parameter = {
    "threads", "threads of one search; 0 leaves them to --threads", SB_INTEGER, 0, 1024, 0, NULL};

size_t sb_parameter_count(const sb_parameter *parameters) {
    size_t count = 0;
    while (parameters != NULL && parameters[count].key != NULL) {
        count++;
    }
    return count;
}

size_t sb_counter_count(const char *const *counters) {
    size_t count = 0;
    while (counters != NULL && counters[count] != NULL) {
        count++;
    }
    return count;
}

void sb_parameters_fill(const sb_parameter *parameters, double *values) {
    for (size_t i = 0; parameters != NULL && parameters[i].key != NULL; i++) {
        values[i] = parameters[i].usual;
    }
}

bool sb_parameter_takes(const sb_parameter *parameter, double value) {
    bool chosen = parameter->type == SB_CHOICE;
    double least = chosen ? 0 : parameter->least;
    double most = chosen ? (double)sb_counter_count(parameter->choices) - 1 : parameter->most;
    return value >= least && value <= most && (parameter->type == SB_REAL || value == floor(value));
}

// 0 for anything but nothing, or a unit such as K, KB or KiB.
static double byte_scale(const char *unit) {
    for (int i = 0; byte_units[i] != '\0'; i++) {
        if (strncasecmp(unit, &byte_units[i], 1) == 0 &&
            (unit[1] == '\0' || strcasecmp(unit + 1, "B") == 0 ||
             strcasecmp(unit + 1, "iB") == 0)) {
            return ldexp(1, 10 * (i + 1));
        }
    }
    return *unit == '\0';
}

bool sb_parameter_read(const sb_parameter *parameter, const char *text, double *value) {
    if (parameter->type == SB_CHOICE) {
        size_t index = 0;
        while (parameter->choices[index] != NULL &&
               strcasecmp(parameter->choices[index], text) != 0) {
            index++;
        }
        *value = (double)index;
        return parameter->choices[index] != NULL;
    }
    char *end = NULL;
    *value = strtod(text, &end);
    double scale = parameter->type == SB_BYTES ? byte_scale(end) : *end == '\0';
    *value = parameter->type == SB_BYTES ? floor(*value * scale) : *value;
    return end != text && strspn(text, "0123456789.eE-") >= (size_t)(end - text) && scale > 0 &&
           sb_parameter_takes(parameter, *value);
}

void sb_parameter_write(const sb_parameter *parameter, double value, char text[SB_VALUE_BYTES]) {
    if (parameter->type == SB_CHOICE) {
        snprintf(text, SB_VALUE_BYTES, "%s", parameter->choices[(size_t)value]);
    } else {
        snprintf(text, SB_VALUE_BYTES, "%.15g", value);
    }
}

static void write_briefly(FILE *out, const sb_parameter *parameter, double value) {
    int unit = 0;
    for (; parameter->type == SB_BYTES && unit < 4 && value > 0 && fmod(value, 1024) == 0; unit++) {
        value /= 1024;
    }
    char text[SB_VALUE_BYTES];
    sb_parameter_write(parameter, value, text);
    fprintf(out, "%s%.*s", text, unit > 0, &byte_units[max_int(unit - 1, 0)]);
}

void sb_parameter_describe(const sb_parameter *parameter, char *text, size_t size) {
    static const char *const kinds[] = {
        [SB_INTEGER] = "a whole number", [SB_REAL] = "a number", [SB_BYTES] = "a size"};
    memset(text, 0, size);
    FILE *out = fmemopen(text, size - 1, "w");
    if (out == NULL) {
        return;
    }
    if (parameter->type == SB_CHOICE) {
        for (const char *const *choice = parameter->choices; *choice != NULL; choice++) {
            fprintf(out, "%s%s",
                    choice == parameter->choices ? ""
                    : choice[1]                  ? ", "
                                                 : " or ",
                    *choice);
        }
    } else {
        fprintf(out, "%s from ", kinds[parameter->type]);
        write_briefly(out, parameter, parameter->least);
        fputs(" to ", out);
        write_briefly(out, parameter, parameter->most);
    }
    fputs(" (default ", out);
    write_briefly(out, parameter, parameter->usual);
    fputc(')', out);
    fclose(out);
}
