// Numbers names from 0 in the order that they are first seen. A table starts zeroed.
#ifndef BENCH_BASE_NAMES_H
#define BENCH_BASE_NAMES_H

#include <stddef.h>
#include <stdint.h>

#define NO_NAME UINT32_MAX

typedef struct name_table {
    char **names;
    size_t count;
    struct name_entry *entries;
} name_table;

uint32_t names_add(name_table *table, const char *name);
uint32_t names_find(const name_table *table, const char *name); // NO_NAME if it is not there.

// Renumbers the names from `first` on in alphabetical order. Returns each old number's new one;
// the caller frees it.
uint32_t *names_sort(name_table *table, size_t first);

void names_free(name_table *table);

#endif
