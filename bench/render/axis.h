// The range and the ticks of a plot's axis. gnuplot's own choice knows no units, and fails on an
// empty range.
#ifndef BENCH_RENDER_AXIS_H
#define BENCH_RENDER_AXIS_H

#include "render/quantity.h"

#include <stdbool.h>
#include <stdio.h>

typedef struct axis {
    char *label;
    unit unit;
    bool logarithmic;
    bool free_scale; // axis_fit() makes it logarithmic if the values are positive and far apart.
    bool from_zero;
    const char *border; // If set, it ends in a line of this name, where infinite values lie.
    const char **rungs; // If set, the names of the values 1, 2, ... in place of numbers.
    size_t rung_count;

    // Set by axis_fit().
    double low, high;
    double edge; // Where an infinite value is drawn.
} axis;

// Whether the axis can show the value.
bool axis_takes(const axis *a, double value);
// `least` and `most` bound the finite values; they are NAN if there are none.
void axis_fit(axis *a, double least, double most);
// From 0 at the low end to 1 at the high end.
double axis_position(const axis *a, double value);

typedef struct tick {
    double value;
    short_text label;
} tick;

#define MAX_TICKS 24
size_t axis_ticks(const axis *a, double wanted, tick ticks[MAX_TICKS]);

#endif
