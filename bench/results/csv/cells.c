#include "results/csv/cells.h"

#include "base/memory.h"
#include "base/typed.h"

#include <ctype.h>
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

static bool parse_cost(const char *text, bool decimal_comma, sb_decimal *cost) {
    const char *point = strpbrk(text, ".,");
    bool is_number = parse_number(text, decimal_comma, &cost->value);
    cost->decimals = strpbrk(text, "eE") != NULL
                         ? (cost->value == floor(cost->value) ? SB_EXACT : COST_DECIMALS)
                     : point != NULL ? (int)strlen(point + 1)
                                     : SB_EXACT;
    return is_number;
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
    case COLUMN_COST:
        *(sb_decimal *)value = NO_COST;
        return empty || parse_cost(text, decimal_comma, value) ||
               refuse(error, "column %s holds '%.40s', not a cost written as 12345 or 12.5",
                      col->name, text);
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

bool is_declared_column(const char *name) {
    return strncasecmp(name, PARAMETER_PREFIX, strlen(PARAMETER_PREFIX)) == 0 ||
           strncasecmp(name, COUNTER_PREFIX, strlen(COUNTER_PREFIX)) == 0;
}

// A key may have capitals of its own, but a prefix in capitals shows that all were added.
static char *extra_name(const char *cell) {
    char *name = checked_strdup(unguarded(cell));
    if (is_declared_column(name) && isupper((unsigned char)*name)) {
        for (char *at = name; *at; at++) {
            *at = (char)tolower((unsigned char)*at);
        }
    }
    return name;
}

// "Peak Bytes" is peak_bytes.
static bool spells(const char *cell, const char *name) {
    for (; *name; cell++, name++) {
        if (tolower((unsigned char)*cell) != *name && (*cell != ' ' || *name != '_')) {
            return false;
        }
    }
    return *cell == '\0';
}

static size_t find_column(const row_layout *layout, const char *name) {
    for (size_t i = 0; i < layout->column_count; i++) {
        if (spells(name, layout->columns[i].name)) {
            return i;
        }
    }
    return ABSENT;
}

// A user's own column that has no name, or another's, gets one so that its cells can be kept.
static bool settle_extra_names(file_header *header, sb_error *error) {
    name_set seen = {0};
    bool sound = true;
    for (size_t i = 0; sound && i < header->extra_count; i++) {
        char **name = &header->extra_names[i];
        if (is_declared_column(*name)) {
            sound = (is_utf8(*name) || refuse(error, "the header is not UTF-8")) &&
                    (names_find(&seen, *name) == NO_NAME ||
                     refuse(error, "two columns are named %.40s", *name));
        }
        while (**name == '\0' || names_find(&seen, *name) != NO_NAME) {
            char *numbered = checked_format("%s#%zu", *name, header->cell_of_extra[i] + 1);
            free(*name);
            *name = numbered;
        }
        names_add(&seen, *name);
    }
    names_free(&seen);
    return sound;
}

static bool is_in_order(const file_header *header, const row_layout *layout, size_t width) {
    size_t last = layout->column_count - 1;
    bool in_order = width == layout->column_count + header->extra_count;
    for (size_t i = 0; i <= last; i++) {
        in_order &= header->cell_of_column[i] == (i < last ? i : width - 1);
    }
    return in_order;
}

bool header_read(file_header *header, const row_layout *layout, const char *const *cells,
                 size_t count, sb_error *error) {
    header->cell_of_extra = checked_calloc(count, sizeof *header->cell_of_extra);
    header->extra_names = checked_calloc(count, sizeof *header->extra_names);
    header->extra_texts = checked_calloc(count, sizeof *header->extra_texts);
    for (size_t i = 0; i < layout->column_count; i++) {
        header->cell_of_column[i] = ABSENT;
    }
    for (size_t cell = 0; cell < count; cell++) {
        size_t i = find_column(layout, cells[cell]);
        if (i != ABSENT && header->cell_of_column[i] != ABSENT) {
            return refuse(error, "two columns are named %s", layout->columns[i].name);
        }
        if (i != ABSENT) {
            header->cell_of_column[i] = cell;
        } else if (layout->extras_offset != 0) {
            header->cell_of_extra[header->extra_count] = cell;
            header->extra_names[header->extra_count++] = extra_name(cells[cell]);
        }
    }
    for (size_t i = 0; i < layout->column_count; i++) {
        if (header->cell_of_column[i] == ABSENT && layout->columns[i].required) {
            return refuse(error, "no column is named %s; the first row must be the header",
                          layout->columns[i].name);
        }
    }
    header->width = count;
    header->in_order = is_in_order(header, layout, count);
    return settle_extra_names(header, error);
}

void header_free(file_header *header) {
    for (size_t i = 0; i < header->extra_count; i++) {
        free(header->extra_names[i]);
    }
    free(header->extra_names);
    free(header->extra_texts);
    free(header->cell_of_extra);
}
