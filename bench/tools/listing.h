// The work of `list`.
#ifndef BENCH_TOOLS_LISTING_H
#define BENCH_TOOLS_LISTING_H

#include <searchbench/puzzle.h>

// Prints what serves one puzzle, or everything if `only` is NULL.
void list_catalogue(const sb_domain *only);

#endif
