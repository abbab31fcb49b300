#include "base/messages.h"

#include <errno.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

__attribute__((format(printf, 3, 0))) static void say(const char *file, size_t line,
                                                      const char *format, va_list arguments) {
    flockfile(stderr);
    fputs("searchbench: ", stderr);
    if (file && line) {
        fprintf(stderr, "%s:%zu: ", file, line);
    } else if (file) {
        fprintf(stderr, "%s: ", file);
    }
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    funlockfile(stderr);
}

void message(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    say(NULL, 0, format, arguments);
    va_end(arguments);
}

void message_at(const char *file, size_t line, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    say(file, line, format, arguments);
    va_end(arguments);
}

void die(int status, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    say(NULL, 0, format, arguments);
    va_end(arguments);
    exit(status);
}

void die_at(int status, const char *file, size_t line, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    say(file, line, format, arguments);
    va_end(arguments);
    exit(status);
}

void close_standard_output(void) {
    bool failed_earlier = ferror(stdout);
    errno = 0;
    // EBADF from fclose() alone means that it was never open and nothing was written to it.
    if (fflush(stdout) != 0 || (fclose(stdout) != 0 && errno != EBADF) || failed_earlier) {
        message("cannot write to standard output: %s", strerror(errno ? errno : EIO));
        _exit(EXIT_FAILED);
    }
}
