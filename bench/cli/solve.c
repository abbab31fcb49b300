// searchbench solve: the command line. solve_corpus.c does the work.
#include "base/corpus.h"
#include "cli/arguments.h"
#include "cli/commands.h"
#include "cli/limit_options.h"
#include "cli/puzzle_options.h"
#include "cli/variant_options.h"
#include "tools/solve_corpus.h"

enum {
    OPTION_SOLVER = 256,
    OPTION_SHOW,
    OPTION_MOVES,
    OPTION_JOBS,
    OPTION_THREADS,
};

static const struct argp_option options[] = {
    {"solver", OPTION_SOLVER, "NAME", 0, "See 'searchbench list' (default: auto, the fastest)", 0},
    {"show", OPTION_SHOW, NULL, 0, "Draw each solution move by move", 0},
    {"moves", OPTION_MOVES, NULL, 0, "Print each cost with its moves after it, on one line", 0},
    {"jobs", OPTION_JOBS, "N", 0, "Instances solved at once (default: the cores available)", 0},
    {"threads", OPTION_THREADS, "N", 0,
     "Threads of a parallel solver, which takes instances one at a time (default: all)", 0},
    {0},
};

static error_t parse_option(int key, char *text, struct argp_state *state) {
    solve_options *wanted = state->input;
    switch (key) {
    case ARGP_KEY_INIT:
        state->child_inputs[0] = &wanted->limits;
        state->child_inputs[1] = &wanted->domain;
        state->child_inputs[2] = &wanted->limits;
        return 0;
    case OPTION_SOLVER:
        wanted->solver = text;
        return 0;
    case OPTION_SHOW:
        wanted->show = true;
        return 0;
    case OPTION_MOVES:
        wanted->moves = true;
        return 0;
    case OPTION_JOBS:
        wanted->jobs = (int)count_argument(state, "--jobs", text, 1, MAX_THREADS);
        return 0;
    case OPTION_THREADS:
        wanted->threads = (int)count_argument(state, "--threads", text, 1, MAX_THREADS);
        return 0;
    case ARGP_KEY_ARG:
        if (state->arg_num > 0) {
            argp_error(state, "one file at a time; 'searchbench run' takes several");
        }
        wanted->path = text;
        return 0;
    default:
        return ARGP_ERR_UNKNOWN;
    }
}

static const struct argp parser = {
    .options = options,
    .parser = parse_option,
    .args_doc = "[FILE]",
    .doc = "Answer each instance of FILE, or of standard input, in order and in the puzzle's own "
           "output format. Every solution is replayed first. An instance that meets a limit gets "
           "the line 'timeout' or 'memout' in place of its answer, and one on which the solver "
           "gives up gets 'unknown'.\v"
           "Examples:\n"
           "  searchbench solve deals.gap\n"
           "  echo 1 2 5 3 4 0 6 7 8 | searchbench solve --domain tiles --show",
    .children = (const struct argp_child[]){{&limit_parser, 0,
                                             "Limits on each instance (default: only the memory "
                                             "that the machine or container allows):",
                                             1},
                                            {.argp = &puzzle_parser},
                                            {.argp = &disk_parser},
                                            {.argp = &variant_parser},
                                            {0}},
};

int solve_command(int argc, char **argv) {
    solve_options wanted = {.path = "-", .solver = SB_DEFAULT_SOLVER};
    argp_parse(&parser, argc, argv, 0, NULL, &wanted);
    wanted.domain = chosen_variant(corpus_domain(wanted.path, wanted.domain));
    return solve_corpus(&wanted);
}
