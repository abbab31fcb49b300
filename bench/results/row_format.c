// A small solve takes a few microseconds, so printf() here would be a visible share of a run.
#include "results/columns.h"

#include <csv.h>
#include <string.h>

#define NUMBER_MAX_BYTES 32
#define NANOSECONDS 1000000000U

bool text_needs_guard(const char *text) {
    // Looking past apostrophes lets the reader tell the added one from the name's own.
    while (*text == '\'') {
        text++;
    }
    return *text == '=' || *text == '+' || *text == '-' || *text == '@' || *text == '\t' ||
           *text == '\r';
}

char *text_cell_format(const char *text, char *out) {
    if (text == NULL || *text == '\0') {
        return out;
    }
    size_t length = strcspn(text, ",;\"\t\r\n");
    if (text_needs_guard(text)) {
        length = strlen(text);
        char *end = out + 1 + csv_write(out + 1, 2 * length + 2, text, length);
        out[0] = '"';
        out[1] = '\'';
        return end;
    }
    if (text[length] == '\0' && text[0] != ' ' && text[length - 1] != ' ') {
        return mempcpy(out, text, length);
    }
    length = strlen(text);
    return out + csv_write(out, TEXT_CELL_BOUND(length), text, length);
}

static char *format_digits(uint64_t value, int width, char *out) {
    for (int i = width - 1; i >= 0; i--) {
        out[i] = (char)('0' + value % 10);
        value /= 10;
    }
    return out + width;
}

static char *format_count(int64_t value, char *out) {
    if (value < 0) {
        return out;
    }
    int width = 1;
    for (uint64_t power = 10; power <= (uint64_t)value; power *= 10) {
        width++;
    }
    return format_digits((uint64_t)value, width, out);
}

static char *format_seconds(double seconds, char *out) {
    if (!(seconds >= 0 && seconds < 1e10)) {
        return out;
    }
    uint64_t nanoseconds = (uint64_t)(seconds * NANOSECONDS + 0.5); // NOLINT(*-roundings): >= 0
    out = format_count((int64_t)(nanoseconds / NANOSECONDS), out);
    *out++ = '.';
    return format_digits(nanoseconds % NANOSECONDS, 9, out);
}

size_t header_format(const row_layout *layout, char buffer[HEADER_MAX_BYTES]) {
    char *out = buffer;
    for (size_t i = 0; i < layout->column_count; i++) {
        out = stpcpy(out, layout->columns[i].name);
        *out++ = i + 1 < layout->column_count ? ',' : '\n';
    }
    return (size_t)(out - buffer);
}

size_t row_size_bound(const row_layout *layout, const void *row) {
    size_t bound = layout->column_count * NUMBER_MAX_BYTES;
    for (size_t i = 0; i < layout->column_count; i++) {
        if (layout->columns[i].kind == COLUMN_TEXT) {
            const char *text =
                *(const char *const *)((const char *)row + layout->columns[i].offset);
            bound += text != NULL ? TEXT_CELL_BOUND(strlen(text)) : 0;
        }
    }
    return bound;
}

size_t row_format(const row_layout *layout, const void *row, char *buffer) {
    char *out = buffer;
    for (size_t i = 0; i < layout->column_count; i++) {
        const column *col = &layout->columns[i];
        const void *value = (const char *)row + col->offset;
        switch (col->kind) {
        case COLUMN_TEXT:
            out = text_cell_format(*(const char *const *)value, out);
            break;
        case COLUMN_COUNT:
            out = format_count(*(const int64_t *)value, out);
            break;
        case COLUMN_SECONDS:
            out = format_seconds(*(const double *)value, out);
            break;
        case COLUMN_CHOICE:
            out = stpcpy(out, col->choices[*(const int *)value]);
            break;
        }
        *out++ = i + 1 < layout->column_count ? ',' : '\n';
    }
    return (size_t)(out - buffer);
}
