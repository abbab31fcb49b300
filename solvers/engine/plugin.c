// The register of solvers and heuristics that plugins have added.
#include "base/text.h"
#include "engine/engine.h"

#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_ENTRIES = 256, MAX_NAME_BYTES = 100 };

static const sb_plugin_solver *solvers[MAX_ENTRIES];
static size_t solver_count;
static struct {
    const sb_plugin_heuristic *heuristic;
    char solver[MAX_NAME_BYTES + sizeof "astar:"];
} heuristics[MAX_ENTRIES];
static size_t heuristic_count;

const sb_plugin_solver *sb_plugin_solver_at(size_t index) {
    return index < solver_count ? solvers[index] : NULL;
}

const sb_plugin_heuristic *sb_plugin_heuristic_at(size_t index) {
    return index < heuristic_count ? heuristics[index].heuristic : NULL;
}

const char *sb_plugin_heuristic_solver(size_t index) {
    return heuristics[index].solver;
}

static bool is_taken(const char *name, const char *domain) {
    sb_entry entry;
    for (size_t i = 0; sb_catalogue_at(i, &entry); i++) {
        bool apart = entry.kind != SB_ENTRY_SOLVER && domain != NULL && entry.domain != NULL &&
                     strcmp(domain, entry.domain) != 0;
        if (!apart && strcmp(name, entry.name) == 0) {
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

static bool add_entries(const sb_plugin *plugin, sb_error *error) {
    for (size_t i = 0; i < plugin->solver_count; i++) {
        const sb_plugin_solver *solver = &plugin->solvers[i];
        if (!may_add(solver->name, solver->summary, solver->domain, solver->solve != NULL, error)) {
            return false;
        }
        solvers[solver_count++] = solver;
    }
    for (size_t i = 0; i < plugin->heuristic_count; i++) {
        const sb_plugin_heuristic *heuristic = &plugin->heuristics[i];
        if (!may_add(heuristic->name, heuristic->summary, heuristic->domain,
                     heuristic->estimate != NULL, error)) {
            return false;
        }
        heuristics[heuristic_count].heuristic = heuristic;
        snprintf(heuristics[heuristic_count].solver, sizeof heuristics[0].solver, "astar:%s",
                 heuristic->name);
        heuristic_count++;
    }
    return true;
}

bool sb_plugin_register(const sb_plugin *plugin, sb_error *error) {
    if (plugin->abi != SB_PLUGIN_ABI) {
        return sb_fail(error, 0, "it was built for plugin interface %d, but this is %d; rebuild it",
                       plugin->abi, SB_PLUGIN_ABI);
    }
    size_t solvers_before = solver_count;
    size_t heuristics_before = heuristic_count;
    if (add_entries(plugin, error)) {
        return true;
    }
    solver_count = solvers_before;
    heuristic_count = heuristics_before;
    return false;
}

bool sb_plugin_load(const char *path, sb_error *error) {
    // Given a bare name, dlopen() would search the system's folders instead of the current one.
    char *absolute = realpath(path, NULL);
    void *library = dlopen(absolute != NULL ? absolute : path, RTLD_NOW | RTLD_LOCAL);
    free(absolute);
    if (library == NULL) {
        return sb_fail(error, 0, "%s", dlerror());
    }
    const sb_plugin *plugin = dlsym(library, "searchbench_plugin");
    return plugin != NULL ? sb_plugin_register(plugin, error)
                          : sb_fail(error, 0, "it defines no symbol searchbench_plugin");
}
