// searchbench check-heuristic: compares estimates with true distances.
#include "base/corpus.h"
#include "base/memory.h"
#include "cli/arguments.h"
#include "cli/commands.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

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

typedef struct request {
    const char *path;
    const sb_domain *domain;
    const char *solver;
    bool has_plugins;
    uint64_t max_states;
} request;

static error_t parse_option(int key, char *text, struct argp_state *state) {
    request *wanted = state->input;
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
};

typedef struct findings {
    sb_audit_report total; // Counts are summed; the board is the worst overestimate of all.
    size_t exhausted;
    size_t worst;
    size_t first_harmed;
} findings;

static void add_report(findings *found, size_t index, const sb_audit_report *report) {
    sb_audit_report *total = &found->total;
    if (report->overestimates &&
        report->estimate - report->distance > total->estimate - total->distance) {
        found->worst = index;
        total->estimate = report->estimate;
        total->distance = report->distance;
        total->exhaustive = report->exhaustive;
        memcpy(total->board, report->board, sizeof total->board);
    }
    if (!total->harmful_prunings) {
        found->first_harmed = index;
    }
    found->exhausted += report->exhaustive;
    total->states += report->states;
    total->states_with_distance += report->states_with_distance;
    total->overestimates += report->overestimates;
    total->inconsistent_moves += report->inconsistent_moves;
    total->harmful_prunings += report->harmful_prunings;
}

static void print_worst(const corpus_file *file, const findings *found) {
    const sb_audit_report *total = &found->total;
    const sb_instance *instance = &file->corpus.instances[found->worst];
    printf("  The worst, reached from instance %zu (%s:%zu), is estimated at %d but needs %s%d:\n",
           found->worst + 1, file->path, instance->line, total->estimate,
           total->exhaustive ? "" : "at most ", total->distance);
    file->domain->draw(stdout, instance, total->board);
}

static void print_findings(const char *name, const corpus_file *file, const findings *found) {
    const sb_audit_report *total = &found->total;
    if (total->overestimates) {
        printf("%s: OVERESTIMATES on %" PRIu64, name, total->overestimates);
    } else {
        printf("%s: no overestimate on any", name);
    }
    printf(" of %" PRIu64 " states with a known distance (%" PRIu64
           " seen; %zu of %zu instances examined whole)\n",
           total->states_with_distance, total->states, found->exhausted, file->corpus.count);
    if (total->overestimates) {
        print_worst(file, found);
    }
    if (total->inconsistent_moves) {
        printf("  Not consistent: %" PRIu64 " moves lower the estimate by more than 1.\n",
               total->inconsistent_moves);
    }
    if (total->harmful_prunings) {
        printf("  Pruning LOSES every optimal move in %" PRIu64
               " states, first from instance %zu.\n",
               total->harmful_prunings, found->first_harmed + 1);
    }
}

static bool check_solver(const char *name, const corpus_file *file, uint64_t max_states) {
    sb_solver solver = find_solver(name, file->domain);
    findings found = {0};
    for (size_t i = 0; i < file->corpus.count; i++) {
        sb_audit_report report;
        if (!sb_audit(&solver, &file->corpus.instances[i], max_states, &report)) {
            die_at(EXIT_FAILED, file->path, file->corpus.instances[i].line,
                   "out of memory; lower --max-states");
        }
        add_report(&found, i, &report);
    }
    if (!found.total.states_with_distance) {
        die_at(EXIT_USAGE, file->path, 0,
               "no state that was seen reaches the goal, so nothing can be "
               "checked; use solvable instances");
    }
    print_findings(name, file, &found);
    fflush(stdout);
    return !found.total.overestimates && !found.total.harmful_prunings;
}

// "SOLVER:HEURISTIC", which the caller frees, or NULL if the two do not go together on this puzzle.
static char *joined_name(const char *solver, const char *heuristic, const sb_domain *domain) {
    char *name = checked_format("%.*s:%s", (int)strcspn(solver, ":"), solver, heuristic);
    sb_solver found;
    sb_error error;
    if (sb_solver_find(name, domain, &found, &error)) {
        return name;
    }
    free(name);
    return NULL;
}

static char *first_solver_with(const char *heuristic, const sb_domain *domain) {
    char *name = NULL;
    sb_entry entry;
    for (size_t i = 0; !name && sb_catalogue_at(i, &entry); i++) {
        name = entry.kind == SB_ENTRY_SOLVER ? joined_name(entry.name, heuristic, domain) : NULL;
    }
    return name;
}

static bool check_named_solver(const request *wanted, const corpus_file *file) {
    find_solver(wanted->solver, file->domain);
    sb_entry entry;
    for (size_t i = 0; sb_catalogue_at(i, &entry); i++) {
        char *name = joined_name(wanted->solver, entry.name, file->domain);
        if (name && entry.kind == SB_ENTRY_HEURISTIC) {
            free(name);
            return check_solver(wanted->solver, file, wanted->max_states);
        }
        free(name);
    }
    die(EXIT_USAGE, "'%s' takes no heuristic, so there is nothing to check", wanted->solver);
}

static bool check_each_heuristic(const request *wanted, const corpus_file *file) {
    bool sound = true;
    bool any = false;
    sb_entry entry;
    for (size_t i = 0; sb_catalogue_at(i, &entry); i++) {
        bool chosen = entry.kind == SB_ENTRY_HEURISTIC &&
                      entry.from_plugin == wanted->has_plugins &&
                      entry_serves(&entry, file->domain);
        char *name = chosen ? first_solver_with(entry.name, file->domain) : NULL;
        if (name) {
            any = true;
            sound &= check_solver(name, file, wanted->max_states);
            free(name);
        }
    }
    if (!any) {
        die(EXIT_USAGE, "no plugin adds a heuristic for %s", file->domain->name);
    }
    return sound;
}

int check_heuristic_command(int argc, char **argv) {
    request wanted = {.path = "-", .max_states = 200000};
    argp_parse(&parser, argc, argv, 0, NULL, &wanted);

    corpus_file file = corpus_load(wanted.path, wanted.domain);
    bool sound =
        wanted.solver ? check_named_solver(&wanted, &file) : check_each_heuristic(&wanted, &file);
    corpus_file_free(&file);
    return sound ? EXIT_DONE : EXIT_FAILED;
}
