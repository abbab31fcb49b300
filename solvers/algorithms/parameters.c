#include "algorithms/parameters.h"

#include <math.h>

static const char *const tie_names[] = {"high-g", "low-g", "newest", NULL};
static const char *const no_or_yes[] = {"no", "yes", NULL};

// clang-format off
#define BATCH {"batch", "most states expanded together in a large search; 1 is the textbook's order", \
               SB_INTEGER, 1, LARGEST_BATCH, LARGEST_BATCH, NULL}
#define TIES(usual) {"ties", "which of two states of equal priority goes first", \
                     SB_CHOICE, 0, 0, usual, tie_names}
#define REOPEN(usual) {"reopen", "whether a state is expanded again when a cheaper way to it turns up", \
                       SB_CHOICE, 0, 0, usual, no_or_yes}
#define WEIGHT {"w", "the heuristic's weight, to three decimals", SB_REAL, 1, 100, 2, NULL}
#define TABLE {"table", "room for the states that it remembers, where it needs to", \
               SB_BYTES, 0, 0x1p35, 0x1p24, NULL}
// clang-format on

const sb_parameter sb_two_sided_parameters[] = {BATCH, {0}};
const sb_parameter sb_astar_parameters[] = {BATCH, TIES(TIES_HIGH_G), REOPEN(true), {0}};
const sb_parameter sb_wastar_parameters[] = {BATCH, TIES(TIES_HIGH_G), REOPEN(true), WEIGHT, {0}};
const sb_parameter sb_greedy_parameters[] = {BATCH, TIES(TIES_LOW_G), REOPEN(false), {0}};
const sb_parameter sb_deepening_parameters[] = {TABLE, {0}};

const char *const sb_best_first_counters[] = {"reopened", NULL};
const char *const sb_two_sided_counters[] = {"reopened", "backward", NULL};
const char *const sb_deepening_counters[] = {"iterations", NULL};
const char *const sb_disk_counters[] = {"disk_bytes", "disk_read_bytes", "disk_written_bytes",
                                        NULL};

double sb_weight_bound(const double *parameters) {
    return parameters[PARAMETER_WEIGHT];
}

double sb_no_bound(const double *parameters) {
    (void)parameters;
    return INFINITY;
}
