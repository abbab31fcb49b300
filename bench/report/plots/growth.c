// The figures of how time and memory grow: with states, with the answer and with the instance.
#include "report/plots/placing.h"

static const char state_group[] = "Memory per state";
static const char growth_group[] = "Distance and heuristics";

// Searches within a factor of two share an x, so that they have a median.
static point by_rough_value(outcome o, plot_request axes) {
    point at = by_value(o, axes);
    return (point){exp2(round(log2(at.x))), at.y};
}

static point per_unit(outcome o, plot_request axes) {
    point at = by_rough_value(o, axes);
    return (point){at.x, at.y / outcome_value(o, axes.x)};
}

static point by_optimum(outcome o, plot_request axes) {
    double cost = optimal_cost(o.instance);
    // Costs that are not whole all differ, and would have no medians.
    double step = cost == floor(cost) ? 1 : pow(10, floor(log10(cost)) - 1);
    return (point){cost >= 0 ? round(cost / step) * step : NAN, value_or_border(o, axes.y)};
}

static point estimate_by_optimum(outcome o, plot_request axes) {
    return (point){by_optimum(o, axes).x, outcome_value(o, axes.y)};
}

static void draw(chapter *c, placement place, plot_request axes) {
    place_outcomes(c, place, axes);
    chapter_finish_plot(c);
}

static bool has_stress(const study *s) {
    bool any = false;
    for (size_t i = 0; i < s->folder_count; i++) {
        any |= manifest_is_stress(&s->folders[i].manifest);
    }
    return any;
}

static void add_state_plots(chapter *c) {
    const plot_request memory = {METRIC_SEARCH_MEMORY, METRIC_STORED};
    plot_text text = {state_group, "memory-states", "peak memory against states",
                      "One point for each instance that a solver finished."};
    chapter_add_plot(c, PLOT_POINTS, text, metric_log_axis(c, METRIC_STORED),
                     metric_log_axis(c, METRIC_SEARCH_MEMORY));
    draw(c, by_value, memory);

    text = (plot_text){state_group, "bytes-per-state", "bytes per state",
                       "The search's peak memory over states stored, as the median of searches of "
                       "like size. Fixed costs dominate on the left."};
    chapter_add_plot(c, PLOT_LINES, text, metric_log_axis(c, METRIC_STORED),
                     log_axis("bytes per stored state", UNIT_ROUGH_COUNT));
    draw(c, per_unit, memory);

    if (has_stress(c->study)) {
        text = (plot_text){state_group, "allocations", "allocations against states",
                           "Calls to the allocator, as the median of searches of like size."};
        chapter_add_plot(c, PLOT_LINES, text, metric_log_axis(c, METRIC_STORED),
                         metric_log_axis(c, METRIC_ALLOCATIONS));
        draw(c, by_rough_value, (plot_request){METRIC_ALLOCATIONS, METRIC_STORED});
    }
}

static void add_heuristic_plot(chapter *c, const char *optimum) {
    plot_text text = {growth_group, "heuristic", "heuristic against true distance",
                      "The median estimate at the start, for each distance. A perfect "
                      "heuristic lies on the diagonal, and an admissible one never above it. "
                      "Solvers with the same heuristic share a line."};
    plot *f = chapter_add_plot(c, PLOT_LINES, text, linear_axis(optimum, UNIT_COUNT, true),
                               linear_axis("heuristic at the start", UNIT_COUNT, true));
    f->diagonal = true;
    draw(c, estimate_by_optimum, (plot_request){METRIC_INITIAL_H, METRIC_COST});
}

static plot *add_growth(chapter *c, const char *name, const char *label, metric m) {
    plot *f = add_metric_plot(c, PLOT_LINES, (plot_text){growth_group, name, "growth of", ""}, m,
                              linear_axis(label, UNIT_COUNT, false), metric_log_axis(c, m));
    char *title = checked_format("%s: growth of %s with %s%s", c->puzzle->name,
                                 metric_of(c->study, m)->label, label, c->title_ending);
    free(f->title);
    f->title = title;
    return f;
}

void add_size_plots(chapter *c) {
    for (metric m = METRIC_TIME; m <= METRIC_MEMORY; m++) {
        add_growth(c, "growth-size", "instance size", m)->group = "Growth with size";
        place_spreads(c, (plot_request){m, METRIC_SIZE});
        chapter_finish_plot(c);
    }
}

void add_growth_plots(chapter *c) {
    const char *optimum = c->puzzle->has_costs ? "optimal cost" : "optimal length";
    plot *f = add_growth(c, "growth-length", optimum, METRIC_TIME);
    text_append(&f->caption, " Medians, with unfinished runs counted as the largest. A point is "
                             "left out where half or more did not finish.");
    draw(c, by_optimum, (plot_request){METRIC_TIME, METRIC_COST});
    add_heuristic_plot(c, optimum);
    add_state_plots(c);
}
