#include "tools/heuristic_check.h"

#include "base/catalogue.h"
#include "base/corpus.h"
#include "base/memory.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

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
    double scale = sb_cost_unit(file->domain) > 1 ? 1000 : 1;
    printf(
        "  The worst, reached from instance %zu (%s:%zu), is estimated at %.10g but %s %s%.10g:\n",
        found->worst + 1, file->path, instance->line, total->estimate / scale,
        sb_domain_has_costs(file->domain) ? "costs" : "needs", total->exhaustive ? "" : "at most ",
        total->distance / scale);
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
        printf("  Not consistent: %" PRIu64 " moves lower the estimate by more than %s.\n",
               total->inconsistent_moves, sb_domain_has_costs(file->domain) ? "their cost" : "1");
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
    if (sb_solver_resolve(name, domain, &found, &error) == SB_RESOLVED) {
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

static bool check_named_solver(const heuristic_check *wanted, const corpus_file *file) {
    find_solver(wanted->solver, file->domain);
    sb_entry entry;
    for (size_t i = 0; sb_catalogue_at(i, &entry); i++) {
        g_autofree char *name = joined_name(wanted->solver, entry.name, file->domain);
        if (name && entry.kind == SB_ENTRY_HEURISTIC) {
            return check_solver(wanted->solver, file, wanted->max_states);
        }
    }
    die(EXIT_USAGE, "'%s' takes no heuristic, so there is nothing to check", wanted->solver);
}

// Given plugins, the user asks about what they bring, and a puzzle's plugin brings its heuristic.
static bool is_chosen(const sb_entry *heuristic, const sb_domain *domain) {
    const char *file = puzzle_file(domain);
    bool brought =
        heuristic->from_plugin || (heuristic->domain && file && addition_is_library(file));
    return entry_serves(heuristic, domain) && (brought || !any_plugin_is_loaded());
}

static bool check_each_heuristic(const heuristic_check *wanted, const corpus_file *file) {
    bool sound = true;
    bool any = false;
    sb_entry entry;
    for (size_t i = 0; sb_catalogue_at(i, &entry); i++) {
        bool chosen = entry.kind == SB_ENTRY_HEURISTIC && is_chosen(&entry, file->domain);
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

int check_heuristics(const heuristic_check *wanted) {
    corpus_file file = corpus_load(wanted->path, wanted->domain);
    bool sound =
        wanted->solver ? check_named_solver(wanted, &file) : check_each_heuristic(wanted, &file);
    corpus_file_free(&file);
    return sound ? EXIT_DONE : EXIT_FAILED;
}
