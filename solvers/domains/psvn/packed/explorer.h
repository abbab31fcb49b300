// What the two halves of an exploration share. It starts in a hash table, and goes on in two bits a
// state once it has met so many of the states that have its counts that those are the smaller.
#ifndef SB_DOMAINS_PSVN_PACKED_EXPLORER_H
#define SB_DOMAINS_PSVN_PACKED_EXPLORER_H

#include "containers/store.h"
#include "domains/psvn/packed/batch.h"
#include "domains/psvn/packed/explore.h"
#include "domains/psvn/packed/ranking.h"

enum { EXPLORED_WORDS = 1 << 13 }; // Of a batch's predecessors, unless one state's are more.

typedef struct explorer {
    sb_problem problem; // The backward program, as far as a census needs it.
    sb_run *run;
    const exploration *order;
    psvn_arena arena;
    psvn_space backward;
    psvn_program program;
    size_t batch; // States that are expanded together.
    int64_t distance;
    explore_end end;

    sb_store store;
    size_t layer_start;
    size_t layer_end;
    uint64_t *keys; // Predecessors.
    rule_move *moves;

    psvn_counts counts;
    size_t ranked_from; // States in the store, or SIZE_MAX.
    psvn_ranking ranking;
} explorer;

// Takes over the store, and starts its last layer again.
bool sb_psvn_explore_by_ranks(explorer *e);

#endif
