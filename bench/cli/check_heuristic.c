// searchbench check-heuristic: compares estimates with true distances.
#include "base/corpus.h"
#include "cli/arguments.h"
#include "cli/commands.h"
#include "cli/puzzle_options.h"
#include "cli/variant_options.h"
#include "tools/heuristic_check.h"

enum { OPTION_SOLVER = 256, OPTION_MAX_STATES };

static const struct argp_option options[] = {
    {"solver", OPTION_SOLVER, "NAME", 0,
     "Check this solver's heuristic and pruning (default: each heuristic of the plugins, or "
     "without plugins each built-in one)",
     0},
    {"max-states", OPTION_MAX_STATES, "N", 0, "States to examine per instance (default: 200000)",
     0},
    {0},
};

static error_t parse_option(int key, char *text, struct argp_state *state) {
    heuristic_check *wanted = state->input;
    switch (key) {
    case ARGP_KEY_INIT:
        state->child_inputs[0] = &wanted->domain;
        return 0;
    case OPTION_SOLVER:
        wanted->solver = text;
        return 0;
    case OPTION_MAX_STATES:
        wanted->max_states = count_argument(state, "--max-states", text, 1, 1000000000);
        return 0;
    case ARGP_KEY_ARG:
        if (state->arg_num > 0) {
            return ARGP_ERR_UNKNOWN;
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
    .doc =
        "Compare a heuristic with true distances around each instance of FILE, or of standard "
        "input, and draw the board on which it overestimates most. Exit status 1 means that it "
        "overestimates, or that pruning loses an optimal solution. Small instances, which can be "
        "examined whole, make the best test.\v"
        "Example:\n"
        "  searchbench generate --domain tiles --size 3 --count 10 > small.tiles\n"
        "  searchbench check-heuristic --plugin ./misplaced.so small.tiles",
    .children =
        (const struct argp_child[]){{.argp = &puzzle_parser}, {.argp = &variant_parser}, {0}},
};

int check_heuristic_command(int argc, char **argv) {
    heuristic_check wanted = {.path = "-", .max_states = 200000};
    argp_parse(&parser, argc, argv, 0, NULL, &wanted);
    wanted.domain = chosen_variant(corpus_domain(wanted.path, wanted.domain));
    return check_heuristics(&wanted);
}
