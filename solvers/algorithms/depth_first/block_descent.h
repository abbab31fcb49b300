// The descent of IDA* that serves every puzzle and every heuristic.
#ifndef SB_ALGORITHMS_DEPTH_FIRST_BLOCK_DESCENT_H
#define SB_ALGORITHMS_DEPTH_FIRST_BLOCK_DESCENT_H

#include "algorithms/algorithm.h"
#include "algorithms/sharding.h"
#include "kernel/dispatch.h"

#include <stdatomic.h>

// A team's table is in many parts, so that its threads seldom want the same lock.
typedef struct table_part {
    _Alignas(64) atomic_bool locked;
    sb_store store;
} table_part;

// The descent takes it by value, so that the usual one can be a constant.
typedef struct descent_style {
    int skip;
    size_t batch;
    bool checks_path;
    size_t part_count;
} descent_style;

typedef struct block_search {
    const sb_problem *problem;
    descent_style style;
    sb_cost least_h; // Of a state that is no goal.
    bool trusts_order;
    size_t part_states;
    uint64_t root[4 + SB_MAX_KEY_WORDS];
    table_part parts[MAX_SHARDS];
} block_search;

descent_method sb_block_search_open(block_search *s, sb_run *run, const sb_problem *problem,
                                    const double *parameters);
// Returns how many states its table held.
size_t sb_block_search_close(block_search *s);

#endif
