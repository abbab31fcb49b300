// searchbench report: a page, plots and tables from result folders.
#include "report/report.h"
#include "cli/commands.h"

#include <argp.h>

enum {
    OPTION_OUT = 256,
    OPTION_BASELINE,
    OPTION_SOLVER,
    OPTION_CPU_TIME,
    OPTION_SEARCH_ONLY,
    OPTION_SCATTER,
    OPTION_PLOT,
    OPTION_COLUMN,
    OPTION_NO_PLOTS
};

static const struct argp_option options[] = {
    {"out", OPTION_OUT, "FOLDER", 0, "Write here instead of into DIR; needed with several", 0},
    {"baseline", OPTION_BASELINE, "SOLVER", 0,
     "Take ratios and scatters against this solver (default: each puzzle's best)", 0},
    {"solver", OPTION_SOLVER, "SOLVER", 0, "Report only this solver; may be repeated", 0},
    {"cpu-time", OPTION_CPU_TIME, NULL, 0, "Use cpu_s as the time instead of wall_s", 0},
    {"search-only", OPTION_SEARCH_ONLY, NULL, 0, "Leave shared tables out of time and memory", 0},
    {"scatter", OPTION_SCATTER, "FIGURE", 0, "What the scatters show (default: time)", 0},
    {"plot", OPTION_PLOT, "Y:X", 0, "Also plot figure Y against figure X; may be repeated", 0},
    {"column", OPTION_COLUMN, "FIGURE", 0,
     "Add this figure to the tables of counters and parameters; may be repeated", 0},
    {"no-plots", OPTION_NO_PLOTS, NULL, 0, "Write only the page and the tables", 0},
    {0},
};

static void check_folders(const struct argp_state *state, report_options *chosen) {
    const study_options *input = &chosen->study;
    bool named = input->folder_count > 0 && (chosen->out == NULL || *chosen->out != '\0');
    for (size_t i = 0; i < input->folder_count; i++) {
        named &= *input->folders[i] != '\0';
    }
    if (!named) {
        argp_error(state, "name a result folder");
    } else if (chosen->out == NULL && input->folder_count > 1) {
        argp_error(state, "a report over several folders needs --out");
    } else if (chosen->out == NULL) {
        chosen->out = input->folders[0];
    }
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
        names_add(&chosen->study.solvers, text);
        return 0;
    case OPTION_CPU_TIME:
        chosen->study.cpu_time = true;
        return 0;
    case OPTION_SEARCH_ONLY:
        chosen->study.search_only = true;
        return 0;
    case OPTION_SCATTER:
        chosen->scatter = text;
        return 0;
    case OPTION_PLOT:
        names_add(&chosen->plots, text);
        return 0;
    case OPTION_COLUMN:
        names_add(&chosen->columns, text);
        return 0;
    case OPTION_NO_PLOTS:
        chosen->no_plots = true;
        return 0;
    case ARGP_KEY_ARGS:
        chosen->study.folders = state->argv + state->next;
        chosen->study.folder_count = (size_t)(state->argc - state->next);
        return 0;
    case ARGP_KEY_END:
        check_folders(state, chosen);
        return 0;
    default:
        return ARGP_ERR_UNKNOWN;
    }
}

static const struct argp parser = {
    .options = options,
    .parser = parse_option,
    .args_doc = "DIR...",
    .doc = "Say which solver wins where, and write DIR/report.html, DIR/plots/ (SVG, PNG and PDF, "
           "with gnuplot scripts and data) and DIR/tables/ (Markdown, CSV and LaTeX). Several "
           "folders are joined by their corpora's contents.\v"
           "A figure is time, memory, cost_ratio (cost over the best known), or any numeric column "
           "of runs.csv, such as expanded, counter_NAME or param_KEY.\n\n"
           "Examples:\n  searchbench report --baseline packed-bfs results/first\n"
           "  searchbench report --plot generated:param_w --column stored results/sweep\n"
           "  searchbench report --out both results/baselines results/mine",
};

int report_command(int argc, char **argv) {
    report_options chosen = {.scatter = "time"};
    argp_parse(&parser, argc, argv, 0, NULL, &chosen);
    int status = report_make(&chosen);
    names_free(&chosen.study.solvers);
    names_free(&chosen.plots);
    names_free(&chosen.columns);
    return status;
}
