#include "base/shared_table.h"

#include "base/allocator.h"
#include "base/run.h"
#include "base/table_cache.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

typedef struct table_entry {
    const sb_table_recipe *recipe;
    const sb_domain *domain;
    int size;
    double parameters[SB_MAX_PARAMETERS];
    atomic_bool ready; // Whether `table` is there.
    shared_table table;
    struct table_entry *next;
} table_entry;

// Entries are only ever added at the head, so readers need no lock.
static _Atomic(table_entry *) entries;
static pthread_mutex_t building = PTHREAD_MUTEX_INITIALIZER;
static sb_table_watcher *watcher;

static bool is_for(const table_entry *entry, const sb_instance *instance) {
    return entry->domain == instance->domain && entry->size == instance->size;
}

static bool answers(const table_entry *entry, const table_order *order) {
    bool same = entry->recipe == order->recipe && is_for(entry, order->instance);
    for (size_t i = 0; same && i < order->parameter_count; i++) {
        same = entry->parameters[i] == order->parameters[i];
    }
    return same;
}

static table_entry *find(const table_order *order) {
    table_entry *entry = entries;
    while (entry != NULL && !answers(entry, order)) {
        entry = entry->next;
    }
    return entry;
}

static table_entry *add(const table_order *order) {
    table_entry *entry = calloc(1, sizeof *entry);
    if (entry != NULL) {
        entry->recipe = order->recipe;
        entry->domain = order->instance->domain;
        entry->size = order->instance->size;
        for (size_t i = 0; i < order->parameter_count; i++) {
            entry->parameters[i] = order->parameters[i];
        }
        entry->next = entries;
        entries = entry;
    }
    return entry;
}

static const uint8_t *build(const table_order *order, size_t bytes) {
    uint8_t *data = sb_pages_map(sb_whole_pages(bytes));
    int threads = order->threads > 0 ? order->threads : omp_get_num_procs();
    if (data != NULL && !order->recipe->build(data, order->instance, order->parameters, threads)) {
        sb_pages_unmap(data, sb_whole_pages(bytes));
        return NULL;
    }
    return data;
}

static void name_table(const table_order *order, char name[SB_TABLE_NAME_BYTES]) {
    name[0] = '\0';
    if (order->recipe->cache_name != NULL) {
        order->recipe->cache_name(order->instance, order->parameters, name);
    }
}

static bool load_or_build(const table_order *order, shared_table *table) {
    double start = sb_clock_seconds(CLOCK_MONOTONIC);
    size_t bytes = max_size(order->recipe->bytes(order->instance, order->parameters), 1);
    char name[SB_TABLE_NAME_BYTES];
    name_table(order, name);
    *table = (shared_table){sb_cache_load(name, bytes), bytes, 0, SB_TABLE_LOADED};
    if (table->data == NULL) {
        *table = (shared_table){build(order, bytes), bytes, 0, SB_TABLE_BUILT};
    }
    if (table->data != NULL && table->source == SB_TABLE_BUILT) {
        sb_cache_save(name, table->data, bytes);
    }
    table->seconds = sb_clock_seconds(CLOCK_MONOTONIC) - start;
    return table->data != NULL;
}

bool sb_shared_table(const table_order *order, shared_table *table) {
    table_entry *entry = find(order);
    if (entry == NULL || !entry->ready) {
        pthread_mutex_lock(&building);
        entry = find(order);
        entry = entry != NULL ? entry : add(order);
        if (entry != NULL && !entry->ready) {
            entry->ready = load_or_build(order, &entry->table);
        }
        pthread_mutex_unlock(&building);
    }
    if (entry == NULL || !entry->ready) {
        return false;
    }
    *table = entry->table;
    return true;
}

table_whereabouts sb_table_whereabouts(const table_order *order) {
    const table_entry *entry = find(order);
    if (entry != NULL && entry->ready) {
        return TABLE_HELD;
    }
    char name[SB_TABLE_NAME_BYTES];
    name_table(order, name);
    return sb_cache_has(name) ? TABLE_CACHED : TABLE_UNBUILT;
}

void sb_tables_release(const sb_instance *instance) {
    for (table_entry *entry = entries; entry != NULL; entry = entry->next) {
        if (is_for(entry, instance) && atomic_exchange(&entry->ready, false)) {
            sb_pages_unmap((void *)entry->table.data, sb_whole_pages(entry->table.bytes));
        }
    }
}

void sb_tables_watch(sb_table_watcher *chosen) {
    watcher = chosen;
}

void sb_table_progress(const char *name, double share) {
    if (watcher != NULL) {
        watcher(name, share);
    }
}
