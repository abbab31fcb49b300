#include "render/text.h"

#include "base/array.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

static bool continues(char byte) {
    return ((unsigned char)byte & 0xC0) == 0x80;
}

uint32_t next_character(const char **text) {
    uint32_t character = (unsigned char)*(*text)++;
    if (character >= 0xC0) {
        character &= character >= 0xF0 ? 0x07 : character >= 0xE0 ? 0x0F : 0x1F;
        for (; continues(**text); ++*text) {
            character = character << 6 | ((unsigned char)**text & 0x3FU);
        }
    }
    bool control = character < ' ' || (character >= 0x7F && character < 0xA0) ||
                   character == 0xFFFE || character == 0xFFFF;
    return control ? ' ' : character;
}

void write_character(FILE *out, uint32_t character) {
    static const unsigned lead_bits[] = {0, 0xC0, 0xE0, 0xF0};
    int more = (character >= 0x80) + (character >= 0x800) + (character >= 0x10000);
    fputc((int)(lead_bits[more] | character >> (6 * more)), out);
    while (more-- > 0) {
        fputc((int)(0x80 | (character >> (6 * more) & 0x3F)), out);
    }
}

size_t character_count(const char *text) {
    size_t count = 0;
    for (; *text != '\0'; text++) {
        count += !continues(*text);
    }
    return count;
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

__attribute__((format(printf, 1, 0))) static char *format_list(const char *format,
                                                               va_list arguments) {
    char *text = NULL;
    return checked(vasprintf(&text, format, arguments) < 0 ? NULL : text);
}

void sentence_add(sentence_list *list, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    *APPEND(list->items, list->count) = format_list(format, arguments);
    va_end(arguments);
}

void sentences_print(FILE *out, const char *prefix, const sentence_list *list) {
    for (size_t i = 0; i < list->count; i++) {
        fputs(prefix, out);
        write_plain(out, list->items[i]);
        fputc('\n', out);
    }
}

void sentences_free(sentence_list *list) {
    for (size_t i = 0; i < list->count; i++) {
        free(list->items[i]);
    }
    free(list->items);
}

void text_append(char **text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *addition = format_list(format, arguments);
    va_end(arguments);
    char *joined = checked_format("%s%s", *text != NULL ? *text : "", addition);
    free(addition);
    free(*text);
    *text = joined;
}
