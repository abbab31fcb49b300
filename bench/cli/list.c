// searchbench list: the puzzles, and everything that a solver's name can hold.
#include "base/messages.h"
#include "cli/commands.h"
#include "cli/puzzle_options.h"
#include "tools/listing.h"

// With no function of its own, it hands its input to the child.
static const struct argp parser = {
    .children = (const struct argp_child[]){{.argp = &puzzle_parser}, {0}},
    .doc = "Name the puzzles, solvers, heuristics and pruning rules, a line each: kind, name, the "
           "puzzle that it serves, and what it is. A solver takes a heuristic and pruning rules as "
           "SOLVER:HEURISTIC+PRUNING. A parameter follows what it belongs to, and is given as in "
           "wastar:w=1.5. Given a puzzle, it names only what serves that.\v"
           "Example:\n  searchbench list --domain gap",
};

int list_command(int argc, char **argv) {
    const sb_domain *only = NULL;
    argp_parse(&parser, argc, argv, 0, NULL, &only);
    list_catalogue(only);
    return EXIT_DONE;
}
