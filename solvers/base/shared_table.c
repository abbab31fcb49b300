#include "base/shared_table.h"

#include "base/text.h"

#include <math.h>
#include <omp.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

typedef struct table_entry {
    const sb_table_recipe *recipe;
    const sb_domain *domain;
    int size;
    double parameters[SB_MAX_PARAMETERS];
    atomic_bool ready; // Whether `table` is there, or has failed.
    size_t room;       // Mapped for it.
    shared_table table;
    struct table_entry *next;
} table_entry;

// Entries are only ever added at the head, so readers need no lock.
static _Atomic(table_entry *) entries;
static pthread_mutex_t building = PTHREAD_MUTEX_INITIALIZER;
static sb_table_watcher *watcher;
static sb_limits build_limits;
static double built_since = INFINITY;

// One table is built at a time.
static struct {
    sb_limits limits;
    double deadline;
    shared_table *table;
} current;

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

static bool is_cancelled(void) {
    return current.limits.cancel != NULL && *current.limits.cancel != 0;
}

bool sb_table_may_go_on(void) {
    return !is_cancelled() &&
           (current.limits.seconds <= 0 || sb_clock_seconds(CLOCK_MONOTONIC) <= current.deadline);
}

void sb_table_uses(size_t bytes) {
    if (current.table != NULL) {
        current.table->bytes = min_size(max_size(bytes, 1), current.table->bytes);
    }
}

void sb_table_open_run(sb_run *run) {
    sb_run_open(run, NULL, &current.limits);
    run->deadline = current.deadline;
    run->threads = max_int(current.limits.threads, 1);
}

sb_error *sb_table_trouble(void) {
    return &current.table->trouble;
}

static void explain_failure(shared_table *table) {
    bool late = !sb_table_may_go_on();
    table->limit = late ? SB_LIMIT_TIME : SB_LIMIT_MEMORY;
    if (late) {
        sb_fail(&table->trouble, 0, "its table was not built within the table time limit of %g s",
                build_limits.seconds);
    } else if (*table->trouble.cause == '\0') {
        sb_fail(&table->trouble, 0,
                build_limits.bytes == 0 ? "memory ran out in the build of its table of %.4g MiB"
                                        : "its table of %.4g MiB could not be built within the "
                                          "table memory limit of %.4g MiB",
                (double)table->bytes / 0x1p20, (double)build_limits.bytes / 0x1p20);
    }
}

static bool build(const table_order *order, uint8_t *data, shared_table *table) {
    current.limits.cancel = order->cancel;
    current.limits.seconds = build_limits.seconds;
    current.table = table;
    bool fits = build_limits.bytes == 0 || table->bytes < build_limits.bytes;
    current.limits.bytes = fits && build_limits.bytes != 0 ? build_limits.bytes - table->bytes : 0;
    int threads = order->threads > 0 ? order->threads : omp_get_num_procs();
    current.limits.threads = threads;
    bool built = data != NULL && fits &&
                 order->recipe->build(data, order->instance, order->parameters, threads);
    if (!built) {
        explain_failure(table);
    }
    return built;
}

static void name_table(const table_order *order, char name[SB_TABLE_NAME_BYTES]) {
    name[0] = '\0';
    if (order->recipe->cache_name != NULL) {
        order->recipe->cache_name(order->instance, order->parameters, name);
    }
}

// False if the build was only stopped, so that it may be tried again.
static bool load_or_build(const table_order *order, table_entry *entry) {
    double start = sb_clock_seconds(CLOCK_MONOTONIC);
    double cpu_start = sb_clock_seconds(CLOCK_PROCESS_CPUTIME_ID);
    shared_table *table = &entry->table;
    size_t bytes = max_size(order->recipe->bytes(order->instance, order->parameters), 1);
    *table = (shared_table){.bytes = bytes, .source = SB_TABLE_LOADED};
    entry->room = bytes <= SIZE_MAX / 2 ? sb_whole_pages(bytes) : 0;
    char name[SB_TABLE_NAME_BYTES];
    name_table(order, name);
    table_birth cached = {0};
    table->data = sb_cache_load(name, entry->room, &table->bytes, &cached, &table->file);
    if (table->data == NULL) {
        uint8_t *data = entry->room > 0 ? sb_pages_map(entry->room) : NULL;
        current.deadline = start + build_limits.seconds;
        table->source = SB_TABLE_BUILT;
        if (build(order, data, table)) {
            table->data = data;
        } else if (data != NULL) {
            sb_pages_unmap(data, entry->room);
        }
    }
    table->birth = (table_birth){sb_clock_seconds(CLOCK_MONOTONIC) - start,
                                 sb_clock_seconds(CLOCK_PROCESS_CPUTIME_ID) - cpu_start,
                                 sb_clock_seconds(CLOCK_REALTIME)};
    if (table->data != NULL && table->source == SB_TABLE_BUILT) {
        sb_cache_save(name, table->data, table->bytes, table->birth);
    } else if (cached.ended >= built_since) {
        table->source = SB_TABLE_BUILT;
        table->birth = cached;
    }
    bool settled = table->data != NULL || !is_cancelled();
    memset(&current, 0, sizeof current);
    return settled;
}

const shared_table *sb_shared_table(const table_order *order) {
    static const shared_table stopped = {.limit = SB_LIMIT_TIME};
    table_entry *entry = find(order);
    if (entry == NULL || !entry->ready) {
        pthread_mutex_lock(&building);
        entry = find(order);
        entry = entry != NULL ? entry : add(order);
        if (entry != NULL && !entry->ready) {
            entry->ready = load_or_build(order, entry);
        }
        pthread_mutex_unlock(&building);
    }
    return entry == NULL ? NULL : entry->ready ? &entry->table : &stopped;
}

bool sb_table_has_changed(const shared_table *table, sb_error *trouble) {
    return sb_cache_has_changed(&table->file) &&
           !sb_fail(trouble, 0, "the cached table %.180s changed while it was in use",
                    table->file.path);
}

const char *sb_changed_table(void) {
    for (const table_entry *entry = entries; entry != NULL; entry = entry->next) {
        if (sb_cache_has_changed(&entry->table.file)) {
            return entry->table.file.path;
        }
    }
    return NULL;
}

// Under other limits, a build that has failed may succeed.
void sb_tables_limit(double seconds, uint64_t bytes) {
    pthread_mutex_lock(&building);
    bool differ = seconds != build_limits.seconds || bytes != build_limits.bytes;
    for (table_entry *entry = entries; differ && entry != NULL; entry = entry->next) {
        entry->ready = entry->ready && entry->table.data != NULL;
    }
    build_limits = (sb_limits){.seconds = seconds, .bytes = bytes};
    pthread_mutex_unlock(&building);
}

void sb_tables_charge_since(double time) {
    built_since = time;
}

table_whereabouts sb_table_whereabouts(const table_order *order) {
    const table_entry *entry = find(order);
    if (entry != NULL && entry->ready && entry->table.data != NULL) {
        return TABLE_HELD;
    }
    char name[SB_TABLE_NAME_BYTES];
    name_table(order, name);
    return sb_cache_has(name) ? TABLE_CACHED : TABLE_UNBUILT;
}

void sb_tables_release(const sb_instance *instance) {
    for (table_entry *entry = entries; entry != NULL; entry = entry->next) {
        if (is_for(entry, instance) && entry->table.data != NULL &&
            atomic_exchange(&entry->ready, false)) {
            sb_pages_unmap((void *)entry->table.data, entry->room);
            sb_cache_release(&entry->table.file);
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
