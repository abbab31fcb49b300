#include "render/figure.h"

#include "base/array.h"

#include <stdlib.h>

#define THIN_ABOVE 400  // Points in a series.
#define LINE_CELLS 300  // Across the plot, when thinning a line.
#define CLOUD_CELLS 100 // And a cloud.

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

void figure_add_point(figure *f, double x, double y) {
    series *last = &f->series[f->series_count - 1];
    if (axis_takes(&f->x, x) && axis_takes(&f->y, y)) {
        *APPEND(last->points, last->count) = (point){x, y};
    }
}

static int by_x(const void *a, const void *b) {
    double x = ((const point *)a)->x;
    double other = ((const point *)b)->x;
    return (x > other) - (x < other);
}

void figure_keep_medians(figure *f) {
    series *s = &f->series[f->series_count - 1];
    if (s->count == 0) {
        return;
    }
    qsort(s->points, s->count, sizeof *s->points, by_x);
    sample heights = {0};
    size_t kept = 0;
    for (size_t i = 0; i < s->count; i++) {
        sample_add(&heights, s->points[i].y);
        if (i + 1 == s->count || s->points[i + 1].x != s->points[i].x) {
            point middle = {s->points[i].x, sample_take_median(&heights)};
            s->points[kept] = middle;
            kept += isfinite(middle.y) != 0;
        }
    }
    s->count = kept;
    free(heights.values);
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

static size_t grid_cell(const figure *f, point p, size_t cells) {
    size_t across = (size_t)(fmax(axis_position(&f->x, p.x), 0) * (double)(cells - 1));
    size_t row = (size_t)(fmax(axis_position(&f->y, p.y), 0) * (double)(cells - 1));
    return row * cells + across;
}

// Keeps the last point in each cell of a fine grid, so outliers and the ends of lines stay.
static void thin(const figure *f, series *s) {
    size_t cells = f->kind == FIGURE_POINTS ? CLOUD_CELLS : LINE_CELLS;
    bool *taken = checked_calloc(cells * cells, sizeof *taken);
    for (size_t i = s->count - 1; i > 0; i--) {
        size_t cell = grid_cell(f, s->points[i], cells);
        s->points[i].x = taken[cell] ? NAN : s->points[i].x;
        taken[cell] = true;
    }
    size_t kept = 0;
    for (size_t i = 0; i < s->count; i++) {
        s->points[kept] = s->points[i];
        kept += isnan(s->points[i].x) ? 0 : 1;
    }
    s->count = kept;
    s->points = checked_realloc(s->points, kept, sizeof *s->points);
    free(taken);
}

void figure_finish(figure *f) {
    drop_empty_series(f);
    fit_axes(f);
    for (size_t i = 0; i < f->series_count; i++) {
        series *s = &f->series[i];
        for (size_t j = 0; j < s->count; j++) {
            point *p = &s->points[j];
            *p = (point){isinf(p->x) ? f->x.edge : p->x, isinf(p->y) ? f->y.edge : p->y};
        }
        s->count_before_thinning = s->count;
        if (s->count > THIN_ABOVE) {
            thin(f, s);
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
