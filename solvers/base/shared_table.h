// Heuristic tables that are built once per process and read by every thread.
#ifndef SB_BASE_SHARED_TABLE_H
#define SB_BASE_SHARED_TABLE_H

#include "base/run.h"
#include "base/table_cache.h"

typedef struct shared_table {
    const uint8_t *data; // NULL if the build failed; `limit` and `trouble` then say why.
    size_t bytes;        // That it uses.
    table_birth birth;   // Or its loading from the cache.
    sb_table_source source;
    cache_file file;
    sb_limit limit;
    sb_error trouble;
} shared_table;

// A table is known by all of these but the last two, and by the instance's puzzle and size alone.
typedef struct table_order {
    const sb_table_recipe *recipe;
    const sb_instance *instance;
    const double *parameters;
    size_t parameter_count;
    int threads; // 0 means all.
    const volatile int *cancel;
} table_order;

// NULL if memory runs out.
const shared_table *sb_shared_table(const table_order *order);
// Whether its file has changed under it; if so, `trouble` says which.
bool sb_table_has_changed(const shared_table *table, sb_error *trouble);

typedef enum table_whereabouts { TABLE_UNBUILT, TABLE_CACHED, TABLE_HELD } table_whereabouts;
table_whereabouts sb_table_whereabouts(const table_order *order);

// For a build. The first gives it a run with its threads and what is left of its limits. With the
// second it says why it will return false, if that is for none of them.
void sb_table_open_run(sb_run *run);
sb_error *sb_table_trouble(void);

// For a long build to call now and then, from any thread. `share` ends on 1.
void sb_table_progress(const char *name, double share);

#endif
