// Tables on disk, in $SEARCHBENCH_CACHE_DIR, $XDG_CACHE_HOME/searchbench or ~/.cache/searchbench,
// up to $SEARCHBENCH_CACHE_LIMIT bytes in all.
//
// The cache only saves time: a file that is missing, damaged or cannot be written costs a build.
#ifndef SB_BASE_TABLE_CACHE_H
#define SB_BASE_TABLE_CACHE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/stat.h>

// The file behind a table that is mapped and not copied.
typedef struct cache_file {
    char *path; // NULL if there is none.
    int descriptor;
    struct stat status; // When it was checked.
} cache_file;

// How a table came to be.
typedef struct table_birth {
    double wall_s;
    double cpu_s;
    double ended; // By CLOCK_REALTIME.
} table_birth;

// An empty name is never in the cache.
bool sb_cache_has(const char *name);
// Returns `room` bytes from sb_pages_map() that start with the table, or NULL. `bytes` goes from
// the most that it may have to what it has.
const uint8_t *sb_cache_load(const char *name, size_t room, size_t *bytes, table_birth *birth,
                             cache_file *kept);
void sb_cache_save(const char *name, const uint8_t *data, size_t bytes, table_birth birth);

bool sb_cache_has_changed(const cache_file *file);
void sb_cache_release(cache_file *file);

#endif
