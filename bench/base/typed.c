#include "base/typed.h"

#include "base/memory.h"

#include <ctype.h>
#include <glib.h>
#include <stdlib.h>
#include <string.h>

bool is_utf8(const char *text) {
    return g_utf8_validate(text, -1, NULL);
}

bool is_printable_name(const char *name) {
    for (const char *at = name; *at; at++) {
        if (iscntrl((unsigned char)*at)) {
            return false;
        }
    }
    return *name && is_utf8(name);
}

int utf8_prefix(const char *text, int most) {
    const char *end = NULL;
    g_utf8_validate(text, (gssize)strnlen(text, (size_t)most), &end);
    return (int)(end - text);
}

char *shell_quoted(const char *path) {
    bool plain = *path != '\0';
    for (const char *at = path; *at; at++) {
        plain &= isalnum((unsigned char)*at) || strchr("_-+./:,@%=", *at);
    }
    g_autofree char *safe =
        checked_format("%s%s", *path == '-' ? "./" : "", path); // Else it would pass for an option.
    char *word = plain ? checked_strdup(safe) : g_shell_quote(safe);
    return word;
}

const char *lasting(const char *text) {
    return g_intern_string(text);
}

bool same_text(const char *a, const char *b) {
    return strcmp(a ? a : "", b ? b : "") == 0;
}

void text_list_append(text_list *list, const char *text) {
    *PUSH(*list) = checked_strdup(text);
}

bool text_list_has(const text_list *list, const char *text) {
    for (size_t i = 0; i < list->count; i++) {
        if (strcmp(list->items[i], text) == 0) {
            return true;
        }
    }
    return false;
}

void text_list_add(text_list *list, const char *text) {
    if (!text_list_has(list, text)) {
        text_list_append(list, text);
    }
}

void text_list_free(text_list *list) {
    for (size_t i = 0; i < list->count; i++) {
        free(list->items[i]);
    }
    free(list->items);
    *list = (text_list){0};
}

uint32_t names_find(const name_set *set, const char *name) {
    const uint32_t *number = set->numbers ? g_hash_table_lookup(set->numbers, name) : NULL;
    return number ? *number : NO_NAME;
}

uint32_t names_add(name_set *set, const char *name) {
    uint32_t number = names_find(set, name);
    if (number == NO_NAME) {
        number = (uint32_t)set->count;
        set->numbers = set->numbers ? set->numbers
                                    : g_hash_table_new_full(g_str_hash, g_str_equal, free, free);
        *APPEND(set->names, set->count) = checked_strdup(name);
        g_hash_table_insert(set->numbers, set->names[number], g_memdup2(&number, sizeof number));
    }
    return number;
}

static int by_name(const void *a, const void *b) {
    return strverscmp(*(char *const *)a, *(char *const *)b);
}

uint32_t *names_sort(name_set *set, size_t first) {
    if (set->count > first) {
        qsort(set->names + first, set->count - first, sizeof *set->names, by_name);
    }
    uint32_t *renumbered = checked_calloc(set->count, sizeof *renumbered);
    for (uint32_t number = 0; number < set->count; number++) {
        uint32_t *own = g_hash_table_lookup(set->numbers, set->names[number]);
        renumbered[*own] = number;
        *own = number;
    }
    return renumbered;
}

void names_free(name_set *set) {
    if (set->numbers) {
        g_hash_table_destroy(set->numbers);
    }
    free(set->names);
}
