// Solvers' names: what they can hold, and what one means for a puzzle.
#include "base/text.h"
#include "engine/engine.h"
#include "kernel/guidance.h"

#include <string.h>

static const sb_algorithm algorithms[] = {
#define ALGORITHM(id, name, traits, summary) {name, summary, traits, ALGORITHM_##id, NULL},
#define PLAIN_ALGORITHM(id, name, traits, summary) {name, summary, traits, ALGORITHM_##id, sb_##id},
#include "algorithms/algorithms.def"
    {"auto", "the fastest choice for the puzzle, and the default of solve", STAGED, ALGORITHM_COUNT,
     NULL},
};

static const named_option zero = {"zero", "no guidance, to measure a pruning rule on its own"};
static const char indirect[] = "indirect";

// One part of a solver's name.
typedef struct name_part {
    const char *text;
    int length;
} name_part;

static bool part_is(name_part part, const char *name) {
    return strncmp(part.text, name, (size_t)part.length) == 0 && name[part.length] == '\0';
}

static bool serves(const char *domain_name, const sb_domain *domain) {
    return domain_name == NULL || strcmp(domain_name, domain->name) == 0;
}

static int option_index(name_part part, const named_option *options, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (part_is(part, options[i].name)) {
            return (int)i;
        }
    }
    return -1;
}

static bool find_algorithm(name_part part, sb_solver *solver, sb_error *error) {
    for (size_t i = 0; i < SB_COUNT_OF(algorithms); i++) {
        if (part_is(part, algorithms[i].name)) {
            solver->algorithm = &algorithms[i];
            solver->parallel = (algorithms[i].traits & PARALLEL) != 0;
            return true;
        }
    }
    const sb_plugin_solver *plugin = NULL;
    for (size_t i = 0; (plugin = sb_plugin_solver_at(i)) != NULL; i++) {
        if (part_is(part, plugin->name)) {
            solver->plugin_solver = plugin;
            return serves(plugin->domain, solver->domain) ||
                   sb_fail(error, 0, "solver '%s' is for %s, not %s", plugin->name, plugin->domain,
                           solver->domain->name);
        }
    }
    return sb_fail(error, 0, "unknown solver '%.*s'", part.length, part.text);
}

static bool is_informed(const sb_solver *solver) {
    return solver->algorithm != NULL ? (solver->algorithm->traits & INFORMED) != 0
                                     : solver->plugin_solver->uses_heuristic;
}

static bool find_heuristic(name_part part, sb_solver *solver) {
    const sb_guidance *guidance = solver->domain->guidance;
    int index = option_index(part, guidance->heuristics, guidance->heuristic_count);
    if (index >= 0 || part_is(part, zero.name)) {
        solver->heuristic = index >= 0 ? index : HEURISTIC_ZERO;
        return true;
    }
    const sb_plugin_heuristic *plugin = NULL;
    for (size_t i = 0; (plugin = sb_plugin_heuristic_at(i)) != NULL; i++) {
        if (part_is(part, plugin->name) && serves(plugin->domain, solver->domain)) {
            solver->heuristic = HEURISTIC_ZERO;
            solver->plugin_heuristic = plugin;
            return true;
        }
    }
    return false;
}

static bool add_option(name_part part, const char *name, sb_solver *solver, sb_error *error) {
    const sb_algorithm *algorithm = solver->algorithm;
    if (part_is(part, indirect)) {
        solver->indirect = true;
        return (algorithm != NULL && algorithm->plain == NULL &&
                (algorithm->traits & (BACKWARD | STAGED)) == 0) ||
               sb_fail(error, 0, "'%s': this solver has no indirect form", name);
    }
    if (!is_informed(solver)) {
        return sb_fail(error, 0, "'%s': this solver takes no heuristic or pruning rule", name);
    }
    const sb_guidance *guidance = solver->domain->guidance;
    int rule = option_index(part, guidance->prunings, guidance->pruning_count);
    if (rule >= 0) {
        solver->pruning |= 1U << rule;
        return true;
    }
    bool first = solver->heuristic == HEURISTIC_BEST;
    if (!find_heuristic(part, solver)) {
        return sb_fail(error, 0, "'%s': %s has no heuristic or pruning rule named '%.*s'", name,
                       solver->domain->name, part.length, part.text);
    }
    return first || sb_fail(error, 0, "'%s' names two heuristics", name);
}

