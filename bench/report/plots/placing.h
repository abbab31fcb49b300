// What several kinds of figure share.
#ifndef BENCH_REPORT_FIGURES_H
#define BENCH_REPORT_FIGURES_H

#include "report/chapter.h"

// Adds a figure whose name ends in the metric's key, and whose title ends in its label.
plot *add_metric_plot(chapter *c, plot_kind kind, plot_text text, metric m, axis x, axis y);

// Adds a line that rises by `step` at each of the solver's figures, taken over `divisors` if given.
void add_staircase(plot *f, const puzzle *p, size_t solver, metric m, const double *divisors,
                   double step);

// Infinite if the solver did not finish.
double value_or_border(outcome o, metric m);

// Where one solver's runs on one instance lie in a figure.
typedef point (*placement)(outcome o, plot_request axes);
point by_value(outcome o, plot_request axes); // Nowhere, unless they finished.
point by_trait(outcome o, plot_request axes); // At an infinite height, unless they finished.

// Fills the last figure. One of lines gets the median at each x, and any other gets
// every point.
void place_outcomes(chapter *c, placement place, plot_request axes);

// Fills the last figure with medians by `axes.x`, a trait of the instance such as its size, and
// adds to its caption. Only corpora that are alike share a line.
void place_spreads(chapter *c, plot_request axes);

#endif
