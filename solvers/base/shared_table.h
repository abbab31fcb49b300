// Heuristic tables that are built once per process and read by every thread.
#ifndef SB_BASE_SHARED_TABLE_H
#define SB_BASE_SHARED_TABLE_H

#include <searchbench/plugin2.h>

typedef struct shared_table {
    const uint8_t *data;
    size_t bytes;
    double seconds; // To build it, or to load it from the cache.
    sb_table_source source;
} shared_table;

// A table is known by all of these but `threads`, and by the instance's puzzle and size alone.
typedef struct table_order {
    const sb_table_recipe *recipe;
    const sb_instance *instance;
    const double *parameters;
    size_t parameter_count;
    int threads; // 0 means all.
} table_order;

// False if memory runs out.
bool sb_shared_table(const table_order *order, shared_table *table);

typedef enum table_whereabouts { TABLE_UNBUILT, TABLE_CACHED, TABLE_HELD } table_whereabouts;
table_whereabouts sb_table_whereabouts(const table_order *order);

// For a long build to call now and then, from any thread. `share` ends on 1.
void sb_table_progress(const char *name, double share);

#endif
