// Users' names, written so that they stay text in each kind of output.
#ifndef BENCH_RENDER_TEXT_H
#define BENCH_RENDER_TEXT_H

#include "base/messages.h"
#include "base/typed.h"

#include <stdint.h>
#include <stdio.h>

// Decodes one character and moves past it. A control character comes as a space, and a byte that is
// not UTF-8 as U+FFFD.
uint32_t next_character(const char **text);
void write_character(FILE *out, uint32_t character);

// In columns of a terminal: two for a wide character, none for an accent.
size_t character_width(uint32_t character);
size_t text_width(const char *text);

void write_plain(FILE *out, const char *text);
void write_html(FILE *out, const char *text);
void write_markdown(FILE *out, const char *text);

// For sentences that a command collects and prints later.
PRINTF_LIKE(2) void sentence_add(text_list *list, const char *format, ...);
void sentences_print(FILE *out, const char *prefix, const text_list *list);

// Adds to a string from malloc(), or to NULL.
PRINTF_LIKE(2) void text_append(char **text, const char *format, ...);
// The same, with the separator between items.
void list_append(char **list, const char *separator, const char *item);

// Empties a list of names into "a, b and c", or with many "a, b and 30 more". NULL if there is
// none; the caller frees it.
char *take_names(text_list *names);

static inline const char *plural(size_t count) {
    return count == 1 ? "" : "s";
}

#endif
