// Checking, quoting and listing what users type.
#ifndef BENCH_BASE_TYPED_H
#define BENCH_BASE_TYPED_H

#include "base/memory.h"

#include <glib.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

bool is_utf8(const char *text);
// Whether a name can stand in a row of runs.csv and in the manifest.
bool is_printable_name(const char *name);
// How many bytes to keep so that there are at most `most` and no character is cut.
int utf8_prefix(const char *text, int most);

// A path as one word of a shell command, for a hint that a user may paste. The caller frees it.
char *shell_quoted(const char *path);

// A copy that lasts as long as the program, or NULL for NULL.
const char *lasting(const char *text);
// NULL is the same as "".
bool same_text(const char *a, const char *b);

// It starts zeroed, and owns its texts.
typedef LIST(char *) text_list;

void text_list_append(text_list *list, const char *text);
// The same, unless the list has it.
void text_list_add(text_list *list, const char *text);
bool text_list_has(const text_list *list, const char *text);
void text_list_free(text_list *list);

// Numbers names from 0 in the order that they are first seen. A set starts zeroed.

#define NO_NAME UINT32_MAX

typedef struct name_set {
    char **names;
    size_t count;
    GHashTable *numbers;
} name_set;

uint32_t names_add(name_set *set, const char *name);
uint32_t names_find(const name_set *set, const char *name); // NO_NAME if it is not there.

// Renumbers the names from `first` on in alphabetical order. Returns each old number's new one;
// the caller frees it.
uint32_t *names_sort(name_set *set, size_t first);

void names_free(name_set *set);

#endif
