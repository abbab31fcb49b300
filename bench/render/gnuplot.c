#include "render/gnuplot.h"

#include "base/machine.h"
#include "base/memory.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#define MAX_PROCESSES 8
#define CHARACTER_COUNT 0x110000

// Returns 0 or an errno value.
static int start(const char *folder, char *const *command, pid_t *child) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    int here = open(".", O_PATH | O_CLOEXEC); // glibc 2.17 has no file action that changes folder.
    int error = here < 0 || chdir(folder) != 0
                    ? errno
                    : posix_spawnp(child, command[0], &actions, NULL, command, environ);
    if (here >= 0 && (fchdir(here) != 0 || close(here) != 0)) {
        die(EXIT_FAILED, "cannot return from %s: %s", folder, strerror(errno));
    }
    posix_spawn_file_actions_destroy(&actions);
    return error;
}

static bool succeeds(pid_t child) {
    int status = 0;
    return waitpid(child, &status, 0) == child && status == 0;
}

// One process draws many plots, since loading fonts costs more than drawing one.
static int start_share(const char *folder, char *const *scripts, size_t count, size_t first,
                       size_t stride, pid_t *child) {
    char **command = checked_calloc(count + 3, sizeof *command);
    size_t length = 0;
    command[length++] = "gnuplot";
    command[length++] = "--default-settings";
    for (size_t i = first; i < count; i += stride) {
        command[length++] = scripts[i];
    }
    int error = start(folder, command, child);
    free(command);
    return error;
}

bool gnuplot_run(const char *folder, char *const *scripts, size_t count) {
    setenv("LC_ALL", "C.UTF-8", 1); // In an ASCII locale, gnuplot warns about every script.
    size_t wanted = available_cores() < MAX_PROCESSES ? (size_t)available_cores() : MAX_PROCESSES;
    pid_t children[MAX_PROCESSES] = {0};
    size_t started = 0;
    int error = 0;
    while (started < wanted && started < count && error == 0) {
        error = start_share(folder, scripts, count, started, wanted, &children[started]);
        started += error == 0;
    }
    bool drawn = error == 0;
    for (size_t i = 0; i < started; i++) {
        drawn &= succeeds(children[i]);
    }
    if (error == ENOENT) {
        message("gnuplot is not installed, so the tables and the page have been written without "
                "plots; install it (on Debian or Ubuntu: sudo apt-get install gnuplot-nox) and "
                "report again");
    } else if (error != 0) {
        message("cannot run gnuplot: %s", strerror(error));
    } else if (!drawn) {
        message("gnuplot failed in %s; plots need version 5.4 or later, with cairo", folder);
    }
    return drawn;
}

bool gnuplot_has_glyph(uint32_t character) {
    static enum { NOT_ASKED, PRESENT, ABSENT } __attribute__((packed)) glyphs[CHARACTER_COUNT];
    if (character <= 0xFF || character >= CHARACTER_COUNT) {
        return character <= 0xFF;
    }
    if (glyphs[character] == NOT_ASKED) {
        char pattern[32];
        snprintf(pattern, sizeof pattern, ":charset=%" PRIx32, character);
        pid_t child = 0;
        bool asked = start(".", (char *[]){"fc-list", "--quiet", pattern, NULL}, &child) == 0;
        glyphs[character] = asked && !succeeds(child) ? ABSENT : PRESENT;
    }
    return glyphs[character] == PRESENT;
}
