// searchbench list: the puzzles, and everything that a solver's name can hold.
#include "base/messages.h"
#include "cli/arguments.h"
#include "cli/commands.h"
#include "tools/listing.h"

enum { OPTION_DOMAIN = 256, OPTION_PLUGIN };

static const struct argp_option options[] = {
    {"domain", OPTION_DOMAIN, "PUZZLE", 0, "Only what serves this puzzle", 0},
    {"plugin", OPTION_PLUGIN, "LIBRARY", 0, "Include what this plugin adds; may be repeated", 0},
    {0},
};

static error_t parse_option(int key, char *text, struct argp_state *state) {
    const sb_domain **domain = state->input;
    switch (key) {
    case OPTION_DOMAIN:
        *domain = domain_argument(state, text);
        return 0;
    case OPTION_PLUGIN:
        load_plugin(text);
        return 0;
    default:
        return ARGP_ERR_UNKNOWN;
    }
}

static const struct argp parser = {
    .options = options,
    .parser = parse_option,
    .doc = "Name the puzzles, solvers, heuristics and pruning rules, a line each: kind, name, the "
           "puzzle that it serves, and what it is. A solver takes a heuristic and pruning rules as "
           "SOLVER:HEURISTIC+PRUNING. A parameter follows what it belongs to, and is given as in "
           "wastar:w=1.5.\v"
           "Example:\n  searchbench list --domain gap",
};

int list_command(int argc, char **argv) {
    const sb_domain *only = NULL;
    argp_parse(&parser, argc, argv, 0, NULL, &only);
    list_catalogue(only);
    return EXIT_DONE;
}
