#include "report/report.h"

#include "base/memory.h"
#include "study/parameters.h"
#include "study/study.h"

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
        if (solver->chosen && solver_is_called(solver, name)) {
            if (first != NULL) {
                die(EXIT_USAGE, "--baseline %s could be '%s' or '%s'; name one", name,
                    first->full_name, solver->full_name);
            }
            first = solver;
        }
    }
}

// They need not be among those reported.
static void require_known(const study *s, const char *option, const name_set *names) {
    for (size_t i = 0; i < names->count; i++) {
        bool known = false;
        for (size_t solver = 0; solver < s->solver_count; solver++) {
            known |= solver_is_called(&s->solvers[solver], names->names[i]);
        }
        if (!known) {
            die(EXIT_USAGE, "%s: no solver is named '%s'", option, names->names[i]);
        }
    }
}

static summary read_summary(const study *s, const char *text) {
    size_t length = strcspn(text, ":");
    for (statistic which = 0; which < STATISTIC_COUNT && text[length] == ':'; which++) {
        if (strlen(statistic_keys[which]) == length &&
            strncmp(text, statistic_keys[which], length) == 0) {
            metric m = metric_named(&s->metrics, "--table", text + length + 1);
            if (metric_of(s, m)->kind == PARAMETER_METRIC) {
                die(EXIT_USAGE,
                    "--table takes a figure of each run, and %s is a parameter; try --by",
                    text + length + 1);
            }
            return (summary){which, m};
        }
    }
    die(EXIT_USAGE,
        "--table takes mean, median, geomean or total, a colon and a figure, such as "
        "mean:expanded; not '%s'",
        text);
}

static metric read_rows(const study *s, const char *text) {
    if (strcmp(text, "corpus") == 0) {
        return NO_METRIC;
    }
    metric m = metric_named(&s->metrics, "--by", text);
    if (m == METRIC_THREADS) {
        m = names_find(&s->metrics.names, PARAMETER_PREFIX "threads");
    }
    if (m == NO_METRIC || (m != METRIC_SIZE && metric_of(s, m)->kind != PARAMETER_METRIC)) {
        die(EXIT_USAGE, "--by takes corpus, size or a parameter, not '%s'", text);
    }
    return m;
}

static void read_table(report_requests *requests, const study *s, const char *text, metric rows) {
    table_request *added = APPEND(requests->tables, requests->table_count);
    *added = (table_request){.rows = rows, .asked = true};
    while (true) {
        size_t length = strcspn(text, ",");
        char one[256];
        snprintf(one, sizeof one, "%.*s", (int)length, text);
        summary chosen = read_summary(s, one);
        *APPEND(added->summaries, added->summary_count) = chosen;
        if (text[length] == '\0') {
            return;
        }
        text += length + 1;
    }
}

static void add_usual_tables(report_requests *requests, metric rows, bool asked) {
    const metric usual[] = {METRIC_TIME, METRIC_EXPANDED, METRIC_GENERATED};
    for (size_t i = 0; i < sizeof usual / sizeof *usual; i++) {
        summary *shown = checked_calloc(1, sizeof *shown);
        *shown = (summary){MEAN, usual[i]};
        *APPEND(requests->tables, requests->table_count) = (table_request){shown, 1, rows, asked};
    }
}

static void read_tables(report_requests *requests, const study *s, const report_options *options) {
    bool rows_given = options->rows.count > 0;
    for (size_t by = 0; by == 0 || by < options->rows.count; by++) {
        metric rows = rows_given ? read_rows(s, options->rows.names[by]) : NO_METRIC;
        for (size_t i = 0; i < options->tables.count; i++) {
            read_table(requests, s, options->tables.names[i], rows);
        }
        if (options->tables.count == 0 && (rows_given || !s->is_stress)) {
            add_usual_tables(requests, rows, rows_given);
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
        if (names_find(&options->study.excluded, options->study.solvers.names[i]) == NO_NAME) {
            require_solver(s, options->study.solvers.names[i]);
        }
    }
    require_known(s, "--exclude", &options->study.excluded);
    require_known(s, "--order", &options->study.order);
    read_tables(requests, s, options);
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
        plot_request axes = read_plot(s, options->plots.names[i]);
        // Only the parameter says which solvers differ in nothing but their threads.
        metric threads = names_find(&s->metrics.names, PARAMETER_PREFIX "threads");
        axes.x = axes.x == METRIC_THREADS && threads != NO_METRIC ? threads : axes.x;
        *APPEND(requests->plots, requests->plot_count) = axes;
    }
    for (size_t i = 0; i < options->columns.count; i++) {
        metric m = metric_named(&s->metrics, "--column", options->columns.names[i]);
        *APPEND(requests->columns, requests->column_count) = m;
    }
}

void requests_free(report_requests *requests) {
    for (size_t i = 0; i < requests->table_count; i++) {
        free(requests->tables[i].summaries);
    }
    free(requests->tables);
    free(requests->plots);
    free(requests->columns);
}
