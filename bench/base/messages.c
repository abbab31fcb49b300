#include "base/messages.h"

#include "base/memory.h"
#include "base/typed.h"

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
    if (failed_earlier) {
        putchar('\n'); // The cause is long forgotten, so this meets it again.
    }
    // EBADF from fclose() alone means that it was never open and nothing was written to it.
    if (fflush(stdout) != 0 || (fclose(stdout) != 0 && errno != EBADF) || failed_earlier) {
        message("cannot write to standard output: %s", strerror(errno ? errno : EIO));
        _exit(EXIT_FAILED);
    }
}

#define BAR_WIDTH 20
#define FULL_BAR "####################"
#define ERASE_REST "\033[K"

static bool showing; // Guarded by the lock of stderr.

void progress_show(const char *text) {
    if (isatty(STDERR_FILENO)) {
        flockfile(stderr);
        fprintf(stderr, "\r%s" ERASE_REST, text);
        showing = true;
        funlockfile(stderr);
    }
}

static int format_clock(char *text, size_t size, const char *before, double seconds) {
    long whole = (long)seconds;
    return snprintf(text, size, "%s%ld:%02ld:%02ld", before, whole / 3600, whole / 60 % 60,
                    whole % 60);
}

void progress_count(size_t done, size_t total, double elapsed_s) {
    char text[160];
    int filled = (int)(done * BAR_WIDTH / total);
    int length = snprintf(text, sizeof text, "[%-*.*s] %zu/%zu runs", BAR_WIDTH, filled, FULL_BAR,
                          done, total);
    length += format_clock(text + length, sizeof text - (size_t)length, " in ", elapsed_s);
    if (done > 0) {
        format_clock(text + length, sizeof text - (size_t)length, ", to go: about ",
                     elapsed_s * (double)(total - done) / (double)done);
    }
    progress_show(text);
}

void progress_table(const char *table, double share) {
    if (share >= 1) {
        progress_clear();
        return;
    }
    char text[160];
    snprintf(text, sizeof text, "[%-*.*s] building the table %s", BAR_WIDTH,
             (int)(share * BAR_WIDTH), FULL_BAR, table);
    progress_show(text);
}

void progress_clear(void) {
    flockfile(stderr);
    if (showing) {
        fputs("\r" ERASE_REST, stderr);
        showing = false;
    }
    funlockfile(stderr);
}

void progress_interrupt(const char *text) {
    flockfile(stderr);
    progress_clear();
    message("%s", text);
    funlockfile(stderr);
}

void progress_tell_once(const char *subject, const char *text) {
    static name_set said;
    g_autofree char *sentence = checked_format("%s: %s", subject, text);
    flockfile(stderr);
    if (names_find(&said, sentence) == NO_NAME) {
        names_add(&said, sentence);
        progress_interrupt(sentence);
    }
    funlockfile(stderr);
}
