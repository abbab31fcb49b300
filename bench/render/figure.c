#include "render/figure.h"

#include "base/array.h"

#include <search.h>
#include <stdlib.h>

#define THIN_ABOVE 400  // Points in a series.
#define LINE_CELLS 300  // Across the plot, when thinning a line.
#define CLOUD_CELLS 100 // And a cloud.
#define MAX_HELD_POINTS 131072
_Static_assert(MAX_HELD_POINTS > LINE_CELLS * LINE_CELLS + 1, "thinning must make room");

series_style numbered_style(uint32_t number) {
    // Paul Tol's "muted" scheme, and black. Markers and dashes tell later solvers from the first.
    static const char *const colours[] = {"#332288", "#CC6677", "#117733", "#88CCEE", "#882255",
                                          "#999933", "#44AA99", "#AA4499", "#000000", "#DDCC77"};
    static const int markers[] = {7, 5, 9, 13, 11, 15}; // Filled, so that pale colours show.
    return (series_style){colours[number % 10], markers[number % 6], 1 + (int)(number / 10 % 4)};
}

axis log_axis(const char *label, unit u) {
    return (axis){.label = checked_strdup(label), .unit = u, .logarithmic = true};
}

axis linear_axis(const char *label, unit u, bool from_zero) {
    return (axis){.label = checked_strdup(label), .unit = u, .from_zero = from_zero};
}

axis free_axis(const char *label, unit u) {
    return (axis){.label = checked_strdup(label), .unit = u, .free_scale = true};
}

series *figure_add_series(figure *f, const char *label, series_style style) {
    series *added = APPEND(f->series, f->series_count);
    *added = (series){.label = checked_strdup(label), .style = style};
    return added;
}

static void free_series(series *s) {
    free(s->label);
    free(s->points);
}

static void drop_empty_series(figure *f) {
    size_t kept = 0;
    for (size_t i = 0; i < f->series_count; i++) {
        if (f->series[i].count > 0) {
            f->series[kept++] = f->series[i];
        } else {
            free_series(&f->series[i]);
        }
    }
    f->series_count = kept;
}

typedef struct bounds {
    double least, most;
} bounds;

static void widen(bounds *b, double value) {
    if (isfinite(value)) {
        b->least = b->least < value ? b->least : value;
        b->most = b->most > value ? b->most : value;
    }
}

static void fit_axes(figure *f) {
    bounds x = {NAN, NAN};
    bounds own_y = {NAN, NAN};
    bounds *y = f->diagonal ? &x : &own_y;
    for (size_t i = 0; i < f->series_count; i++) {
        for (size_t j = 0; j < f->series[i].count; j++) {
            widen(&x, f->series[i].points[j].x);
            widen(y, f->series[i].points[j].y);
        }
    }
    axis_fit(&f->x, x.least, x.most);
    axis_fit(&f->y, y->least, y->most);
}

static size_t grid_line(const axis *a, double value, size_t cells) {
    double position = axis_position(a, isinf(value) ? a->high : value);
    return (size_t)(fmin(fmax(position, 0), 1) * (double)(cells - 1));
}

// Keeps the last point in each cell of a fine grid, so outliers and the ends of lines stay.
static void thin(const figure *f, series *s, size_t cells) {
    bool *taken = checked_calloc(cells * cells, sizeof *taken);
    for (size_t i = s->count - 1; i > 0; i--) {
        point *p = &s->points[i];
        size_t cell = grid_line(&f->y, p->y, cells) * cells + grid_line(&f->x, p->x, cells);
        p->x = taken[cell] ? NAN : p->x;
        taken[cell] = true;
    }
    size_t kept = 0;
    for (size_t i = 0; i < s->count; i++) {
        s->points[kept] = s->points[i];
        kept += isnan(s->points[i].x) ? 0 : 1;
    }
    s->count = kept;
    free(taken);
}

// The axes can only grow, so points that hide each other here will do so in the end.
static void thin_early(const figure *f, series *s) {
    figure so_far = *f;
    so_far.series = s;
    so_far.series_count = 1;
    fit_axes(&so_far);
    thin(&so_far, s, LINE_CELLS);
}

void figure_add_point(figure *f, double x, double y) {
    series *last = &f->series[f->series_count - 1];
    if (axis_takes(&f->x, x) && axis_takes(&f->y, y)) {
        if (last->count == MAX_HELD_POINTS) {
            thin_early(f, last);
        }
        *APPEND(last->points, last->count) = (point){x, y};
        last->count_before_thinning++;
    }
}

typedef struct height_group {
    double x;
    sample heights;
} height_group;

static int by_x(const void *a, const void *b) {
    const height_group *x = a;
    const height_group *y = b;
    ORDER_BY(x)
    return 0;
}

static int by_x_of_pointer(const void *a, const void *b) {
    return by_x(*(height_group *const *)a, *(height_group *const *)b);
}

void median_line_add(median_line *line, const figure *f, point at) {
    if (!axis_takes(&f->x, at.x) || !axis_takes(&f->y, at.y)) {
        return;
    }
    height_group **found = tfind(&(height_group){.x = at.x}, &line->index, by_x);
    if (found == NULL) {
        height_group *added = checked_calloc(1, sizeof *added);
        added->x = at.x;
        *APPEND(line->groups, line->count) = added; // NOLINT(bugprone-sizeof-expression)
        found = checked(tsearch(added, &line->index, by_x));
    }
    sample_add(&(*found)->heights, at.y);
}

void figure_take_medians(figure *f, median_line *line) {
    if (line->count > 0) {
        qsort(line->groups, line->count, sizeof(height_group *), by_x_of_pointer);
    }
    for (size_t i = 0; i < line->count; i++) {
        double median = sample_take_median(&line->groups[i]->heights);
        figure_add_point(f, line->groups[i]->x, isfinite(median) ? median : NAN);
        free(line->groups[i]->heights.values);
    }
    tdestroy(line->index, free);
    free(line->groups);
}

void figure_finish(figure *f) {
    drop_empty_series(f);
    fit_axes(f);
    for (size_t i = 0; i < f->series_count; i++) {
        series *s = &f->series[i];
        for (point *p = s->points; p < s->points + s->count; p++) {
            *p = (point){isinf(p->x) ? f->x.edge : p->x, isinf(p->y) ? f->y.edge : p->y};
        }
        if (s->count > THIN_ABOVE) {
            thin(f, s, f->kind == FIGURE_POINTS ? CLOUD_CELLS : LINE_CELLS);
            s->points = checked_realloc(s->points, s->count, sizeof *s->points);
        }
    }
}

void figure_free(figure *f) {
    for (size_t i = 0; i < f->series_count; i++) {
        free_series(&f->series[i]);
    }
    free(f->series);
    free(f->name);
    free(f->title);
    free(f->caption);
    free(f->x.label);
    free(f->y.label);
    free(f->x.rungs);
    free(f->y.rungs);
    free(f);
}
