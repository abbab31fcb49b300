// One puzzle's rules from another's. Each result lies in the arena; false if memory runs out.
#ifndef SB_DOMAINS_PSVN_PACKED_REWRITING_H
#define SB_DOMAINS_PSVN_PACKED_REWRITING_H

#include "domains/psvn/language/file.h"

// Makes a test of each star on a left side, or a dash. The reversal of such rules is exact: it
// gives all the states that lead to a state, and no other.
bool sb_psvn_unstar(psvn_arena *arena, const psvn_space *space, bool tested, psvn_space *unstarred);

// The backward rules, as the language defines them, with the same goals.
bool sb_psvn_reverse(psvn_arena *arena, const psvn_space *space, psvn_space *reversed);

// Numbers each position's classes from 0, and gives rules over them that match wherever the real
// ones do. Positions that share a variable must have the same classes, unless they are dropped.
bool sb_psvn_abstract(psvn_arena *arena, const psvn_space *space, psvn_abstraction abstraction,
                      psvn_space *abstract);

#endif
