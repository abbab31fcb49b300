// The groups of microbenchmarks, and the instances that they share.
#ifndef BENCH_MICRO_MICRO_H
#define BENCH_MICRO_MICRO_H

#include "shim.h"

#include <searchbench/solver.h>

// Of the puzzle's seeded random instances that `accepts` takes (NULL for any), one with a search
// of some thousands of states. It lasts until the program ends.
const sb_instance *micro_instance(const sb_domain *domain, bool (*accepts)(const sb_instance *));

void micro_register_solves(void);

#endif
