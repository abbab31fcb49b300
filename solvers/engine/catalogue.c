// Everything that a solver's name can hold.
#include "engine/engine.h"

#include <string.h>

static const sb_solver_spec automatic = {
    .name = SB_DEFAULT_SOLVER,
    .summary = "the fastest choice for the puzzle, and the default of solve",
    .traits = STAGED | SB_COSTS};

static const sb_solver_spec *const built_in[] = {
#define ALGORITHM(name) &sb_##name,
#include "algorithms/algorithms.def"
    &automatic};

const sb_heuristic_spec sb_zero_heuristic = {
    .name = "zero",
    .summary = "no guidance, to measure a pruning rule on its own",
    .traits = SB_COSTS | SB_TWO_WAY | SB_CONSISTENT};

const sb_solver_spec *sb_built_in_solver_at(size_t index) {
    return index < SB_COUNT_OF(built_in) ? built_in[index] : NULL;
}

// A walk through the catalogue, which counts down to the entry that is wanted.
typedef struct listing {
    size_t left;
    bool found;
    sb_entry entry;
    const sb_parameter *parameters;
    bool takes_threads;
} listing;

static void offer(listing *l, sb_entry entry, const sb_parameter *parameters, bool takes_threads) {
    if (!l->found && l->left-- == 0) {
        *l = (listing){0, true, entry, parameters, takes_threads};
    }
}

static void offer_solver(listing *l, const sb_solver_spec *spec) {
    sb_entry entry = {SB_ENTRY_SOLVER,
                      spec->name,
                      spec->summary,
                      spec->domain,
                      (spec->traits & STANDARD) != 0,
                      (spec->traits & FROM_PLUGIN) != 0};
    offer(l, entry, spec->parameters, (spec->traits & SB_PARALLEL) != 0);
}

static void offer_heuristic(listing *l, const sb_heuristic_spec *spec, const char *domain) {
    sb_entry entry = {SB_ENTRY_HEURISTIC, spec->name, spec->summary, domain,
                      .from_plugin = (spec->traits & FROM_PLUGIN) != 0};
    offer(l, entry, spec->parameters, false);
}

static bool is_hidden_solver(const char *name) {
    for (size_t i = 0; sb_plugin_solver_at(i) != NULL; i++) {
        if (strcmp(sb_plugin_solver_at(i)->name, name) == 0) {
            return true;
        }
    }
    return false;
}

static bool is_hidden_heuristic(const char *name, const char *domain) {
    for (size_t i = 0; sb_plugin_heuristic_at(i) != NULL; i++) {
        const sb_heuristic_spec *spec = &sb_plugin_heuristic_at(i)->spec;
        if (strcmp(spec->name, name) == 0 &&
            (spec->domain == NULL || strcmp(spec->domain, domain) == 0)) {
            return true;
        }
    }
    return false;
}

static void offer_guidance(listing *l, const sb_domain *domain) {
    const sb_guidance *guidance = domain->guidance;
    for (size_t i = 0; i < guidance->heuristic_count; i++) {
        if (!is_hidden_heuristic(guidance->heuristics[i].name, domain->name)) {
            offer_heuristic(l, &guidance->heuristics[i], domain->name);
        }
    }
    for (size_t i = 0; i < guidance->pruning_count; i++) {
        const named_option *rule = &guidance->prunings[i];
        offer(l, (sb_entry){SB_ENTRY_PRUNING, rule->name, rule->summary, .domain = domain->name},
              NULL, false);
    }
}

static listing find_entry(size_t index) {
    listing l = {.left = index};
    for (size_t i = 0; i < SB_COUNT_OF(built_in); i++) {
        if (!is_hidden_solver(built_in[i]->name)) {
            offer_solver(&l, built_in[i]);
        }
    }
    offer_heuristic(&l, &sb_zero_heuristic, NULL);
    for (size_t i = 0; sb_domain_at(i) != NULL; i++) {
        offer_guidance(&l, sb_domain_at(i));
    }
    for (size_t i = 0; sb_plugin_solver_at(i) != NULL; i++) {
        offer_solver(&l, sb_plugin_solver_at(i));
    }
    // A heuristic stands twice: as the solver that tries it out, and as itself.
    for (size_t i = 0; sb_plugin_heuristic_at(i) != NULL; i++) {
        const heuristic_entry *heuristic = sb_plugin_heuristic_at(i);
        const sb_heuristic_spec *spec = &heuristic->spec;
        offer(&l,
              (sb_entry){SB_ENTRY_SOLVER, heuristic->solver, spec->summary, spec->domain,
                         .from_plugin = true},
              NULL, false);
        offer_heuristic(&l, spec, spec->domain);
    }
    return l;
}

bool sb_catalogue_at(size_t index, sb_entry *entry) {
    listing l = find_entry(index);
    if (l.found) {
        *entry = l.entry;
    }
    return l.found;
}

const sb_parameter *sb_entry_parameter(size_t entry, size_t index) {
    listing l = find_entry(entry);
    size_t count = sb_parameter_count(l.parameters);
    if (index < count) {
        return &l.parameters[index];
    }
    return index == count && l.takes_threads ? &sb_threads_parameter : NULL;
}
