#include "render/gnuplot.h"

#include "base/machine.h"
#include "base/memory.h"
#include "base/stop.h"
#include "render/text.h"

#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#define MAX_PROCESSES 8
#define CHARACTER_COUNT 0x110000
#define POLL_MICROSECONDS 5000
#define MAX_QUOTED_BYTES 2000
#define NOT_INSTALLED 127 // Exit statuses, as a shell gives them.
#define NOT_STARTED 126

typedef struct child {
    pid_t id;    // Also of its process group. 0 once it has ended.
    int status;  // From waitpid().
    FILE *words; // What it printed.
} child;

_Noreturn static void become(const char *folder, char *const *command, int words, pid_t parent) {
    bool ready = setpgid(0, 0) == 0 && prctl(PR_SET_PDEATHSIG, SIGKILL) == 0 &&
                 getppid() == parent && dup2(open("/dev/null", O_RDONLY), STDIN_FILENO) >= 0 &&
                 dup2(words, STDOUT_FILENO) >= 0 && dup2(words, STDERR_FILENO) >= 0 &&
                 chdir(folder) == 0;
    if (ready) {
        execvp(command[0], command); // NOLINT(clang-analyzer-core.NonNullParamChecker)
    }
    if (ready && errno == ENOENT) {
        _exit(NOT_INSTALLED);
    }
    dprintf(words, "%s\n", strerror(errno));
    _exit(NOT_STARTED);
}

static child start(const char *folder, char *const *command) {
    pid_t parent = getpid();
    child c = {.words = tmpfile()};
    if (c.words == NULL || (c.id = fork()) < 0) {
        die(EXIT_FAILED, "cannot run %s: %s", command[0], strerror(errno));
    }
    if (c.id == 0) {
        become(folder, command, fileno(c.words), parent);
    }
    setpgid(c.id, c.id);
    return c;
}

static void reap(child *c, int flags) {
    if (c->id != 0 && waitpid(c->id, &c->status, flags) != 0) {
        c->id = 0;
    }
}

// One process draws many plots, since loading fonts costs more than drawing one.
static child start_share(const char *folder, char *const *names, size_t count, size_t first,
                         size_t stride) {
    text_list command = {0};
    sentence_add(&command, "gnuplot");
    sentence_add(&command, "--default-settings");
    for (size_t i = first; i < count; i += stride) {
        sentence_add(&command, "%s.gp", names[i]);
    }
    *APPEND(command.items, command.count) = NULL;
    child c = start(folder, command.items);
    text_list_free(&command);
    return c;
}

// Returns the first child to fail, if any. That, or a request to stop, ends the others.
static const child *await(child *children, size_t count) {
    const child *failed = NULL;
    for (size_t running = count; running > 0 && failed == NULL && !stop_requested();) {
        usleep(POLL_MICROSECONDS);
        running = 0;
        for (child *c = children; c < children + count; c++) {
            reap(c, WNOHANG);
            running += c->id != 0;
            failed = failed == NULL && c->status != 0 ? c : failed;
        }
    }
    for (child *c = children; c < children + count; c++) {
        if (c->id != 0) {
            kill(-c->id, SIGKILL);
            reap(c, 0);
        }
    }
    return failed;
}

static off_t printed_bytes(const child *c) {
    return lseek(fileno(c->words), 0, SEEK_END);
}

// The last of them, where an error stands.
static void repeat_words(const child *c) {
    char words[MAX_QUOTED_BYTES + 1] = "";
    off_t start = printed_bytes(c) > MAX_QUOTED_BYTES ? printed_bytes(c) - MAX_QUOTED_BYTES : 0;
    char *rest = pread(fileno(c->words), words, MAX_QUOTED_BYTES, start) > 0 ? words : NULL;
    for (const char *line; (line = strsep(&rest, "\n")) != NULL;) {
        if (*line != '\0') {
            fputs("  gnuplot: ", stderr);
            write_plain(stderr, line);
            fputc('\n', stderr);
        }
    }
}

