// Tables on disk, in $SEARCHBENCH_CACHE_DIR, $XDG_CACHE_HOME/searchbench or ~/.cache/searchbench.
//
// The cache only saves time: a file that is missing, damaged or cannot be written costs a build.
// An empty name is never cached.
#ifndef SB_BASE_TABLE_CACHE_H
#define SB_BASE_TABLE_CACHE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// NULL if the table is not there, whole. Release it with sb_pages_unmap().
const uint8_t *sb_cache_load(const char *name, size_t bytes);
void sb_cache_save(const char *name, const uint8_t *data, size_t bytes);
bool sb_cache_has(const char *name);

#endif
