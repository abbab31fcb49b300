// One plot: its axes, its series, and the gnuplot template that draws them.
#ifndef BENCH_RENDER_PLOT_H
#define BENCH_RENDER_PLOT_H

#include "base/typed.h"
#include "render/axis.h"
#include "render/style.h"

#include <stdint.h>

typedef enum plot_kind {
    PLOT_STEPS,
    PLOT_LINES,
    PLOT_POINTS,
    PLOT_LADDER,
    PLOT_FRONTIER, // Large points, of which the last series joins and rings some.
    PLOT_SPREAD,   // Lines whose points have details: a bar, and a cross if runs are unfinished.
} plot_kind;

// An infinite coordinate is drawn at the edge of its axis.
typedef struct point {
    double x, y;
} point;

typedef struct mark_detail {
    char *note;     // What a page says of the mark.
    uint32_t owner; // As that of a series.
    double low, high;
    size_t unfinished; // On a ladder, 1 if the solver might have got further.
    bool starts_line;
} mark_detail;

typedef struct mark {
    double x, y;
    uint32_t detail; // Among the plot's, from 1; or 0.
} mark;

// How a page draws a plot with a mark for each instance from the figures that it carries, which are
// named by their keys. A staircase has no `y`, and a scatter of two solvers has the same twice.
typedef struct plot_recipe {
    const char *x, *y;
    uint32_t against;  // In a scatter, the owner of the horizontal axis.
    bool over_best;    // Each figure is taken over the least among the series.
    const char *share; // Steps are shares of "all" instances, or of the "solved" ones.
} plot_recipe;

typedef struct series {
    char *label;
    series_style style;
    uint32_t owner; // One more than the number of the solver that it is about; or 0.
    mark *points;
    size_t count;
    size_t count_before_thinning;
} series;

typedef struct plot {
    char *name; // Of its files.
    char *title;
    char *caption;
    const char *group; // The heading that it stands under in the page.
    plot_kind kind;
    axis x, y;
    bool diagonal;    // Both axes have one range, and the line y = x is drawn.
    bool unlisted;    // Only its files are written.
    bool is_headline; // Most papers print it.
    bool is_of_part;  // Of one corpus or size.
    bool folded;      // The page shows its group on request.
    bool compares;    // As that of a table.
    plot_recipe recipe;
    series *series;
    size_t series_count;
    mark_detail *details;
    size_t detail_count;
    name_set words; // Holds any names of rungs that nothing else does.
} plot;

// The label is copied.
axis log_axis(const char *label, unit u);
axis linear_axis(const char *label, unit u, bool from_zero);
axis free_axis(const char *label, unit u);

// The pointer holds until the next series is added.
series *plot_add_series(plot *f, const char *label, series_style style);
// Adds to the last series, unless the axes cannot show the point.
void plot_add_point(plot *f, double x, double y);
void plot_add_detail(plot *f, point at, mark_detail detail); // The figure frees its note.
// Thins out the last series now, if it is long. Nothing more may be added to it.
void plot_end_series(plot *f);

// Gives the horizontal axis one more name, and returns its place there.
double plot_add_rung(plot *f, const char *name);
// How far apart, along that axis, the series of a finished plot are drawn; on a ladder, as a
// logarithm.
double plot_dodge(const plot *f);

// Gathers heights at a few places, to draw their medians. It starts zeroed.
typedef struct median_line {
    struct height_group **groups;
    size_t count;
    void *index;
} median_line;

// Skips a point that the axes cannot show.
void median_line_add(median_line *line, const plot *f, point at);
// Adds a point for each x to the last series, unless the median is infinite, and frees the line.
void plot_take_medians(plot *f, median_line *line);

// Drops empty series, fits the axes, and thins out points that would hide each other.
void plot_finish(plot *f);
void plot_free(plot *f);

// Writes NAME.gp and NAME.dat for a finished plot, which redraw it with no other file. For a
// paper, the PDF and the PNG fit a column and can be read in grey.
void plot_write_files(const plot *f, const char *folder, bool for_paper);

#endif