static void explain_failure(const char *folder, const child *c) {
    if (WIFSIGNALED(c->status)) {
        message("gnuplot died in %s: %s", folder, strsignal(WTERMSIG(c->status)));
    } else if (WEXITSTATUS(c->status) == NOT_INSTALLED && printed_bytes(c) == 0) {
        message("gnuplot is not installed, so the tables and the page have been written without "
                "plots; install it (on Debian or Ubuntu: sudo apt-get install gnuplot-nox) and "
                "report again");
    } else {
        message("gnuplot failed in %s, with exit status %d", folder, WEXITSTATUS(c->status));
    }
    repeat_words(c);
}

// Also blanks the date in a PDF, so that the same report makes the same files.
static bool is_whole(const char *path, const char *last_mark) {
    static const char date_key[] = "/CreationDate (";
    g_autofree char *bytes = NULL;
    gsize size = 0;
    bool whole = g_file_get_contents(path, &bytes, &size, NULL) && size >= 16 &&
                 memmem(bytes + size - 16, 16, last_mark, strlen(last_mark)) != NULL;
    char *date =
        whole && *last_mark == '%' ? memmem(bytes, size, date_key, strlen(date_key)) : NULL;
    if (date != NULL && strchr(date, ')') != NULL) {
        memset(date, ' ', strcspn(date, ")") + 1);
        whole = g_file_set_contents_full(path, bytes, (gssize)size, G_FILE_SET_CONTENTS_NONE, 0666,
                                         NULL);
    }
    return whole;
}

// gnuplot exits 0 on a full disk. Returns the first such picture's path, which the caller frees.
static char *remove_torn_pictures(const char *folder, char *const *names, size_t count) {
    static const char *const formats[][2] = {{"svg", "</svg>"}, {"png", "IEND"}, {"pdf", "%%EOF"}};
    char *first = NULL;
    for (size_t i = 0; i < count; i++) {
        for (size_t f = 0; f < sizeof formats / sizeof *formats; f++) {
            g_autofree char *path = checked_format("%s/%s.%s", folder, names[i], formats[f][0]);
            if (!is_whole(path, formats[f][1])) {
                unlink(path);
                first = first != NULL ? first : checked_strdup(path);
            }
        }
    }
    return first;
}

bool gnuplot_run(const char *folder, char *const *names, size_t count) {
    setenv("LC_ALL", "C.UTF-8", 1);      // In an ASCII locale, gnuplot warns about every script.
    setenv("SOURCE_DATE_EPOCH", "0", 0); // A later cairo compresses the date, but heeds this.
    size_t shares = available_cores() < MAX_PROCESSES ? (size_t)available_cores() : MAX_PROCESSES;
    shares = shares < count ? shares : count;
    child children[MAX_PROCESSES];
    for (size_t i = 0; i < shares; i++) {
        children[i] = start_share(folder, names, count, i, shares);
    }
    const child *failed = await(children, shares);
    g_autofree char *torn = remove_torn_pictures(folder, names, count);
    bool drawn = failed == NULL && torn == NULL && !stop_requested();
    if (failed != NULL) {
        explain_failure(folder, failed);
    } else if (torn != NULL && !stop_requested()) {
        message_at(torn, 0, "gnuplot did not write all of this; is the disk full?");
    }
    for (size_t i = 0; i < shares; i++) {
        if (failed == NULL) {
            repeat_words(&children[i]);
        }
        fclose(children[i].words);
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
        child c = start(".", (char *[]){"fc-list", "--quiet", pattern, NULL});
        reap(&c, 0);
        fclose(c.words);
        glyphs[character] = WIFEXITED(c.status) && WEXITSTATUS(c.status) == 1 ? ABSENT : PRESENT;
    }
    return glyphs[character] == PRESENT;
}
