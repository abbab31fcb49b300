// Counting the states at each distance from a start.
#ifndef SEARCHBENCH_ENUMERATE_H
#define SEARCHBENCH_ENUMERATE_H

#include "solver.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef void sb_layer_visitor(int64_t distance, uint64_t states, void *context);

// Visits each distance that some state has, in rising order; where moves have costs, a distance is
// the least cost. It holds every state in memory, and plays on past a goal. Returns SB_SOLVED once
// all are counted, and else the limit that it met.
sb_status sb_enumerate(const sb_instance *instance, const sb_limits *limits,
                       sb_layer_visitor *visit, void *context);

#ifdef __cplusplus
}
#endif

#endif
