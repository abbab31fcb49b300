#include "render/quantity.h"

#include <stdbool.h>
#include <stdio.h>
#include <string.h>

typedef struct scale {
    double size;
    const char *suffix;
} scale;

// Each list rises, and ends with a size of 0.
static const scale *const scales[] = {
    [UNIT_ROUGH_COUNT] = (const scale[]){{1, ""}, {1e3, "k"}, {1e6, "M"}, {1e9, "G"}, {0, ""}},
    [UNIT_NUMBER] = (const scale[]){{1, ""}, {0, ""}},
    [UNIT_PERCENT] = (const scale[]){{0.01, "%"}, {0, ""}},
    [UNIT_SECONDS] =
        (const scale[]){{1e-9, " ns"}, {1e-6, " µs"}, {1e-3, " ms"}, {1, " s"}, {0, ""}},
    [UNIT_BYTES] =
        (const scale[]){{1, " B"}, {0x1p10, " KiB"}, {0x1p20, " MiB"}, {0x1p30, " GiB"}, {0, ""}},
    [UNIT_RATIO] = (const scale[]){{1, "×"}, {0, ""}},
    [UNIT_FACTOR] = (const scale[]){{1, "×"}, {0, ""}},
};

static short_text grouped_digits(double value) {
    char digits[32];
    snprintf(digits, sizeof digits, value < 1e21 ? "%.0f" : "%.0e", value);
    short_text result = {0};
    char *out = result.text;
    for (size_t left = strlen(digits), i = 0; left > 0; left--, i++) {
        *out++ = digits[i];
        if (left % 3 == 1 && left > 1 && value < 1e21) {
            *out++ = ',';
        }
    }
    return result;
}

static short_text leading_digits(double value, int digits, bool trim) {
    if (value >= 99.95 || value == 0) {
        return grouped_digits(value);
    }
    short_text result;
    snprintf(result.text, sizeof result.text, trim ? "%.*g" : "%#.*g", digits, value);
    return result;
}

static short_text format_magnitude(double value, unit u, bool trim) {
    if (u == UNIT_EXACT) {
        short_text result;
        snprintf(result.text, sizeof result.text, "%.*g", trim ? 9 : 15, value);
        return result;
    }
    if (u == UNIT_COUNT || u == UNIT_TEXT) {
        return grouped_digits(value);
    }
    if (u == UNIT_PERCENT && !trim) {
        value = round(value * 1000) / 1000;
    }
    const scale *s = scales[u];
    while (s[1].size > 0 && value >= s[1].size * 0.9995) {
        s++;
    }
    bool whole = s->size == 1 && (u == UNIT_BYTES || u == UNIT_ROUGH_COUNT);
    short_text result = leading_digits(value / s->size, u == UNIT_FACTOR ? 4 : 3,
                                       trim || whole || u == UNIT_PERCENT);
    size_t length = strlen(result.text);
    snprintf(result.text + length, sizeof result.text - length, "%s", s->suffix);
    return result;
}

static short_text format_quantity(double value, unit u, bool trim) {
    short_text result = {"–"};
    if (isfinite(value)) {
        snprintf(result.text, sizeof result.text, "%s%.100s", value < 0 ? "-" : "",
                 format_magnitude(fabs(value), u, trim).text);
    }
    return result;
}

short_text quantity(double value, unit u) {
    return format_quantity(value, u, false);
}

short_text tick_quantity(double value, unit u) {
    return value == 0 ? (short_text){"0"} : format_quantity(value, u, true);
}

short_text ratio_text(ratio r) {
    short_text result = quantity(r.value, UNIT_RATIO);
    size_t length = strlen(result.text);
    if (!isnan(r.low)) {
        snprintf(result.text + length, sizeof result.text - length, " [%.30s, %.30s]",
                 quantity(r.low, UNIT_NUMBER).text, quantity(r.high, UNIT_NUMBER).text);
    }
    return result;
}
