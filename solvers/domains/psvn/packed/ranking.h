// Numbers the keys that have given counts, through a decision diagram.
//
// A step reads a few neighbouring fields of one part. Its node stands for the counts that are still
// to be placed, and has an edge for each value of those bits: the next node, and how many keys the
// edges before it lead to. A rank is the sum of the latter.
#ifndef SB_DOMAINS_PSVN_PACKED_RANKING_H
#define SB_DOMAINS_PSVN_PACKED_RANKING_H

#include "domains/psvn/packed/counts.h"
#include "domains/psvn/packed/layout.h"

enum { RANK_BITS = 40 };

typedef struct psvn_ranking {
    uint64_t size;
    size_t words;
    size_t step_count;
    psvn_field *steps;
    uint64_t *edges; // The next node's first edge, and RANK_BITS below it.
    uint64_t root;   // An edge to the first node.
} psvn_ranking;

// False if the keys or the nodes are too many, or the arena has failed.
bool sb_psvn_make_ranking(psvn_arena *arena, const psvn_counts *counts, const psvn_layout *layout,
                          psvn_ranking *ranking);

void sb_psvn_rank(const psvn_ranking *ranking, const uint64_t *keys, size_t count, uint64_t *ranks);
// Takes 1 to RULE_BATCH ranks, in rising order.
void sb_psvn_unrank(const psvn_ranking *ranking, const uint64_t *ranks, size_t count,
                    uint64_t *keys);

#endif
