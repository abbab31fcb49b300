#include "results/writer.h"

#include "base/memory.h"
#include "base/stop.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

// A full disk is a failure of the machine; a folder that cannot be used is the user's to mend.
static _Noreturn void die_of_errno(const char *path) {
    bool no_room = errno == ENOSPC || errno == EDQUOT || errno == EFBIG || errno == EIO;
    die_at(no_room ? EXIT_FAILED : EXIT_USAGE, path, 0, "%s", strerror(errno));
}

bool folder_has_results(const char *path) {
    return folder_has(path, RUNS_FILE) || folder_has(path, MANIFEST_FILE) ||
           folder_has(path, MEMORY_FILE);
}

bool folder_has_rows(const char *path) {
    char *runs = checked_format("%s/%s", path, RUNS_FILE);
    struct stat status;
    bool found = stat(runs, &status) == 0 && status.st_size > 0;
    free(runs);
    return found;
}

static void open_rows(row_file *file, const char *folder, const char *name, int flags) {
    *file = (row_file){.path = checked_format("%s/%s", folder, name),
                       .lock = PTHREAD_MUTEX_INITIALIZER};
    file->descriptor = open(file->path, O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC | flags, 0666);
    if (file->descriptor < 0) {
        die_of_errno(file->path);
    }
}

static bool was_replaced(const row_file *file) {
    struct stat opened;
    struct stat named;
    return fstat(file->descriptor, &opened) != 0 || stat(file->path, &named) != 0 ||
           opened.st_ino != named.st_ino;
}

void writer_open(folder_writer *folder, const char *path, bool may_exist) {
    if (!may_exist && folder_has_results(path)) {
        die_at(EXIT_USAGE, path, 0,
               "this folder already holds results; choose another --out, or continue them with "
               "--resume");
    }
    folder_create(path);
    *folder = (folder_writer){.path = path};
    open_rows(&folder->runs, path, RUNS_FILE, may_exist ? 0 : O_EXCL);
    bool locked = flock(folder->runs.descriptor, LOCK_EX | LOCK_NB) == 0;
    if (locked ? was_replaced(&folder->runs) : errno == EWOULDBLOCK) {
        die_at(EXIT_USAGE, path, 0, "another searchbench is writing to this folder");
    }
    if (!locked) {
        message_at(path, 0, "cannot lock this folder (%s); let nothing else write to it",
                   strerror(errno));
    }
}

static void begin_rows(row_file *file, const row_layout *layout, const name_table *columns,
                       size_t kept_bytes) {
    file->size = (off_t)kept_bytes;
    if (lseek(file->descriptor, 0, SEEK_END) != file->size &&
        ftruncate(file->descriptor, file->size) != 0) {
        die_of_errno(file->path);
    }
    if (kept_bytes == 0) {
        char *header = header_format(layout, (const char *const *)columns->names, columns->count);
        row_file_append(file, header, strlen(header));
        free(header);
    }
}

void writer_begin_runs(folder_writer *folder, const name_table *columns, size_t kept_bytes) {
    begin_rows(&folder->runs, &record_layout, columns, kept_bytes);
}

void writer_begin_memory(folder_writer *folder) {
    open_rows(&folder->memory, folder->path, MEMORY_FILE, 0);
    begin_rows(&folder->memory, &sample_layout, &(name_table){0},
               (size_t)lseek(folder->memory.descriptor, 0, SEEK_END));
}

// Returns how much was written; if that is not all, errno says why.
static size_t write_all(int descriptor, const char *bytes, size_t length) {
    size_t written = 0;
    while (written < length) {
        ssize_t step = write(descriptor, bytes + written, length - written);
        if (step < 0) {
            break;
        }
        written += (size_t)step;
    }
    return written;
}

void writer_replace_runs(folder_writer *folder, row_copier *copier) {
    row_file *runs = &folder->runs;
    int descriptor = open(copier->file.draft, O_WRONLY | O_APPEND | O_CLOEXEC);
    if (descriptor < 0) {
        die_of_errno(runs->path);
    }
    flock(descriptor, LOCK_EX | LOCK_NB);
    copier_close(copier);
    folder_sync(folder->path);
    close(runs->descriptor);
    runs->descriptor = descriptor;
    runs->size = lseek(descriptor, 0, SEEK_END);
}

static void fail(row_file *file) {
    file->failed = true;
    stop_because("%s: %s", file->path, strerror(errno));
}

void row_file_append(row_file *file, const char *rows, size_t length) {
    pthread_mutex_lock(&file->lock);
    if (!file->failed) {
        size_t written = write_all(file->descriptor, rows, length);
        const char *last_line_end = memrchr(rows, '\n', written);
        file->size += last_line_end ? last_line_end + 1 - rows : 0;
        if (written < length) {
            fail(file);
            if (ftruncate(file->descriptor, file->size) != 0) {
                message_at(file->path, 0, "its last row is cut short");
            }
        }
    }
    pthread_mutex_unlock(&file->lock);
}

static void sync_rows(row_file *file) {
    if (file->path && fdatasync(file->descriptor) != 0 && errno != EINVAL) {
        int cause = errno;
        pthread_mutex_lock(&file->lock);
        errno = cause;
        fail(file);
        pthread_mutex_unlock(&file->lock);
    }
}

void writer_sync(folder_writer *folder) {
    sync_rows(&folder->runs);
    sync_rows(&folder->memory);
}

static void close_rows(row_file *file) {
    // A network file system may report a failed write only now.
    if (file->path && close(file->descriptor) != 0) {
        fail(file);
    }
    free(file->path);
}

void writer_close(folder_writer *folder) {
    close_rows(&folder->memory);
    close_rows(&folder->runs);
}
