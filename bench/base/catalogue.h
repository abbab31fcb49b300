// Finding the library's puzzles and solvers by name.
#ifndef BENCH_BASE_CATALOGUE_H
#define BENCH_BASE_CATALOGUE_H

#include <searchbench/search.h>

// These two end the program with EXIT_USAGE and the reason. Load plugins first.
const sb_domain *find_domain(const char *name);
sb_solver find_solver(const char *name, const sb_domain *domain);

bool entry_serves(const sb_entry *entry, const sb_domain *domain);

// The puzzles' names with commas between, for messages. The caller frees it.
char *domain_names(void);

#endif
