#include "render/plot.h"

#include "base/memory.h"

#include <stdlib.h>

#define THIN_ABOVE 400  // Points in a series.
#define LINE_CELLS 300  // Across the plot, when thinning a line.
#define CLOUD_CELLS 100 // And a cloud.
#define FEWEST_CELLS 40
#define FEW_SERIES 10 // More are thinned harder, as they hide each other too.
#define MAX_HELD_POINTS 131072
#define MAX_ENDED_POINTS 8192
_Static_assert(MAX_HELD_POINTS > LINE_CELLS * LINE_CELLS + 1, "thinning must make room");

axis log_axis(const char *label, unit u) {
    return (axis){.label = checked_strdup(label), .unit = u, .logarithmic = true};
}

axis linear_axis(const char *label, unit u, bool from_zero) {
    return (axis){.label = checked_strdup(label), .unit = u, .from_zero = from_zero};
}

axis free_axis(const char *label, unit u) {
    return (axis){.label = checked_strdup(label), .unit = u, .free_scale = true};
}

series *plot_add_series(plot *f, const char *label, series_style style) {
    plot_end_series(f);
    series *added = APPEND(f->series, f->series_count);
    *added = (series){.label = checked_strdup(label), .style = style};
    return added;
}

static void free_series(series *s) {
    free(s->label);
    free(s->points);
}

static void drop_empty_series(plot *f) {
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

static void fit_axes(plot *f) {
    bounds x = {NAN, NAN};
    bounds own_y = {NAN, NAN};
    bounds *y = f->diagonal ? &x : &own_y;
    for (size_t i = 0; i < f->series_count; i++) {
        for (size_t j = 0; j < f->series[i].count; j++) {
            widen(&x, f->series[i].points[j].x);
            widen(y, f->series[i].points[j].y);
        }
    }
    for (size_t i = 0; i < f->detail_count && f->kind == PLOT_SPREAD; i++) {
        widen(y, f->details[i].low);
        widen(y, f->details[i].high);
    }
    if (f->kind == PLOT_LADDER) {
        x = (bounds){x.least / 1.2, x.most * 1.2}; // For the dodge.
        *y = (bounds){y->least - 0.25, y->most + 0.25};
    }
    if (f->kind == PLOT_SPREAD && f->x.rungs == NULL) {
        double room = x.most > x.least ? 0.04 * (x.most - x.least) : 0.5; // For the dodge.
        x = (bounds){x.least - room, x.most + room};
    }
    axis_fit(&f->x, x.least, x.most);
    axis_fit(&f->y, y->least, y->most);
}

static size_t grid_line(const axis *a, double value, size_t cells) {
    double position = axis_position(a, isinf(value) ? a->high : value);
    return (size_t)(fmin(fmax(position, 0), 1) * (double)(cells - 1));
}

// Keeps the last point in each cell of a fine grid, so outliers and the ends of lines stay.
static void thin(const plot *f, series *s, size_t cells) {
    g_autofree bool *taken = checked_calloc(cells * cells, sizeof *taken);
    for (size_t i = s->count - 1; i > 0; i--) {
        mark *p = &s->points[i];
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
}

// The axes can only grow, so points that hide each other here will do so in the end.
static void thin_early(const plot *f, series *s) {
    plot so_far = *f;
    so_far.series = s;
    so_far.series_count = 1;
    fit_axes(&so_far);
    thin(&so_far, s, LINE_CELLS);
}

void plot_end_series(plot *f) {
    series *last = f->series_count > 0 ? &f->series[f->series_count - 1] : NULL;
    if (last != NULL && last->count > MAX_ENDED_POINTS) {
        thin_early(f, last);
        last->points = checked_realloc(last->points, last->count, sizeof *last->points);
    }
}

static bool add_mark(plot *f, mark added) {
    series *last = &f->series[f->series_count - 1];
    bool shown = axis_takes(&f->x, added.x) && axis_takes(&f->y, added.y);
    if (shown) {
        if (last->count == MAX_HELD_POINTS) {
            thin_early(f, last);
        }
        *APPEND(last->points, last->count) = added;
        last->count_before_thinning++;
    }
    return shown;
}

void plot_add_point(plot *f, double x, double y) {
    add_mark(f, (mark){.x = x, .y = y});
}

void plot_add_detail(plot *f, point at, mark_detail detail) {
    if (add_mark(f, (mark){at.x, at.y, (uint32_t)f->detail_count + 1})) {
        *APPEND(f->details, f->detail_count) = detail;
        f->y.border = detail.unfinished > 0 && f->kind == PLOT_SPREAD ? "unfinished" : f->y.border;
    } else {
        free(detail.note);
    }
}

double plot_add_rung(plot *f, const char *name) {
    uint32_t word = names_add(&f->words, name);
    *APPEND(f->x.rungs, f->x.rung_count) = f->words.names[word];
    return (double)f->x.rung_count;
}

double plot_dodge(const plot *f) {
    double range = f->x.high - f->x.low;
    double width = f->x.rungs != NULL ? 0.6 : 0.06 * range;
    return f->kind == PLOT_LADDER   ? fmin(0.3 / (double)f->series_count, 0.06)
           : f->kind == PLOT_SPREAD ? fmin(width / (double)f->series_count, 0.03 * range)
                                    : 0;
}

void plot_finish(plot *f) {
    drop_empty_series(f);
    fit_axes(f);
    double crowding = fmax(1, (double)f->series_count / FEW_SERIES);
    double cells = f->kind == PLOT_POINTS ? CLOUD_CELLS / sqrt(crowding) : LINE_CELLS / crowding;
    for (size_t i = 0; i < f->series_count; i++) {
        series *s = &f->series[i];
        if ((double)s->count > THIN_ABOVE / crowding && f->detail_count == 0) {
            thin(f, s, (size_t)fmax(cells, FEWEST_CELLS));
            s->points = checked_realloc(s->points, s->count, sizeof *s->points);
        }
    }
}

void plot_free(plot *f) {
    for (size_t i = 0; i < f->series_count; i++) {
        free_series(&f->series[i]);
    }
    for (size_t i = 0; i < f->detail_count; i++) {
        free(f->details[i].note);
    }
    free(f->details);
    names_free(&f->words);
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
