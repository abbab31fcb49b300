#include "tools/listing.h"

#include "base/catalogue.h"
#include "base/memory.h"

#include <stdlib.h>

static void print_line(const char *kind, const char *name, const char *domain,
                       const char *summary) {
    printf("%-9s  %-24s  %-7s  %s\n", kind, name, domain, summary ? summary : "");
}

static void print_parameters(size_t index, const sb_entry *entry) {
    const sb_parameter *parameter = NULL;
    for (size_t i = 0; (parameter = sb_entry_parameter(index, i)); i++) {
        sb_error takes;
        sb_parameter_describe(parameter, takes.cause, sizeof takes.cause);
        g_autofree char *name = checked_format(
            "%s%c%s", entry->name, entry->kind == SB_ENTRY_SOLVER ? ':' : '+', parameter->key);
        g_autofree char *summary =
            checked_format("%s%s%s", parameter->summary ? parameter->summary : "",
                           parameter->summary ? ": " : "", takes.cause);
        print_line("parameter", name, entry->domain ? entry->domain : "all", summary);
    }
}

static void print_entries(sb_entry_kind kind, const char *label, const sb_domain *only) {
    sb_entry entry;
    for (size_t i = 0; sb_catalogue_at(i, &entry); i++) {
        if (entry.kind == kind && (!only || entry_serves(&entry, only))) {
            print_line(label, entry.name, entry.domain ? entry.domain : "all", entry.summary);
            print_parameters(i, &entry);
        }
    }
}

void list_catalogue(const sb_domain *only) {
    for (size_t i = 0; sb_domain_at(i); i++) {
        const sb_domain *domain = sb_domain_at(i);
        if (!only || domain == only) {
            print_line("puzzle", domain->name, domain->name, domain->summary);
        }
    }
    print_entries(SB_ENTRY_SOLVER, "solver", only);
    print_entries(SB_ENTRY_HEURISTIC, "heuristic", only);
    print_entries(SB_ENTRY_PRUNING, "pruning", only);
}
