// The harness's own allocations, which end the program with EXIT_FAILED when memory runs out.
// Release them with free(), or declare them g_autofree.
#ifndef BENCH_BASE_MEMORY_H
#define BENCH_BASE_MEMORY_H

#include "base/messages.h"

#include <glib.h>
#include <stdbool.h>

// Returns what another allocating call returned, unless that was NULL.
__attribute__((returns_nonnull)) void *checked(void *block);

__attribute__((returns_nonnull)) void *checked_calloc(size_t count, size_t size);
__attribute__((returns_nonnull)) void *checked_realloc(void *block, size_t count, size_t size);
__attribute__((returns_nonnull)) char *checked_strdup(const char *text);
__attribute__((returns_nonnull)) PRINTF_LIKE(1) char *checked_format(const char *format, ...);

// Arrays that are a pointer and a count, start as {NULL, 0} and only grow.

#define LIST(type)                                                                                 \
    struct {                                                                                       \
        type *items;                                                                               \
        size_t count;                                                                              \
    }
#define PUSH(list) APPEND((list).items, (list).count)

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
