#include "render/text.h"

#include "base/array.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <unictype.h>
#include <unistr.h>
#include <uniwidth.h>

#define MAX_CHARACTER_BYTES 4

uint32_t next_character(const char **text) {
    ucs4_t character = 0;
    *text += u8_mbtouc(&character, (const uint8_t *)*text, strnlen(*text, MAX_CHARACTER_BYTES));
    bool blank =
        uc_is_general_category(character, UC_CONTROL) || uc_is_property_not_a_character(character);
    return blank ? ' ' : character;
}

void write_character(FILE *out, uint32_t character) {
    uint8_t bytes[MAX_CHARACTER_BYTES];
    int length = u8_uctomb(bytes, character, sizeof bytes);
    fwrite(bytes, 1, length > 0 ? (size_t)length : 0, out);
}

size_t character_width(uint32_t character) {
    int width = uc_width(character, "UTF-8");
    return width > 0 ? (size_t)width : 0;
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

void write_json_string(FILE *out, const char *text) {
    fputc('"', out);
    while (*text != '\0') {
        uint32_t c = next_character(&text);
        fputs(c == '"' || c == '\\' ? "\\" : "", out);
        write_character(out, c);
    }
    fputc('"', out);
}

void write_url_path(FILE *out, const char *path) {
    for (; *path != '\0'; path++) {
        unsigned char byte = (unsigned char)*path;
        if (isalnum(byte) || strchr("/.-_", byte) != NULL) {
            fputc(byte, out);
        } else {
            fprintf(out, "%%%02X", byte);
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

void list_append(char **list, const char *separator, const char *item) {
    text_append(list, "%s%s", *list != NULL ? separator : "", item);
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
