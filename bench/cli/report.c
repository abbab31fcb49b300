// searchbench report: a page, plots and tables from a result folder.
#include "report/report.h"
#include "cli/commands.h"

#include <argp.h>
#include <string.h>

enum {
    OPTION_OUT = 256,
    OPTION_BASELINE,
    OPTION_SOLVER,
    OPTION_CPU_TIME,
    OPTION_SCATTER,
    OPTION_NO_PLOTS
};

static const struct argp_option options[] = {
    {"out", OPTION_OUT, "FOLDER", 0, "Write here instead of into DIR", 0},
    {"baseline", OPTION_BASELINE, "SOLVER", 0,
     "Take ratios and scatters against this solver (default: each puzzle's best)", 0},
    {"solver", OPTION_SOLVER, "SOLVER", 0, "Report only this solver; may be repeated", 0},
    {"cpu-time", OPTION_CPU_TIME, NULL, 0, "Use cpu_s as the time instead of wall_s", 0},
    {"scatter", OPTION_SCATTER, "FIGURE", 0,
     "What the scatters show: time (default), memory, rss, expanded, stored or allocations", 0},
    {"no-plots", OPTION_NO_PLOTS, NULL, 0, "Write only the page and the tables", 0},
    {0},
};

static metric scatter_argument(const struct argp_state *state, const char *text) {
    for (metric m = 0; m < METRIC_COUNT; m++) {
        if (strcmp(metric_names[m].key, text) == 0) {
            return m;
        }
    }
    argp_error(state,
               "--scatter takes time, memory, rss, expanded, stored or allocations, not '%s'",
               text);
    return METRIC_WALL;
}

static error_t parse_option(int key, char *text, struct argp_state *state) {
    report_options *chosen = state->input;
    switch (key) {
    case OPTION_OUT:
        chosen->out = text;
        return 0;
    case OPTION_BASELINE:
        chosen->baseline = text;
        return 0;
    case OPTION_SOLVER:
        names_add(&chosen->solvers, text);
        return 0;
    case OPTION_CPU_TIME:
        chosen->time = METRIC_CPU;
        return 0;
    case OPTION_SCATTER:
        chosen->scatter = scatter_argument(state, text);
        return 0;
    case OPTION_NO_PLOTS:
        chosen->no_plots = true;
        return 0;
    case ARGP_KEY_ARG:
        chosen->folder = text;
        return 0;
    case ARGP_KEY_END:
        chosen->out = chosen->out != NULL ? chosen->out : chosen->folder;
        if (state->arg_num != 1 || *chosen->folder == '\0' || *chosen->out == '\0') {
            argp_error(state, "name one result folder");
        }
        chosen->scatter = chosen->scatter == METRIC_WALL ? chosen->time : chosen->scatter;
        return 0;
    default:
        return ARGP_ERR_UNKNOWN;
    }
}

static const struct argp parser = {
    .options = options,
    .parser = parse_option,
    .args_doc = "DIR",
    .doc = "Say which solver wins where, and write DIR/report.html, DIR/plots/ (SVG, PNG and PDF, "
           "with gnuplot scripts and data) and DIR/tables/ (Markdown, CSV and LaTeX).\v"
           "Example:\n  searchbench report --baseline packed-bfs results/first",
};

int report_command(int argc, char **argv) {
    report_options chosen = {.time = METRIC_WALL, .scatter = METRIC_WALL};
    argp_parse(&parser, argc, argv, 0, NULL, &chosen);
    int status = report_make(&chosen);
    names_free(&chosen.solvers);
    return status;
}
