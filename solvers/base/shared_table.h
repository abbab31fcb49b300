// Heuristic tables that are built once per process and read by every thread.
#ifndef SB_BASE_SHARED_TABLE_H
#define SB_BASE_SHARED_TABLE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct table_recipe {
    size_t (*bytes)(int size);
    // Fills a zeroed table; false if memory runs out. `threads` is at least 1.
    bool (*build)(uint8_t *table, int size, int threads);
    const struct cache_identity *cache; // Set for a table worth keeping on disk.
} table_recipe;

typedef struct shared_table {
    const uint8_t *data;
    size_t bytes;
    double seconds; // To build it, or to load it from the cache.
} shared_table;

// NULL if memory runs out. `threads` of 0 means all.
const shared_table *sb_shared_table(const table_recipe *recipe, int size, int threads);

#endif
