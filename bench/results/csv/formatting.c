// A small solve takes a few microseconds, so printf() here would be a visible share of a run.
#include "base/memory.h"
#include "results/csv/columns.h"

#include <csv.h>
#include <ctype.h>
#include <string.h>

#define NUMBER_MAX_BYTES 32
#define NAME_MAX_BYTES 32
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

char *count_format(int64_t value, char *out) {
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
    out = count_format((int64_t)(nanoseconds / NANOSECONDS), out);
    *out++ = '.';
    return format_digits(nanoseconds % NANOSECONDS, 9, out);
}

static char *format_cost(sb_decimal cost, char *out) {
    return cost.decimals == SB_EXACT ? count_format((int64_t)cost.value, out)
                                     : stpcpy(out, cost_text(cost).text);
}

static char *format_factor(double factor, char *out) {
    if (factor == 1) {
        *out = '1';
        return out + 1;
    }
    return factor > 1 ? out + snprintf(out, NUMBER_MAX_BYTES, "%.15g", factor) : out;
}

static const extra_cells *extras_of(const row_layout *layout, const void *row) {
    static const extra_cells none;
    return layout->extras_offset ? (const void *)((const char *)row + layout->extras_offset)
                                 : &none;
}

static size_t texts_size_bound(const char *const *texts, size_t count) {
    size_t bound = count;
    for (size_t i = 0; i < count; i++) {
        bound += texts[i] != NULL ? TEXT_CELL_BOUND(strlen(texts[i])) : 0;
    }
    return bound;
}

// A negative number is no formula, and must stay a number.
static char *format_extras(const char *const *texts, size_t count, char *out) {
    for (size_t i = 0; i < count; i++) {
        const char *text = texts[i];
        bool negative = text != NULL && text[0] == '-' && isdigit((unsigned char)text[1]) &&
                        text[strspn(text, "0123456789.eE+-")] == '\0';
        out = negative ? stpcpy(out, text) : text_cell_format(text, out);
        *out++ = ',';
    }
    return out;
}

char *header_format(const row_layout *layout, const char *const *extra_names, size_t extra_count) {
    char *header = checked_calloc(
        layout->column_count * NAME_MAX_BYTES + texts_size_bound(extra_names, extra_count), 1);
    char *out = header;
    for (size_t i = 0; i < layout->column_count; i++) {
        bool last = i + 1 == layout->column_count;
        out = last ? format_extras(extra_names, extra_count, out) : out;
        out = stpcpy(out, layout->columns[i].name);
        *out++ = last ? '\n' : ',';
    }
    return header;
}

size_t row_size_bound(const row_layout *layout, const void *row) {
    const extra_cells *extras = extras_of(layout, row);
    size_t bound =
        layout->column_count * NUMBER_MAX_BYTES + texts_size_bound(extras->texts, extras->count);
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
        bool last = i + 1 == layout->column_count;
        if (last) {
            const extra_cells *extras = extras_of(layout, row);
            out = format_extras(extras->texts, extras->count, out);
        }
        switch (col->kind) {
        case COLUMN_TEXT:
            out = text_cell_format(*(const char *const *)value, out);
            break;
        case COLUMN_COUNT:
            out = count_format(*(const int64_t *)value, out);
            break;
        case COLUMN_SECONDS:
            out = format_seconds(*(const double *)value, out);
            break;
        case COLUMN_COST:
            out = format_cost(*(const sb_decimal *)value, out);
            break;
        case COLUMN_FACTOR:
            out = format_factor(*(const double *)value, out);
            break;
        case COLUMN_CHOICE:
            out = stpcpy(out, col->choices[*(const int *)value]);
            break;
        }
        *out++ = last ? '\n' : ',';
    }
    return (size_t)(out - buffer);
}
