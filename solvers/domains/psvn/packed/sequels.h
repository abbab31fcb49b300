// Which rules are worth trying after which.
//
// A pair of rules is needless if no rule, one rule, or the two in the other order match wherever
// the pair does and give the same state, at less cost or at the same cost and earlier in the order
// of rules. Of all the cheapest ways to a state, the first in that order has no such pair.
#ifndef SB_DOMAINS_PSVN_PACKED_SEQUELS_H
#define SB_DOMAINS_PSVN_PACKED_SEQUELS_H

#include "domains/psvn/packed/program.h"

// A row of the program's blocks for each rule, with a bit for each rule that may follow it; NULL if
// there are too many pairs to look at, or no memory. Every rule must cost at least 1.
const uint64_t *sb_psvn_find_sequels(psvn_arena *arena, const psvn_space *space,
                                     const psvn_program *program);

#endif
