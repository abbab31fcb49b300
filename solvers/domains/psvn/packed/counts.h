// How often each value stands in each part, where all goals agree on it and no rule changes it. A
// part is a set of positions, named by its first. Positions with only one value are not counted.
#ifndef SB_DOMAINS_PSVN_PACKED_COUNTS_H
#define SB_DOMAINS_PSVN_PACKED_COUNTS_H

#include "domains/psvn/language/file.h"

enum { COUNT_VARIES = -1 };
typedef int16_t value_counts[PSVN_MAX_VALUES];

typedef struct psvn_counts {
    const psvn_space *space;
    const size_t *part_of;
    value_counts *in_part;
    double most_states; // That have these counts.
} psvn_counts;

// The stars on left sides are taken at their word. False if memory runs out.
bool sb_psvn_count_values(psvn_arena *arena, const psvn_space *space, const size_t *part_of,
                          psvn_counts *counts);

static inline bool is_counted_in(const psvn_counts *counts, size_t part, size_t position) {
    return counts->part_of[position] == part && counts->space->sizes[position] > 1;
}

#endif
