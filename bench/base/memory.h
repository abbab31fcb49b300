// The harness's own allocations, which end the program with EXIT_FAILED when memory runs out.
// Release them with free().
#ifndef BENCH_BASE_MEMORY_H
#define BENCH_BASE_MEMORY_H

#include "base/messages.h"

// Returns what another allocating call returned, unless that was NULL.
__attribute__((returns_nonnull)) void *checked(void *block);

__attribute__((returns_nonnull)) void *checked_calloc(size_t count, size_t size);
__attribute__((returns_nonnull)) void *checked_realloc(void *block, size_t count, size_t size);
__attribute__((returns_nonnull)) char *checked_strdup(const char *text);
__attribute__((returns_nonnull)) PRINTF_LIKE(1) char *checked_format(const char *format, ...);

#endif
