// What the rows of algorithms.def declare. Each enum gives the places in the lists after it.
#ifndef SB_ALGORITHMS_PARAMETERS_H
#define SB_ALGORITHMS_PARAMETERS_H

#include <searchbench/plugin2.h>

enum { PARAMETER_BATCH, PARAMETER_TIES, PARAMETER_REOPEN, PARAMETER_WEIGHT };
extern const sb_parameter sb_two_sided_parameters[];
extern const sb_parameter sb_astar_parameters[];
extern const sb_parameter sb_wastar_parameters[];
extern const sb_parameter sb_greedy_parameters[];

enum { TIES_HIGH_G, TIES_LOW_G, TIES_NEWEST };
enum { LARGEST_BATCH = 64 };

enum { PARAMETER_TABLE };
extern const sb_parameter sb_deepening_parameters[];

enum { COUNTER_REOPENED, COUNTER_BACKWARD };
extern const char *const sb_best_first_counters[];
extern const char *const sb_two_sided_counters[];

enum { COUNTER_ITERATIONS };
extern const char *const sb_deepening_counters[];

enum { COUNTER_DISK_HELD, COUNTER_DISK_READ, COUNTER_DISK_WRITTEN };
extern const char *const sb_disk_counters[];

double sb_weight_bound(const double *parameters);
double sb_no_bound(const double *parameters);

#endif
