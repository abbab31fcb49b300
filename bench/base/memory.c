#include "base/memory.h"

#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void *checked(void *block) {
    if (!block) {
        die(EXIT_FAILED, "out of memory");
    }
    return block;
}

void *checked_calloc(size_t count, size_t size) {
    return checked(calloc(count ? count : 1, size));
}

void *checked_realloc(void *block, size_t count, size_t size) {
    size_t bytes = 0;
    bool overflows = __builtin_mul_overflow(count ? count : 1, size, &bytes);
    return checked(overflows ? NULL : realloc(block, bytes));
}

char *checked_strdup(const char *text) {
    return checked(strdup(text));
}

char *checked_format(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = NULL;
    int length = vasprintf(&text, format, arguments);
    va_end(arguments);
    return checked(length < 0 ? NULL : text);
}
