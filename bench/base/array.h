// Arrays that are a pointer and a count, start as {NULL, 0} and only grow.
#ifndef BENCH_BASE_ARRAY_H
#define BENCH_BASE_ARRAY_H

#include "base/memory.h"

#include <stdbool.h>

// The capacity is the count rounded up to a power of two, so it need not be stored.
static inline void *array_with_room(void *items, size_t count, size_t item_size) {
    bool full = (count & (count - 1)) == 0;
    return full ? checked_realloc(items, count == 0 ? 1 : 2 * count, item_size) : items;
}

// Yields a pointer to the new last item, which the caller fills.
#define APPEND(items, count)                                                                       \
    ((items) = array_with_room(items, count, sizeof *(items)), &(items)[(count)++])

// One step of a qsort() comparison whose items are `x` and `y`.
#define ORDER_BY(member)                                                                           \
    if (x->member != y->member) {                                                                  \
        return x->member < y->member ? -1 : 1;                                                     \
    }

#endif
