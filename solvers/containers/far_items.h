// The items of a queue that are not due yet, where nearly each has a rank of its own, as when costs
// are fractions. They are sorted no further than is needed (a quickheap), and most never are.
#ifndef SB_CONTAINERS_FAR_ITEMS_H
#define SB_CONTAINERS_FAR_ITEMS_H

#include "base/run.h"

enum { MOST_PIVOTS = 48 };

typedef struct far_item {
    sb_cost priority, tie;
    uint32_t item;
} __attribute__((packed, aligned(4))) far_item;

// Nothing before a pivot's place ranks after it, and nothing from there on ranks before it.
typedef struct far_pivot {
    sb_rank rank;
    size_t place;
} far_pivot;

// It starts zeroed.
typedef struct far_items {
    far_item *items;
    size_t head, end, capacity;
    size_t pivot_count;
    far_pivot pivots[MOST_PIVOTS]; // The farthest first.
} far_items;

SB_INLINE sb_rank far_rank(const far_item *item) {
    return (sb_rank){item->priority, item->tie};
}

bool sb_far_add(far_items *far, sb_run *run, sb_rank rank, uint32_t item);
// Moves `head` past the first few items, up to `most`, and returns a rank that parts them from the
// rest.
sb_rank sb_far_take(far_items *far, size_t most);

#endif
