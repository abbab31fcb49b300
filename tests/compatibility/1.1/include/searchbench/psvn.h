// Puzzles that are written in PSVN; docs/psvn.md describes the language.
//
// The one file holds all that the puzzle needs, the user's own abstractions included.
#ifndef SEARCHBENCH_PSVN_H
#define SEARCHBENCH_PSVN_H

#include "enumerate.h"

#ifdef __cplusplus
extern "C" {
#endif

// Reads a puzzle, names it after the file's stem and registers it; it is never freed. On failure
// `error` has the line and the cause, to which the caller adds the path.
const sb_domain *sb_psvn_load(const char *path, sb_error *error);

bool sb_domain_is_psvn(const sb_domain *domain);

// What looks like a slip in the file, in order; NULL past the last, and for any other puzzle.
const sb_error *sb_psvn_warning(const sb_domain *domain, size_t index);

// sb_enumerate() for the states from which a goal can be reached, by their least cost to it.
sb_status sb_psvn_enumerate(const sb_domain *domain, const sb_enumeration *wanted, sb_error *error);

#ifdef __cplusplus
}
#endif

#endif
