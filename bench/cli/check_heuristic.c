// searchbench check-heuristic: compares estimates with true distances.
#include "base/corpus.h"
#include "cli/arguments.h"
#include "cli/commands.h"
#include "cli/variant_options.h"
#include "tools/heuristic_check.h"

enum { OPTION_DOMAIN = 256, OPTION_SOLVER, OPTION_PLUGIN, OPTION_MAX_STATES };

static const struct argp_option options[] = {
    {"domain", OPTION_DOMAIN, "PUZZLE", 0, "The puzzle (default: the file's extension)", 0},
    {"plugin", OPTION_PLUGIN, "LIBRARY", 0, "Load heuristics; may be repeated", 0},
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
    case OPTION_DOMAIN:
        wanted->domain = domain_argument(state, text);
        return 0;
    case OPTION_PLUGIN:
        load_plugin(text);
        wanted->has_plugins = true;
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
    .children = (const struct argp_child[]){{.argp = &variant_parser}, {0}},
};

int check_heuristic_command(int argc, char **argv) {
    heuristic_check wanted = {.path = "-", .max_states = 200000};
    argp_parse(&parser, argc, argv, 0, NULL, &wanted);
    wanted.domain = chosen_variant(corpus_domain(wanted.path, wanted.domain));
    return check_heuristics(&wanted);
}
