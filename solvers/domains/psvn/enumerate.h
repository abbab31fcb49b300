#ifndef SB_DOMAINS_PSVN_ENUMERATE_H
#define SB_DOMAINS_PSVN_ENUMERATE_H

#include "domains/psvn/psvn.h"

#include <searchbench/enumerate.h>

// Counts backwards from all the goals. False if the run has failed.
bool sb_psvn_count(sb_run *run, const psvn_puzzle *puzzle, const sb_enumeration *wanted);

#endif
