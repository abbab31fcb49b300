// All the states from which a goal can be reached, in the order of their least costs to it.
#ifndef SB_DOMAINS_PSVN_PACKED_EXPLORE_H
#define SB_DOMAINS_PSVN_PACKED_EXPLORE_H

#include "containers/two_bit_layers.h"
#include "domains/psvn/packed/layout.h"

enum { PSVN_MAX_BACKWARD_RULES = 1 << 18 };

typedef enum explore_end {
    EXPLORED,
    EXPLORE_TOO_LARGE,   // Past most_states or most_work.
    EXPLORE_TOO_BRANCHY, // Past PSVN_MAX_BACKWARD_RULES.
    EXPLORE_FAILED,      // The run has the cause.
} explore_end;

typedef struct exploration {
    const psvn_space *space;
    const psvn_layout *layout;
    const size_t *part_of; // As in psvn_laws.
    size_t most_states;
    uint64_t most_work; // For run->generated, to which compiling the rules adds too.
    // Gets keys laid end to end. False if the run has failed.
    bool (*visit)(void *context, int64_t distance, const uint64_t *keys, size_t count);
    void *context;
    const sb_enumeration *counts; // If only these are wanted, in place of `visit`.
    uint64_t identity;            // Then as in a census_space.
} exploration;

explore_end sb_psvn_explore(sb_run *run, const exploration *order);

#endif
