// One plot: its axes, its series, and the gnuplot template that draws them.
#ifndef BENCH_RENDER_FIGURE_H
#define BENCH_RENDER_FIGURE_H

#include "render/axis.h"

#include <stdint.h>

typedef enum figure_kind {
    FIGURE_STEPS,
    FIGURE_LINES,
    FIGURE_POINTS,
    FIGURE_LADDER,
    FIGURE_FRONTIER, // Large points, of which the last series joins and rings some.
} figure_kind;

typedef struct series_style {
    const char *colour;
    int marker; // gnuplot's point type.
    int dash;   // gnuplot's dash type.
} series_style;

// The same throughout a report.
series_style numbered_style(uint32_t number);

// An infinite coordinate is drawn at the edge of its axis.
typedef struct point {
    double x, y;
} point;

typedef struct series {
    char *label;
    series_style style;
    point *points;
    size_t count;
    size_t count_before_thinning;
} series;

typedef struct figure {
    char *name; // Of its files.
    char *title;
    char *caption;
    const char *group; // The heading that it stands under in the page.
    figure_kind kind;
    axis x, y;
    bool diagonal; // Both axes have one range, and the line y = x is drawn.
    bool unlisted; // Only its files are written.
    series *series;
    size_t series_count;
} figure;

// The label is copied.
axis log_axis(const char *label, unit u);
axis linear_axis(const char *label, unit u, bool from_zero);
axis free_axis(const char *label, unit u);

// The pointer holds until the next series is added.
series *figure_add_series(figure *f, const char *label, series_style style);
// Adds to the last series, unless the axes cannot show the point.
void figure_add_point(figure *f, double x, double y);

// Gathers heights at a few places, to draw their medians. It starts zeroed.
typedef struct median_line {
    struct height_group **groups;
    size_t count;
    void *index;
} median_line;

// Skips a point that the axes cannot show.
void median_line_add(median_line *line, const figure *f, point at);
// Adds a point for each x to the last series, unless the median is infinite, and frees the line.
void figure_take_medians(figure *f, median_line *line);

// Drops empty series, fits the axes, and thins out points that would hide each other.
void figure_finish(figure *f);
void figure_free(figure *f);

#endif
