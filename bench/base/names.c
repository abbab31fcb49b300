#include "base/names.h"

#include "base/array.h"

#include <uthash.h>

typedef struct name_entry {
    uint32_t number;
    UT_hash_handle hh;
} name_entry;

static name_entry *find_entry(const name_table *table, const char *name) {
    name_entry *entry = NULL;
    HASH_FIND(hh, table->entries, name, (unsigned)strlen(name), entry);
    return entry;
}

uint32_t names_find(const name_table *table, const char *name) {
    const name_entry *entry = find_entry(table, name);
    return entry != NULL ? entry->number : NO_NAME;
}

uint32_t names_add(name_table *table, const char *name) {
    name_entry *entry = find_entry(table, name);
    if (entry == NULL) {
        entry = checked_calloc(1, sizeof *entry);
        entry->number = (uint32_t)table->count;
        char *copy = checked_strdup(name);
        *APPEND(table->names, table->count) = copy;
        HASH_ADD_KEYPTR(hh, table->entries, copy, (unsigned)strlen(copy), entry);
    }
    return entry->number;
}

static int by_name(const void *a, const void *b) {
    return strverscmp(*(char *const *)a, *(char *const *)b);
}

uint32_t *names_sort(name_table *table, size_t first) {
    if (table->count > first) {
        qsort(table->names + first, table->count - first, sizeof *table->names, by_name);
    }
    uint32_t *renumbered = checked_calloc(table->count, sizeof *renumbered);
    for (uint32_t number = 0; number < table->count; number++) {
        name_entry *entry = checked(find_entry(table, table->names[number]));
        renumbered[entry->number] = number;
        entry->number = number;
    }
    return renumbered;
}

void names_free(name_table *table) {
    name_entry *entry = table->entries;
    HASH_CLEAR(hh, table->entries);
    while (entry != NULL) {
        name_entry *next = entry->hh.next;
        free(entry);
        entry = next;
    }
    for (size_t i = 0; i < table->count; i++) {
        free(table->names[i]);
    }
    free(table->names);
}
