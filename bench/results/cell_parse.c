#include "results/cell_parse.h"

#include "base/strings.h"

#include <math.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define LARGEST_NUMBER 9e18

bool refuse(sb_error *error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->cause, sizeof error->cause, format, arguments);
    va_end(arguments);
    return false;
}

// The form that row_format() writes, with few enough digits to be exact in a double.
static bool parse_plain_number(const char *text, double *value) {
    uint64_t digits = 0;
    double scale = 1;
    const char *at = text;
    for (; *at >= '0' && *at <= '9'; at++) {
        digits = digits * 10 + (uint64_t)(*at - '0');
    }
    if (*at == '.' && at != text) {
        for (at++; *at >= '0' && *at <= '9'; at++) {
            digits = digits * 10 + (uint64_t)(*at - '0');
            scale *= 10;
        }
    }
    *value = (double)digits / scale;
    return *at == '\0' && at - text <= 15;
}

static bool parse_number(const char *text, bool decimal_comma, double *value) {
    if (parse_plain_number(text, value)) {
        return true;
    }
    char copy[64];
    size_t length = strlen(text);
    if (length >= sizeof copy || strspn(text, "0123456789.,eE+-") != length) {
        return false;
    }
    memcpy(copy, text, length + 1);
    char *comma = strchr(copy, ',');
    if (comma != NULL && decimal_comma) {
        *comma = '.';
    }
    char *end = NULL;
    *value = strtod(copy, &end);
    return *end == '\0' && *value >= 0 && *value < LARGEST_NUMBER;
}

// "12.0" and "1.2E+07" are counts. "12.000" may be twelve or twelve thousand, so it is not.
static bool parse_count(const char *text, bool decimal_comma, int64_t *count) {
    double value = 0;
    if (!parse_number(text, decimal_comma, &value)) {
        return false;
    }
    *count = (int64_t)value;
    size_t length = strlen(text);
    bool grouped = length > 4 && (text[length - 4] == '.' || text[length - 4] == ',') &&
                   strpbrk(text, "eE") == NULL;
    return (double)*count == value && !grouped;
}

static bool parse_choice(const char *const *choices, const char *text, int *choice) {
    for (*choice = 0; choices[*choice] != NULL; ++*choice) {
        if (strcasecmp(choices[*choice], text) == 0) {
            return true;
        }
    }
    return false;
}

static bool parse_factor(const char *text, bool decimal_comma, double *factor) {
    *factor = INFINITY;
    return strcasecmp(text, "inf") == 0 ||
           (parse_number(text, decimal_comma, factor) && *factor >= 1);
}

static double signed_number(const char *text, bool decimal_comma) {
    bool negative = text != NULL && *text == '-';
    double value = 0;
    if (text == NULL || text[negative] == '\0' ||
        !parse_number(text + negative, decimal_comma, &value)) {
        return NAN;
    }
    return negative ? -value : value;
}

double extra_number(const extra_cells *extras, size_t index) {
    return signed_number(extras->texts[index], false);
}

void use_decimal_point(char *text) {
    char *comma = strchr(text, ',');
    if (comma != NULL && !isnan(signed_number(text, true))) {
        *comma = '.';
    }
}

const char *unguarded(const char *text) {
    return text + (*text == '\'' && text_needs_guard(text));
}

bool cell_parse(const column *col, const char *text, bool decimal_comma, void *row,
                sb_error *error) {
    void *value = (char *)row + col->offset;
    bool empty = *text == '\0';
    if (empty && col->required) {
        return refuse(error, "column %s is empty", col->name);
    }
    switch (col->kind) {
    case COLUMN_TEXT:
        *(const char **)value = unguarded(text);
        return empty || is_utf8(text) ||
               refuse(error, "column %s is not UTF-8; save the file as CSV UTF-8", col->name);
    case COLUMN_COUNT:
        *(int64_t *)value = SB_UNKNOWN;
        return empty || parse_count(text, decimal_comma, value) ||
               refuse(error, "column %s holds '%.40s', not a whole number written as 12345",
                      col->name, text);
    case COLUMN_SECONDS:
        *(double *)value = SB_UNKNOWN;
        return empty || parse_number(text, decimal_comma, value) ||
               refuse(error, "column %s holds '%.40s', not seconds written as 1234.5", col->name,
                      text);
    case COLUMN_FACTOR:
        *(double *)value = 0;
        return empty || parse_factor(text, decimal_comma, value) ||
               refuse(error, "column %s holds '%.40s', not a number from 1 up, or inf", col->name,
                      text);
    case COLUMN_CHOICE:
        return parse_choice(col->choices, text, value) ||
               refuse(error, "unknown %s '%.40s'", col->name, text);
    }
    return false;
}