bool sb_solver_find(const char *name, const sb_domain *domain, sb_solver *solver, sb_error *error) {
    *solver = (sb_solver){.domain = domain, .heuristic = HEURISTIC_BEST};
    name_part part = {name, (int)strcspn(name, ":")};
    if (!find_algorithm(part, solver, error)) {
        return false;
    }
    if (!is_informed(solver)) {
        solver->heuristic = HEURISTIC_ZERO;
    } else if (name[part.length] == '\0' && solver->algorithm != NULL) {
        solver->pruning = (1U << domain->guidance->pruning_count) - 1;
    }
    while (part.text[part.length] != '\0') {
        part.text += part.length + 1;
        part.length = (int)strcspn(part.text, "+");
        if (!add_option(part, name, solver, error)) {
            return false;
        }
    }
    return solver->pruning == 0 || (!solver->indirect && solver->algorithm != NULL) ||
           sb_fail(error, 0, "'%s': pruning rules do not reach through function pointers", name);
}

// Each of these takes an entry from its list, or else moves `index` past the list.

static bool solver_entry(size_t *index, sb_entry *entry) {
    for (size_t i = 0; i < SB_COUNT_OF(algorithms); i++, --*index) {
        if (*index == 0) {
            *entry = (sb_entry){SB_ENTRY_SOLVER, algorithms[i].name, algorithms[i].summary,
                                .standard = (algorithms[i].traits & STANDARD) != 0};
            return true;
        }
    }
    return false;
}

static bool plugin_entry(size_t *index, sb_entry *entry) {
    const sb_plugin_solver *solver = NULL;
    for (size_t i = 0; (solver = sb_plugin_solver_at(i)) != NULL; i++, --*index) {
        if (*index == 0) {
            *entry = (sb_entry){SB_ENTRY_SOLVER, solver->name, solver->summary, solver->domain,
                                .from_plugin = true};
            return true;
        }
    }
    // A heuristic stands twice: as itself, and as the solver that tries it out.
    const sb_plugin_heuristic *heuristic = NULL;
    for (size_t i = 0; (heuristic = sb_plugin_heuristic_at(i)) != NULL; i++, *index -= 2) {
        if (*index < 2) {
            *entry = (sb_entry){*index == 0 ? SB_ENTRY_SOLVER : SB_ENTRY_HEURISTIC,
                                *index == 0 ? sb_plugin_heuristic_solver(i) : heuristic->name,
                                heuristic->summary, heuristic->domain, .from_plugin = true};
            return true;
        }
    }
    return false;
}

static bool option_entry(size_t *index, sb_entry *entry, sb_entry_kind kind, const char *domain,
                         const named_option *options, size_t count) {
    if (*index >= count) {
        *index -= count;
        return false;
    }
    *entry = (sb_entry){kind, options[*index].name, options[*index].summary, .domain = domain};
    return true;
}

bool sb_catalogue_at(size_t index, sb_entry *entry) {
    bool found = solver_entry(&index, entry) ||
                 option_entry(&index, entry, SB_ENTRY_HEURISTIC, NULL, &zero, 1);
    const sb_domain *domain = NULL;
    for (size_t i = 0; !found && (domain = sb_domain_at(i)) != NULL; i++) {
        const sb_guidance *guidance = domain->guidance;
        found = option_entry(&index, entry, SB_ENTRY_HEURISTIC, domain->name, guidance->heuristics,
                             guidance->heuristic_count) ||
                option_entry(&index, entry, SB_ENTRY_PRUNING, domain->name, guidance->prunings,
                             guidance->pruning_count);
    }
    return found || plugin_entry(&index, entry);
}
