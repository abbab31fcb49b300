// Tables on disk, in $SEARCHBENCH_CACHE_DIR, $XDG_CACHE_HOME/searchbench or ~/.cache/searchbench.
//
// The cache only saves time: a file that is missing, damaged or cannot be written costs a build.
#ifndef SB_BASE_TABLE_CACHE_H
#define SB_BASE_TABLE_CACHE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct cache_identity {
    const char *name; // Change it when the way of building the table changes.
    // What the table is built from. A file that was built from anything else counts as damaged.
    const void *inputs;
    size_t input_bytes;
} cache_identity;

// On failure `data` is all zeros, as it was before.
bool sb_cache_load(const cache_identity *table, int size, uint8_t *data, size_t bytes);
void sb_cache_save(const cache_identity *table, int size, const uint8_t *data, size_t bytes);

#endif
