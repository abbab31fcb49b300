#include "report/requests.h"

#include "base/array.h"

#include <stdlib.h>
#include <string.h>

static void require_solver(const study *s, const char *name) {
    for (size_t i = 0; i < s->puzzle_count; i++) {
        if (puzzle_solver(&s->puzzles[i], name) < s->puzzles[i].solver_count) {
            return;
        }
    }
    die(EXIT_USAGE, "%s: no solver to report is named '%s'", s->folders->path, name);
}

static void require_one_solver(const study *s, const char *name) {
    require_solver(s, name);
    const study_solver *first = NULL;
    for (const study_solver *solver = s->solvers; solver < s->solvers + s->solver_count; solver++) {
        if (solver->chosen && strcmp(solver->own_name, name) == 0) {
            if (first != NULL) {
                die(EXIT_USAGE, "--baseline %s could be '%s' or '%s'; name one", name, first->name,
                    solver->name);
            }
            first = solver;
        }
    }
}

static plot_request read_plot(const study *s, const char *text) {
    const char *colon = strchr(text, ':');
    if (colon == NULL) {
        die(EXIT_USAGE, "--plot takes Y:X, such as expanded:size, not '%s'", text);
    }
    char y[256];
    snprintf(y, sizeof y, "%.*s", (int)(colon - text), text);
    return (plot_request){metric_named(&s->metrics, "--plot", y),
                          metric_named(&s->metrics, "--plot", colon + 1)};
}

void requests_read(report_requests *requests, const study *s, const report_options *options) {
    for (size_t i = 0; i < options->study.solvers.count; i++) {
        require_solver(s, options->study.solvers.names[i]);
    }
    if (options->baseline != NULL) {
        require_one_solver(s, options->baseline);
    }
    requests->baseline = options->baseline;
    requests->scatter = metric_named(&s->metrics, "--scatter", options->scatter);
    if (metric_of(s, requests->scatter)->kind == PARAMETER_METRIC) {
        die(EXIT_USAGE, "--scatter takes a figure of each run, and %s is a parameter; try --plot",
            options->scatter);
    }
    for (size_t i = 0; i < options->plots.count; i++) {
        plot_request plot = read_plot(s, options->plots.names[i]);
        *APPEND(requests->plots, requests->plot_count) = plot;
    }
    for (size_t i = 0; i < options->columns.count; i++) {
        metric m = metric_named(&s->metrics, "--column", options->columns.names[i]);
        *APPEND(requests->columns, requests->column_count) = m;
    }
}

void requests_free(report_requests *requests) {
    free(requests->plots);
    free(requests->columns);
}
