// A puzzle as its kernel plays it.
#ifndef SB_DOMAINS_PSVN_PACKED_MACHINE_H
#define SB_DOMAINS_PSVN_PACKED_MACHINE_H

#include "domains/psvn/packed/laws.h"

// What differs between the searches from a lawful start and those from any other.
typedef struct psvn_reach {
    size_t most_moves;
    psvn_program backward; // Only in a two-way puzzle.
} psvn_reach;

typedef struct psvn_machine {
    psvn_laws laws;
    psvn_layout layout;
    psvn_program forward;
    psvn_program goals;
    const uint64_t *sequels; // Or NULL.
    psvn_reach lawful;
    psvn_reach unlawful;
    bool needs_lawful; // Another state could have too many successors.
    bool has_costs;
    bool has_one_goal;
    bool is_two_way;
    int least_cost;
    int most_cost;
    unsigned most_changes;             // The positions that one rule may change.
    uint64_t top_bits[PSVN_MAX_WORDS]; // Of the fields.
    uint64_t low_bits[PSVN_MAX_WORDS]; // Their others.
} psvn_machine;

// Fails past the limits on a key's width and on successors.
bool sb_psvn_build_machine(psvn_arena *arena, const psvn_file *file, psvn_machine *machine,
                           sb_error *error);

#endif
