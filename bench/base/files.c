#include "base/files.h"

#include "base/memory.h"

#include <errno.h>
#include <fts.h>
#include <glib.h>
#include <signal.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

bool make_folders_for(const char *path) {
    g_autofree char *folder = g_path_get_dirname(path);
    bool made = g_mkdir_with_parents(folder, 0777) == 0;
    return made;
}

FILE *file_create(const char *path) {
    return make_folders_for(path) ? fopen(path, "we") : NULL;
}

bool file_close(FILE *stream) {
    bool failed_earlier = !stream || ferror(stream);
    return stream && fclose(stream) == 0 && !failed_earlier;
}

bool stream_copy(FILE *from, FILE *to) {
    char block[1 << 16];
    for (size_t length; (length = fread(block, 1, sizeof block, from)) > 0;) {
        if (fwrite(block, 1, length, to) < length) {
            return false;
        }
    }
    return !ferror(from);
}

bool file_copy(const char *from, const char *to) {
    FILE *in = fopen(from, "re");
    if (!in) {
        return false;
    }
    FILE *out = file_create(to);
    bool copied = out && stream_copy(in, out);
    copied = file_close(out) && copied;
    int cause = errno;
    fclose(in);
    if (!copied) {
        unlink(to);
    }
    errno = cause;
    return copied;
}

static FTS *tree_open(const char *path) {
    char *roots[] = {(char *)path, NULL};
    return checked(fts_open(roots, FTS_PHYSICAL | FTS_NOCHDIR, NULL));
}

bool tree_copy(const char *from, const char *to) {
    FTS *tree = tree_open(from);
    int cause = 0;
    for (FTSENT *entry; cause == 0 && (entry = fts_read(tree));) {
        g_autofree char *copy = checked_format("%s%s", to, entry->fts_path + strlen(from));
        if (entry->fts_info == FTS_DNR) {
            cause = entry->fts_errno;
        } else if (entry->fts_info == FTS_F && access(copy, F_OK) != 0) {
            cause = file_copy(entry->fts_path, copy) ? 0 : errno;
        }
    }
    fts_close(tree);
    errno = cause;
    return cause == 0;
}

void tree_remove(const char *path) {
    FTS *tree = tree_open(path);
    for (FTSENT *entry; (entry = fts_read(tree));) {
        if (entry->fts_info != FTS_D) {
            remove(entry->fts_path);
        }
    }
    fts_close(tree);
}

typedef struct leftover {
    const char *path;
    struct leftover *_Atomic next;
} leftover;

static leftover *_Atomic latest;

void leftovers_remove(void) {
    for (const leftover *item = latest; item; item = item->next) {
        if (unlink(item->path) != 0) {
            rmdir(item->path);
        }
    }
}

static void remove_and_die(int number) {
    leftovers_remove();
    signal(number, SIG_DFL);
    raise(number);
}

static void watch_for_the_end(void) {
    static const int signals[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGPIPE, SIGXCPU};
    for (size_t i = 0; i < sizeof signals / sizeof *signals; i++) {
        struct sigaction action;
        if (sigaction(signals[i], NULL, &action) == 0 && action.sa_handler == SIG_DFL) {
            signal(signals[i], remove_and_die);
        }
    }
    atexit(leftovers_remove);
}

void leftover_add(const char *path) {
    static bool watching;
    if (!watching) {
        watching = true;
        watch_for_the_end();
    }
    leftover *item = checked_calloc(1, sizeof *item);
    item->path = path;
    item->next = latest;
    latest = item;
}

void leftover_forget(const char *path) {
    for (leftover *_Atomic *link = &latest; *link; link = &(*link)->next) {
        leftover *item = *link;
        if (item->path == path) {
            *link = item->next;
            free(item);
            return;
        }
    }
}
