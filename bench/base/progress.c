#include "base/progress.h"

#include "base/memory.h"
#include "base/names.h"

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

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
    static name_table said;
    char *sentence = checked_format("%s: %s", subject, text);
    flockfile(stderr);
    if (names_find(&said, sentence) == NO_NAME) {
        names_add(&said, sentence);
        progress_interrupt(sentence);
    }
    funlockfile(stderr);
    free(sentence);
}
