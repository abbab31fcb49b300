#include "base/strings.h"

#include "base/memory.h"

#include <ctype.h>
#include <string.h>
#include <unistr.h>

bool is_utf8(const char *text) {
    return u8_check((const uint8_t *)text, strlen(text)) == NULL;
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
    const uint8_t *start = (const uint8_t *)text;
    size_t length = strnlen(text, (size_t)most);
    const uint8_t *cut = u8_check(start, length);
    return cut ? (int)(cut - start) : (int)length;
}

char *shell_quoted(const char *path) {
    bool plain = *path != '\0';
    for (const char *at = path; *at; at++) {
        plain &= isalnum((unsigned char)*at) || strchr("_-+./:,@%=", *at);
    }
    char *word = checked_calloc(4 * strlen(path) + sizeof "'./'", 1);
    char *end = stpcpy(word, plain ? "" : "'");
    end = stpcpy(end, *path == '-' ? "./" : ""); // Else it would pass for an option.
    for (const char *at = path; *at; at++) {
        end = *at == '\'' ? stpcpy(end, "'\\''") : mempcpy(end, at, 1);
    }
    stpcpy(end, plain ? "" : "'");
    return word;
}
