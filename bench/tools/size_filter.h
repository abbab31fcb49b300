// Finds random instances whose search has a wanted size, by drawing again and by hill climbing.
// Only node limits bound its searches, so the choice is the same on every machine.
#ifndef BENCH_TOOLS_SIZE_FILTER_H
#define BENCH_TOOLS_SIZE_FILTER_H

#include <searchbench/search.h>

typedef struct size_filter {
    sb_solver solver;
    uint64_t min_states; // 0 for no bound, like max_states.
    uint64_t max_states;
    bool solvable;
    uint64_t climb_steps;
    uint64_t attempts;
} size_filter;

typedef struct search_size {
    uint64_t states; // Stored or expanded, whichever is more.
    bool cut_short;  // The search was stopped, so `states` is only a lower bound.
    bool out_of_memory;
    bool solved;
} search_size;

search_size search_measure(const sb_solver *solver, const sb_request *request,
                           const sb_instance *instance);

bool size_filter_is_set(const size_filter *filter);

// Changes a newly drawn instance until it passes. False once the attempts are spent.
bool size_filter_apply(const size_filter *filter, sb_random *random, sb_shape shape,
                       sb_instance *instance, search_size *size);

#endif
