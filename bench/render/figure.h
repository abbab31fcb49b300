// One plot: its axes, its series, and the gnuplot template that draws them.
#ifndef BENCH_RENDER_FIGURE_H
#define BENCH_RENDER_FIGURE_H

#include "base/typed.h"
#include "render/axis.h"
#include "render/style.h"

#include <stdint.h>

typedef enum figure_kind {
    FIGURE_STEPS,
    FIGURE_LINES,
    FIGURE_POINTS,
    FIGURE_LADDER,
    FIGURE_FRONTIER, // Large points, of which the last series joins and rings some.
    FIGURE_SPREAD,   // Lines whose points have details: a bar, and a cross if runs are unfinished.
} figure_kind;

// An infinite coordinate is drawn at the edge of its axis.
typedef struct point {
    double x, y;
} point;

typedef struct mark_detail {
    char *note;     // What a page says of the mark.
    uint32_t owner; // As that of a series.
    double low, high;
    size_t unfinished;
    bool starts_line;
} mark_detail;

// A point in a series. Its subject and its detail count from 1, and are 0 if it has none.
typedef struct mark {
    double x, y;
    uint32_t subject; // What it stands for, in the caller's own numbering.
    uint32_t detail;  // Among the figure's.
} mark;

typedef struct series {
    char *label;
    series_style style;
    uint32_t owner; // One more than the number of the solver that it is about; or 0.
    mark *points;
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
    bool optional; // Among the first that a page leaves out when it grows too large.
    series *series;
    size_t series_count;
    mark_detail *details;
    size_t detail_count;
    name_table words; // Holds any names of rungs that nothing else does.
} figure;

// The label is copied.
axis log_axis(const char *label, unit u);
axis linear_axis(const char *label, unit u, bool from_zero);
axis free_axis(const char *label, unit u);

// The pointer holds until the next series is added.
series *figure_add_series(figure *f, const char *label, series_style style);
// Adds to the last series, unless the axes cannot show the point.
void figure_add_point(figure *f, double x, double y);
void figure_add_subject(figure *f, point at, uint32_t subject);
void figure_add_detail(figure *f, point at, mark_detail detail); // The figure frees its note.
// Thins out the last series now, if it is long. Nothing more may be added to it.
void figure_end_series(figure *f);

// Gives the horizontal axis one more name, and returns its place there.
double figure_add_rung(figure *f, const char *name);
// How far apart, along that axis, the series of a finished figure are drawn.
double figure_dodge(const figure *f);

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
