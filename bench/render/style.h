// The colour, marker and dashes that tell one series from another.
#ifndef BENCH_RENDER_STYLE_H
#define BENCH_RENDER_STYLE_H

#include <stdint.h>

typedef struct series_style {
    const char *colour;
    int marker; // gnuplot's point type.
    int dash;   // gnuplot's dash type.
} series_style;

// The same throughout a report. No two of the first 120 share both colour and marker.
series_style numbered_style(uint32_t number);

// Dark enough to print in grey, and with dashes for what the colour told.
series_style paper_style(series_style style);

// The marker as an SVG path that starts where the pen is. Those with odd numbers are filled.
const char *marker_outline(int marker);

#endif
