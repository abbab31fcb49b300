#include "base/catalogue.h"

#include "base/memory.h"

#include <errno.h>
#include <searchbench/plugin.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

char *domain_names(void) {
    char *names = checked_strdup(sb_domain_at(0)->name);
    for (size_t i = 1; sb_domain_at(i); i++) {
        char *longer = checked_format("%s, %s", names, sb_domain_at(i)->name);
        free(names);
        names = longer;
    }
    return names;
}

void load_plugin(const char *path) {
    if (access(path, R_OK) != 0) {
        die_at(EXIT_USAGE, path, 0, "%s", strerror(errno));
    }
    sb_error error = {0};
    if (!sb_plugin_load(path, &error)) {
        die_at(EXIT_USAGE, path, 0, "%s", error.cause);
    }
}

sb_solver find_solver(const char *name, const sb_domain *domain) {
    sb_solver solver = {0};
    sb_error error = {0};
    if (sb_solver_resolve(name, domain, &solver, &error) != SB_RESOLVED) {
        die(EXIT_USAGE, "%s; see 'searchbench list --domain %s'", error.cause, domain->name);
    }
    return solver;
}

bool entry_serves(const sb_entry *entry, const sb_domain *domain) {
    return !entry->domain || strcmp(entry->domain, domain->name) == 0;
}
