// Tables on disk, in $SEARCHBENCH_CACHE_DIR, $XDG_CACHE_HOME/searchbench or ~/.cache/searchbench.
//
// The cache only saves time: a file that is missing, damaged or cannot be written costs a build.
#ifndef SB_SUPPORT_TABLE_CACHE_H
#define SB_SUPPORT_TABLE_CACHE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// On failure `data` is all zeros, as it was before.
bool sb_cache_load(const char *name, int size, uint8_t *data, size_t bytes);
void sb_cache_save(const char *name, int size, const uint8_t *data, size_t bytes);

#endif
