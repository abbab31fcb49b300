// searchbench report: a page, plots and tables from result folders.
#include "report/report.h"
#include "cli/commands.h"

#include <argp.h>
#include <string.h>

enum {
    OPTION_OUT = 256,
    OPTION_BASELINE,
    OPTION_SOLVER,
    OPTION_SOLVERS,
    OPTION_EXCLUDE,
    OPTION_CORPUS,
    OPTION_TITLE,
    OPTION_NAME,
    OPTION_ORDER,
    OPTION_CPU_TIME,
    OPTION_SEARCH_ONLY,
    OPTION_SCATTER,
    OPTION_PLOT,
    OPTION_COLUMN,
    OPTION_TABLE,
    OPTION_BY,
    OPTION_OVER,
    OPTION_PAPER,
    OPTION_NO_PLOTS
};

static const struct argp_option options[] = {
    {"out", OPTION_OUT, "FOLDER", 0, "Write here instead of into DIR; needed with several", 0},
    {"no-plots", OPTION_NO_PLOTS, NULL, 0,
     "Write only the page and the tables, and no files of plots", 0},
    {NULL, 0, NULL, 0, "What is reported; each may be repeated:", 1},
    {"solver", OPTION_SOLVER, "SOLVER", 0, "Report only this solver", 0},
    {"solvers", OPTION_SOLVERS, "A,B", 0, "Report only these solvers", 0},
    {"exclude", OPTION_EXCLUDE, "A,B", 0, "Leave these solvers out", 0},
    {"corpus", OPTION_CORPUS, "CORPUS", 0, "Report only this corpus", 0},
    {NULL, 0, NULL, 0, "How it is measured:", 2},
    {"baseline", OPTION_BASELINE, "SOLVER", 0,
     "Take ratios and scatters against this solver (default: each puzzle's best)", 0},
    {"cpu-time", OPTION_CPU_TIME, NULL, 0, "Use cpu_s as the time instead of wall_s", 0},
    {"search-only", OPTION_SEARCH_ONLY, NULL, 0, "Leave shared tables out of time and memory", 0},
    {"over", OPTION_OVER, "common|own", 0,
     "Take means over the instances that all compared solvers finished (the default), or over each "
     "solver's own",
     0},
    {NULL, 0, NULL, 0, "More plots and tables:", 3},
    {"scatter", OPTION_SCATTER, "FIGURE", 0, "What the scatters show (default: time)", 0},
    {"plot", OPTION_PLOT, "Y:X", 0, "Also plot figure Y against figure X; may be repeated", 0},
    {"column", OPTION_COLUMN, "FIGURE", 0,
     "Add this figure to the tables of counters and parameters; may be repeated", 0},
    {"table", OPTION_TABLE, "STAT:FIGURE,...", 0,
     "A table of these, with a column for each solver. STAT is mean, median, geomean or total; may "
     "be repeated",
     0},
    {"by", OPTION_BY, "ROWS", 0,
     "The rows of those tables: corpus (the default), size or a parameter; may be repeated", 0},
    {NULL, 0, NULL, 0, "How it looks:", 4},
    {"title", OPTION_TITLE, "TEXT", 0, "The title of the page", 0},
    {"name", OPTION_NAME, "SOLVER=TEXT", 0,
     "Show a solver, or a family of them, under this name; may be repeated", 0},
    {"order", OPTION_ORDER, "A,B", 0, "List these solvers first, and the others by rank", 0},
    {"paper", OPTION_PAPER, NULL, 0,
     "Draw the PDF and PNG plots for a 3.3-inch column, with 8 pt text, to be read in grey", 0},
    {0},
};

static void add_list(const struct argp_state *state, name_set *names, const char *option,
                     char *text) {
    for (const char *name; (name = strsep(&text, ",")) != NULL;) {
        name += strspn(name, " ");
        if (*name == '\0') {
            argp_error(state, "%s takes names with commas between them, and one is empty", option);
        }
        names_add(names, name);
    }
}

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
    case OPTION_SOLVERS:
        add_list(state, &chosen->study.solvers, "--solvers", text);
        return 0;
    case OPTION_EXCLUDE:
        add_list(state, &chosen->study.excluded, "--exclude", text);
        return 0;
    case OPTION_ORDER:
        add_list(state, &chosen->study.order, "--order", text);
        return 0;
    case OPTION_CORPUS:
        names_add(&chosen->study.corpora, text);
        return 0;
    case OPTION_TITLE:
        chosen->title = text;
        return 0;
    case OPTION_NAME:
        names_add(&chosen->study.names, text);
        return 0;
    case OPTION_TABLE:
        names_add(&chosen->tables, text);
        return 0;
    case OPTION_BY:
        names_add(&chosen->rows, text);
        return 0;
    case OPTION_OVER:
        if (strcmp(text, "common") != 0 && strcmp(text, "own") != 0) {
            argp_error(state, "--over takes common or own, not '%s'", text);
        }
        chosen->study.over = strcmp(text, "own") == 0 ? OVER_OWN : OVER_COMMON;
        return 0;
    case OPTION_PAPER:
        chosen->paper = true;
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
           "  searchbench report --paper --table mean:expanded,total:time --name astar='A*' "
           "results/first\n"
           "  searchbench report --out both results/baselines results/mine",
};

int report_command(int argc, char **argv) {
    report_options chosen = {.scatter = "time", .title = "searchbench report"};
    argp_parse(&parser, argc, argv, 0, NULL, &chosen);
    if (chosen.study.over == OVER_MOST && chosen.tables.count + chosen.rows.count > 0) {
        chosen.study.over = OVER_COMMON; // A table that was asked for sets no solver aside.
    }
    int status = report_make(&chosen);
    name_set *const lists[] = {&chosen.study.solvers, &chosen.study.excluded, &chosen.study.corpora,
                               &chosen.study.names,   &chosen.study.order,    &chosen.plots,
                               &chosen.columns,       &chosen.tables,         &chosen.rows};
    for (size_t i = 0; i < sizeof lists / sizeof(name_set *); i++) {
        names_free(lists[i]);
    }
    return status;
}
