// What no move changes, found from the rules.
//
// Positions of one domain that some rule changes together form a part. A value is single in a part
// if every goal has it there once and no rule changes its count, as with a blank, or with the one
// set bit that gives a disk's peg. A state is lawful if it has each single value once; its
// successors then are too.
#ifndef SB_DOMAINS_PSVN_PACKED_LAWS_H
#define SB_DOMAINS_PSVN_PACKED_LAWS_H

#include "domains/psvn/packed/program.h"

typedef struct psvn_laws {
    size_t *part_of;                    // A part is named by its first position.
    size_t *flow_of;                    // Likewise for positions that variables link.
    bool (*is_single)[PSVN_MAX_VALUES]; // By part.
    // There are stars, and all hold in every lawful state. Counts may change in the others.
    bool trusts_stars;
    psvn_space space;         // Rules without stars, which act on lawful states as the file's do.
    bool reverses_as_written; // Those give a lawful state the file's predecessors, too.
    double most_states;       // Of those that can reach a goal by these rules.
} psvn_laws;

bool sb_psvn_find_laws(psvn_arena *arena, const psvn_file *file, psvn_laws *laws);
bool sb_psvn_is_lawful(const psvn_laws *laws, const uint8_t *state);

// At least the most rules that match one state, or with `laws` one lawful state. Past
// MOST_SUCCESSORS it stops at the rule that `culprit` is set to.
size_t sb_psvn_most_successors(psvn_arena *arena, const psvn_program *program,
                               const psvn_laws *laws, const psvn_rule **culprit);

#endif
