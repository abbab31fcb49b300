#include "base/shared_table.h"

#include "base/allocator.h"
#include "base/run.h"
#include "base/table_cache.h"

#include <omp.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>

typedef struct table_entry {
    shared_table table;
    const table_recipe *recipe;
    int size;
    struct table_entry *next;
} table_entry;

// Entries are only ever added at the head, so readers need no lock.
static _Atomic(table_entry *) entries;
static pthread_mutex_t building = PTHREAD_MUTEX_INITIALIZER;

static const shared_table *find(const table_recipe *recipe, int size) {
    for (const table_entry *entry = entries; entry != NULL; entry = entry->next) {
        if (entry->recipe == recipe && entry->size == size) {
            return &entry->table;
        }
    }
    return NULL;
}

static uint8_t *load_or_build(const table_recipe *recipe, int size, size_t bytes, int threads) {
    size_t mapped = (bytes + SB_PAGE_BYTES - 1) / SB_PAGE_BYTES * SB_PAGE_BYTES;
    uint8_t *data = sb_pages_map(mapped);
    bool cached = recipe->cache != NULL;
    if (data == NULL || (cached && sb_cache_load(recipe->cache, size, data, bytes))) {
        return data;
    }
    if (!recipe->build(data, size, threads > 0 ? threads : omp_get_num_procs())) {
        sb_pages_unmap(data, mapped);
        return NULL;
    }
    if (cached) {
        sb_cache_save(recipe->cache, size, data, bytes);
    }
    return data;
}

static const shared_table *add(const table_recipe *recipe, int size, int threads) {
    double start = sb_clock_seconds(CLOCK_MONOTONIC);
    size_t bytes = recipe->bytes(size);
    table_entry *entry = malloc(sizeof *entry);
    const uint8_t *data = entry != NULL ? load_or_build(recipe, size, bytes, threads) : NULL;
    if (data == NULL) {
        free(entry);
        return NULL;
    }
    double seconds = sb_clock_seconds(CLOCK_MONOTONIC) - start;
    *entry = (table_entry){{data, bytes, seconds}, recipe, size, entries};
    entries = entry;
    return &entry->table;
}

const shared_table *sb_shared_table(const table_recipe *recipe, int size, int threads) {
    const shared_table *table = find(recipe, size);
    if (table == NULL) {
        pthread_mutex_lock(&building);
        table = find(recipe, size);
        table = table != NULL ? table : add(recipe, size, threads);
        pthread_mutex_unlock(&building);
    }
    return table;
}
