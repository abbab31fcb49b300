// Rules without variables: what each position must hold, and where its next value comes from.
// A rule gives one for each choice of values for its unbound variables.
#ifndef SB_DOMAINS_PSVN_PACKED_GROUND_H
#define SB_DOMAINS_PSVN_PACKED_GROUND_H

#include "domains/psvn/language/file.h"

enum { GROUND_NONE = -1 };

typedef struct ground_cell {
    int16_t wanted; // A value, or GROUND_NONE.
    int16_t twin;   // An earlier position that must hold the same, or GROUND_NONE.
    int16_t source; // A position, or GROUND_NONE where `value` is written.
    int16_t value;
} ground_cell;

// Fills a cell for each position, and returns the rule's number of choices, or UINT32_MAX if that
// is less.
size_t sb_psvn_ground(const psvn_space *space, const psvn_rule *rule, size_t choice,
                      ground_cell *cells);
size_t sb_psvn_ground_count(const psvn_space *space, psvn_rules rules);

#endif
