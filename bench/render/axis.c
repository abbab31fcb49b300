#include "render/axis.h"

#define MARGIN 0.03     // Of the range, at each end.
#define BORDER_GAP 0.16 // Between the largest value and the border.
#define FAR_APART 10    // The greatest value over the least.

bool axis_takes(const axis *a, double value) {
    return a->logarithmic ? value > 0 : !isnan(value);
}

static double scaled(const axis *a, double value) {
    return a->logarithmic ? log(value) : value;
}

static double unscaled(const axis *a, double value) {
    return a->logarithmic ? exp(value) : value;
}

static double least_span(const axis *a, double span) {
    if (a->logarithmic) {
        return log(5);
    }
    switch (a->unit) {
    case UNIT_SECONDS:
        return 1e-6;
    case UNIT_PERCENT:
    case UNIT_FACTOR:
        return 0.05;
    case UNIT_NUMBER:
    case UNIT_EXACT:
        return span > 0 ? span : 1;
    default:
        return 1;
    }
}

void axis_fit(axis *a, double least, double most) {
    if (a->rungs != NULL) {
        a->low = least - 0.5;
        a->edge = a->high = most + 0.5;
        return;
    }
    a->logarithmic |= a->free_scale && least > 0 && most > FAR_APART * least;
    double low = a->from_zero ? 0 : scaled(a, isnan(least) ? 1 : least);
    double high = scaled(a, isnan(most) ? 1 : most);
    // Ticks of three digits must differ.
    bool rounded =
        !a->logarithmic && a->unit != UNIT_COUNT && a->unit != UNIT_EXACT && a->unit != UNIT_FACTOR;
    double span =
        fmax(high - low, fmax(least_span(a, high - low), fabs(high) * (rounded ? 0.07 : 1e-6)));
    high = low + span;
    a->low = a->from_zero ? 0 : unscaled(a, low - MARGIN * span);
    a->edge = unscaled(a, high + (a->border != NULL ? BORDER_GAP : MARGIN) * span);
    a->high = a->border != NULL ? unscaled(a, high + (BORDER_GAP + MARGIN) * span) : a->edge;
}

double axis_position(const axis *a, double value) {
    return (scaled(a, value) - scaled(a, a->low)) / (scaled(a, a->high) - scaled(a, a->low));
}

// 1, 2, 5, 10, 20, ... for 0, 1, 2, ..., and on downward for negatives.
static double round_number(int index) {
    static const double leading[] = {1, 2, 5};
    int decade = (int)floor(index / 3.0);
    return leading[index - 3 * decade] * pow(10, decade);
}

static double round_step(double least) {
    int index = 3 * (int)floor(log10(least));
    while (round_number(index) < least) {
        index++;
    }
    return round_number(index);
}

static size_t add_tick(const axis *a, double value, tick *ticks, size_t count) {
    double last = a->border != NULL ? 1 - BORDER_GAP : 1;
    if (count == MAX_TICKS || value < a->low || axis_position(a, value) > last) {
        return count;
    }
    ticks[count] = (tick){value, tick_quantity(value, a->unit)};
    return count + 1;
}

// Ticks at the multiples of `step`, which are exponents of `base` unless that is 0.
static size_t even_ticks(const axis *a, double low, double step, double base, tick *ticks) {
    size_t count = 0;
    for (int i = 0; i < MAX_TICKS; i++) {
        double at = (floor(low / step) + i) * step;
        count = add_tick(a, base > 0 ? pow(base, at) : at, ticks, count);
    }
    return count;
}

size_t axis_ticks(const axis *a, double wanted, tick ticks[MAX_TICKS]) {
    if (!a->logarithmic) {
        double step = (a->high - a->low) / (a->unit == UNIT_COUNT ? wanted + 3 : wanted);
        bool whole = a->unit == UNIT_COUNT || a->unit == UNIT_ROUGH_COUNT;
        step = a->unit == UNIT_BYTES ? exp2(ceil(log2(step))) : round_step(step);
        return even_ticks(a, a->low, whole ? fmax(step, 1) : step, 0, ticks);
    }
    double base = a->unit == UNIT_BYTES ? 2 : 10;
    double powers = log(a->high / a->low) / log(base);
    if (base == 2 || powers > wanted / 2.8) {
        return even_ticks(a, log(a->low) / log(base), ceil(powers / wanted), base, ticks);
    }
    size_t count = 0;
    for (int index = 3 * (int)floor(log10(a->low)); round_number(index) <= a->high; index++) {
        count = add_tick(a, round_number(index), ticks, count);
    }
    return count;
}
