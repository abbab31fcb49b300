// The register of solvers and heuristics that plugins have added.
#include "base/text.h"
#include "engine/engine.h"

#include <searchbench/own_puzzle.h>

#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_ENTRIES = 256,
    // A solver and a heuristic share a run's room.
    MOST_DECLARED = SB_MAX_PARAMETERS / 2,
    KNOWN_TRAITS = SB_INFORMED | SB_COSTS | SB_TWO_WAY | SB_CONSISTENT | SB_PARALLEL | SB_PRUNED |
                   SB_SKIPS_REPEATS,
};
_Static_assert(SB_MAX_COUNTERS == SB_MAX_PARAMETERS, "one limit serves both");

static struct {
    solver_entry solvers[MAX_ENTRIES];
    heuristic_entry heuristics[MAX_ENTRIES];
} entries;
static size_t solver_count;
static size_t heuristic_count;

const sb_solver_spec *sb_plugin_solver_at(size_t index) {
    return index < solver_count ? &entries.solvers[index].spec : NULL;
}

const heuristic_entry *sb_plugin_heuristic_at(size_t index) {
    return index < heuristic_count ? &entries.heuristics[index] : NULL;
}

// Only the names of release 1.0.0 are refused, so that no later one breaks a plugin.
static bool is_reserved(const char *name) {
    static const char *const names[] = {
        "string-map", "memo-dfs",        "packed-bfs", "bidirectional", "astar",      "idastar",
        "lean",       "parallel-bfs",    "auto",       "zero",          "misplaced",  "blockers",
        "dead-ends",  "persistent",      "blocks",     "line",          "one-slider", "two-sliders",
        "manhattan",  "linear-conflict", "pdb"};
    for (size_t i = 0; i < SB_COUNT_OF(names); i++) {
        if (strcmp(names[i], name) == 0) {
            return true;
        }
    }
    return false;
}

static bool is_taken(const char *name, const char *domain) {
    sb_entry entry;
    for (size_t i = 0; sb_catalogue_at(i, &entry); i++) {
        bool apart = entry.kind != SB_ENTRY_SOLVER && domain != NULL && entry.domain != NULL &&
                     strcmp(domain, entry.domain) != 0;
        if (!apart && strcmp(name, entry.name) == 0 && (entry.from_plugin || is_reserved(name))) {
            return true;
        }
    }
    return strcmp(name, "indirect") == 0;
}

static bool may_add(const char *name, const char *summary, const char *domain, bool has_code,
                    sb_error *error) {
    if (name == NULL || summary == NULL || !has_code) {
        return sb_fail(error, 0, "an entry lacks its name, its summary or its function");
    }
    if (*name == '\0' || strlen(name) > MAX_NAME_BYTES || strpbrk(name, ":+") != NULL) {
        return sb_fail(error, 0, "the name '%.100s' must be 1 to %d bytes, without ':' or '+'",
                       name, MAX_NAME_BYTES);
    }
    const sb_domain *known = domain != NULL ? sb_domain_named(domain) : NULL;
    if (domain != NULL && (known == NULL || strcmp(known->name, domain) != 0)) {
        return sb_fail(error, 0, "'%s' is for the unknown puzzle '%.50s'", name, domain);
    }
    if (solver_count + heuristic_count == MAX_ENTRIES) {
        return sb_fail(error, 0, "plugins may add at most %d entries", MAX_ENTRIES);
    }
    return !is_taken(name, domain) || sb_fail(error, 0, "the name '%s' is taken", name);
}

// They become columns' names, and parts of solvers' names.
static bool are_distinct_words(const char *name, const char *const *words, sb_error *error) {
    for (const char *const *word = words; word != NULL && *word != NULL; word++) {
        size_t length = strspn(*word, "abcdefghijklmnopqrstuvwxyz0123456789_-");
        if (length == 0 || length >= SB_VALUE_BYTES || (*word)[length] != '\0') {
            return sb_fail(error, 0, "'%s': '%.64s' must be 1 to %d of a-z, 0-9, '_' and '-'", name,
                           *word, SB_VALUE_BYTES - 1);
        }
        for (const char *const *earlier = words; earlier < word; earlier++) {
            if (strcmp(*earlier, *word) == 0) {
                return sb_fail(error, 0, "'%s' cannot declare '%s', which it has already", name,
                               *word);
            }
        }
    }
    return true;
}

static bool may_declare(const char *name, unsigned traits, const sb_parameter *parameters,
                        const char *const *counters, const sb_table_recipe *table,
                        sb_error *error) {
    size_t count = sb_parameter_count(parameters);
    if (count > MOST_DECLARED || sb_counter_count(counters) > MOST_DECLARED) {
        return sb_fail(error, 0, "'%s' may have %d parameters and as many counters", name,
                       MOST_DECLARED);
    }
    if ((traits & ~(unsigned)KNOWN_TRAITS) != 0) {
        return sb_fail(error, 0, "'%s' has a trait that needs a later searchbench", name);
    }
    if (table != NULL && (table->bytes == NULL || table->build == NULL)) {
        return sb_fail(error, 0, "the table of '%s' lacks bytes() or build()", name);
    }
    const char *keys[MOST_DECLARED + 2] = {sb_threads_parameter.key};
    for (size_t i = 0; parameters != NULL && i < count; i++) {
        const sb_parameter *parameter = &parameters[i];
        keys[i + 1] = parameter->key;
        if (parameter->summary == NULL || (unsigned)parameter->type > SB_CHOICE ||
            !sb_parameter_takes(parameter, parameter->usual)) {
            return sb_fail(error, 0,
                           "'%s': %.64s needs a summary, a type and a default that it takes", name,
                           parameter->key);
        }
        if (!are_distinct_words(name, parameter->choices, error)) {
            return false;
        }
    }
    return are_distinct_words(name, keys, error) && are_distinct_words(name, counters, error);
}

