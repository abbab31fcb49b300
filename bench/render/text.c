#include "render/text.h"

#include "base/memory.h"

#include <ctype.h>
#include <glib.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

uint32_t next_character(const char **text) {
    gunichar character = g_utf8_get_char_validated(*text, -1);
    bool is_valid = g_unichar_validate(character);
    *text = is_valid ? g_utf8_next_char(*text) : *text + 1;
    bool is_none = (character & 0xFFFE) == 0xFFFE || (character >= 0xFDD0 && character <= 0xFDEF);
    return !is_valid ? 0xFFFD : is_none || g_unichar_iscntrl(character) ? ' ' : character;
}

void write_character(FILE *out, uint32_t character) {
    char bytes[6];
    fwrite(bytes, 1, (size_t)g_unichar_to_utf8(character, bytes), out);
}

size_t character_width(uint32_t character) {
    return g_unichar_iszerowidth(character) ? 0 : g_unichar_iswide(character) ? 2 : 1;
}

size_t text_width(const char *text) {
    size_t width = 0;
    while (*text != '\0') {
        width += character_width(next_character(&text));
    }
    return width;
}

void write_plain(FILE *out, const char *text) {
    while (*text != '\0') {
        write_character(out, next_character(&text));
    }
}

void write_html(FILE *out, const char *text) {
    static const char *const entities[] = {
        ['&'] = "&amp;", ['<'] = "&lt;", ['>'] = "&gt;", ['"'] = "&quot;"};
    while (*text != '\0') {
        bool line_end = *text == '\n';
        uint32_t c = next_character(&text);
        if (c <= '>' && entities[c] != NULL) {
            fputs(entities[c], out);
        } else {
            write_character(out, line_end ? '\n' : c);
        }
    }
}

void write_markdown(FILE *out, const char *text) {
    while (*text != '\0') {
        uint32_t c = next_character(&text);
        // Entities, since not every dialect lets a backslash escape these.
        if (c == '<' || c == '&') {
            fputs(c == '<' ? "&lt;" : "&amp;", out);
            continue;
        }
        if (c < 0x80 && strchr("\\`*_[]|~$", (int)c) != NULL) {
            fputc('\\', out);
        }
        write_character(out, c);
    }
}

void sentence_add(text_list *list, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    *APPEND(list->items, list->count) = g_strdup_vprintf(format, arguments);
    va_end(arguments);
}

void sentences_print(FILE *out, const char *prefix, const text_list *list) {
    for (size_t i = 0; i < list->count; i++) {
        fputs(prefix, out);
        write_plain(out, list->items[i]);
        fputc('\n', out);
    }
}

void list_append(char **list, const char *separator, const char *item) {
    text_append(list, "%s%s", *list != NULL ? separator : "", item);
}

void text_append(char **text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *addition = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    char *joined = checked_format("%s%s", *text != NULL ? *text : "", addition);
    free(*text);
    *text = joined;
}

char *take_names(text_list *names) {
    enum { MOST_NAMED = 6 };
    size_t named = names->count <= MOST_NAMED + 1 ? names->count : MOST_NAMED;
    char *text = NULL;
    for (size_t i = 0; i < named; i++) {
        list_append(&text, i + 1 == names->count ? " and " : ", ", names->items[i]);
    }
    if (named < names->count) {
        text_append(&text, " and %zu more", names->count - named);
    }
    text_list_free(names);
    *names = (text_list){0};
    return text;
}
