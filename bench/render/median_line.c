// A line through the median height at each x.
#include "render/plot.h"

#include "base/memory.h"

#include <search.h>
#include <stdlib.h>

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

void median_line_add(median_line *line, const plot *f, point at) {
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

void plot_take_medians(plot *f, median_line *line) {
    if (line->count > 0) {
        qsort(line->groups, line->count, sizeof(height_group *), by_x_of_pointer);
    }
    for (size_t i = 0; i < line->count; i++) {
        double median = sample_take_median(&line->groups[i]->heights);
        plot_add_point(f, line->groups[i]->x, isfinite(median) ? median : NAN);
        free(line->groups[i]->heights.values);
    }
    tdestroy(line->index, free);
    free(line->groups);
}