static bool add_solver(solver_entry entry, sb_error *error) {
    const sb_solver_spec *s = &entry.spec;
    if (!may_add(s->name, s->summary, s->domain, s->solve != NULL || s->search != NULL, error) ||
        !may_declare(s->name, s->traits, s->parameters, s->counters, s->table, error)) {
        return false;
    }
    if (s->solve != NULL &&
        (s->search != NULL || (s->traits & (SB_PRUNED | SB_SKIPS_REPEATS)) != 0)) {
        return sb_fail(error, 0, "'%s' has solve(), which goes with neither search() nor pruning",
                       s->name);
    }
    entry.spec.traits |= FROM_PLUGIN;
    entries.solvers[solver_count++] = entry;
    return true;
}

static bool add_heuristic(heuristic_entry entry, sb_error *error) {
    const sb_heuristic_spec *h = &entry.spec;
    bool one_way = (h->traits & SB_TWO_WAY) == 0;
    bool has_code = h->cost_to_goal != NULL
                        ? one_way || h->cost_from_start != NULL
                        : h->estimate != NULL && (one_way || h->estimate_to_start != NULL);
    if (!may_add(h->name, h->summary, h->domain, has_code, error) ||
        !may_declare(h->name, h->traits, h->parameters, h->counters, h->table, error)) {
        return false;
    }
    snprintf(entry.solver, sizeof entry.solver, "astar:%s", h->name);
    entry.spec.traits |= FROM_PLUGIN;
    entries.heuristics[heuristic_count++] = entry;
    return true;
}

// A plugin is added whole or not at all.
static bool keep_if(bool added, size_t solvers_before, size_t heuristics_before) {
    solver_count = added ? solver_count : solvers_before;
    heuristic_count = added ? heuristic_count : heuristics_before;
    return added;
}

static bool has_abi(int abi, int wanted, sb_error *error) {
    return abi == wanted ||
           sb_fail(error, 0, "it was built for plugin interface %d, but this is %d; rebuild it",
                   abi, wanted);
}

bool sb_plugin_register(const sb_plugin *plugin, sb_error *error) {
    size_t solvers_before = solver_count;
    size_t heuristics_before = heuristic_count;
    bool added = has_abi(plugin->abi, SB_PLUGIN_ABI, error);
    for (size_t i = 0; added && i < plugin->solver_count; i++) {
        added = add_solver(sb_adapt_solver(&plugin->solvers[i]), error);
    }
    for (size_t i = 0; added && i < plugin->heuristic_count; i++) {
        added = add_heuristic(sb_adapt_heuristic(&plugin->heuristics[i]), error);
    }
    return keep_if(added, solvers_before, heuristics_before);
}

bool sb_plugin2_register(const sb_plugin2 *plugin, sb_error *error) {
    size_t solvers_before = solver_count;
    size_t heuristics_before = heuristic_count;
    bool added = has_abi(plugin->abi, SB_PLUGIN2_ABI, error) &&
                 ((plugin->solver_size <= sizeof(sb_solver_spec) &&
                   plugin->heuristic_size <= sizeof(sb_heuristic_spec)) ||
                  sb_fail(error, 0, "it was built for a later searchbench; rebuild it"));
    for (size_t i = 0; added && i < plugin->solver_count; i++) {
        solver_entry entry = {0};
        memcpy(&entry.spec, (const char *)plugin->solvers + i * plugin->solver_size,
               plugin->solver_size);
        added = add_solver(entry, error);
    }
    for (size_t i = 0; added && i < plugin->heuristic_count; i++) {
        heuristic_entry entry = {0};
        memcpy(&entry.spec, (const char *)plugin->heuristics + i * plugin->heuristic_size,
               plugin->heuristic_size);
        added = add_heuristic(entry, error);
    }
    return keep_if(added, solvers_before, heuristics_before);
}

void *sb_library_open(const char *path, sb_error *error) {
    // Given a bare name, dlopen() would search the system's folders instead of the current one.
    char *absolute = realpath(path, NULL);
    void *library = dlopen(absolute != NULL ? absolute : path, RTLD_NOW | RTLD_LOCAL);
    free(absolute);
    const char *cause = library == NULL ? dlerror() : NULL;
    const char *lack = cause != NULL ? strstr(cause, "undefined symbol: sb_") : NULL;
    if (lack != NULL) {
        sb_fail(error, 0, "%.70s; it may have been " SB_REBUILD_ADVICE, lack);
    } else if (cause != NULL) {
        sb_fail(error, 0, "%s", cause);
    }
    return library;
}

// A library with both symbols serves release 1.0.0 too, with the same names.
bool sb_plugin_load(const char *path, sb_error *error) {
    const sb_domain *puzzle = NULL;
    if (!sb_puzzle_load(path, &puzzle, error)) {
        return false;
    }
    void *library = sb_library_open(path, error);
    const sb_plugin2 *second = dlsym(library, "searchbench_plugin2");
    const sb_plugin *first = dlsym(library, "searchbench_plugin");
    if (second != NULL) {
        return sb_plugin2_register(second, error);
    }
    if (first != NULL) {
        return sb_plugin_register(first, error);
    }
    return puzzle != NULL || sb_fail(error, 0,
                                     "it defines no symbol searchbench_plugin, searchbench_plugin2 "
                                     "or searchbench_puzzle");
}
