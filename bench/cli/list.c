// searchbench list: the puzzles, and everything that a solver's name can hold.
#include "base/messages.h"
#include "cli/arguments.h"
#include "cli/commands.h"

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
           "SOLVER:HEURISTIC+PRUNING.\v"
           "Example:\n  searchbench list --domain gap",
};

static void print_line(const char *kind, const char *name, const char *domain,
                       const char *summary) {
    printf("%-9s  %-16s  %-6s  %s\n", kind, name, domain, summary ? summary : "");
}

static void print_entries(sb_entry_kind kind, const char *label, const sb_domain *only) {
    sb_entry entry;
    for (size_t i = 0; sb_catalogue_at(i, &entry); i++) {
        if (entry.kind == kind && (!only || entry_serves(&entry, only))) {
            print_line(label, entry.name, entry.domain ? entry.domain : "all", entry.summary);
        }
    }
}

int list_command(int argc, char **argv) {
    const sb_domain *only = NULL;
    argp_parse(&parser, argc, argv, 0, NULL, &only);

    for (size_t i = 0; sb_domain_at(i); i++) {
        const sb_domain *domain = sb_domain_at(i);
        if (!only || domain == only) {
            print_line("puzzle", domain->name, domain->name, domain->summary);
        }
    }
    print_entries(SB_ENTRY_SOLVER, "solver", only);
    print_entries(SB_ENTRY_HEURISTIC, "heuristic", only);
    print_entries(SB_ENTRY_PRUNING, "pruning", only);
    return EXIT_DONE;
}
