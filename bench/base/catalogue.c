#include "base/catalogue.h"

#include "base/additions.h"
#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

char *domain_names(void) {
    char *names = checked_strdup(sb_domain_at(0)->name);
    for (size_t i = 1; sb_domain_at(i); i++) {
        char *longer = checked_format("%s, %s", names, sb_domain_at(i)->name);
        free(names);
        names = longer;
    }
    return names;
}

const sb_domain *find_domain(const char *name) {
    const sb_domain *domain = sb_domain_named(name);
    if (!domain) {
        char *names = domain_names();
        message("unknown domain '%s'; the domains are %s, and those of --puzzle and --plugin", name,
                names);
        free(names);
        exit(EXIT_USAGE);
    }
    return domain;
}

sb_solver find_solver(const char *name, const sb_domain *domain) {
    sb_solver solver = {0};
    sb_error error = {0};
    if (sb_solver_resolve(name, domain, &solver, &error) != SB_RESOLVED) {
        const char *file = puzzle_file(domain);
        die(EXIT_USAGE, "%s; see 'searchbench list --%s %s'", error.cause,
            file ? "puzzle" : "domain", file ? file : domain->name);
    }
    return solver;
}

bool entry_serves(const sb_entry *entry, const sb_domain *domain) {
    return !entry->domain || strcmp(entry->domain, domain->name) == 0;
}
