#include "results/writer.h"

#include "base/files.h"
#include "base/memory.h"
#include "base/stop.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

void columns_gather(name_set *columns, const run_record *record) {
    for (size_t i = 0; i < record->extras.count; i++) {
        names_add(columns, record->extras.names[i]);
    }
}

row_copier copier_open(const char *folder, const name_set *columns) {
    row_copier copier = {.file = output_open(folder, RUNS_FILE, ""),
                         .columns = columns,
                         .texts = checked_calloc(columns->count, sizeof *copier.texts)};
    g_autofree char *header =
        header_format(&record_layout, (const char *const *)columns->names, columns->count);
    fputs(header, copier.file.stream);
    return copier;
}

void copier_put(row_copier *copier, const run_record *record) {
    const extra_cells *extras = &record->extras;
    memset(copier->texts, 0, copier->columns->count * sizeof *copier->texts);
    for (size_t i = 0; i < extras->count; i++) {
        uint32_t place = names_find(copier->columns, extras->names[i]);
        if (place != NO_NAME) {
            copier->texts[place] = extras->texts[i];
        }
    }
    run_record copy = *record;
    copy.extras = (extra_cells){.count = copier->columns->count, .texts = copier->texts};
    size_t bound = row_size_bound(&record_layout, &copy);
    if (bound > copier->capacity) {
        copier->capacity = 2 * bound;
        copier->line = checked_realloc(copier->line, copier->capacity, 1);
    }
    fwrite(copier->line, 1, row_format(&record_layout, &copy, copier->line), copier->file.stream);
}

void copier_close(row_copier *copier) {
    output_close(&copier->file);
    free(copier->texts);
    free(copier->line);
}

// A full disk is a failure of the machine; a folder that cannot be used is the user's to mend.
static _Noreturn void die_of_errno(const char *path) {
    bool no_room = errno == ENOSPC || errno == EDQUOT || errno == EFBIG || errno == EIO;
    die_at(no_room ? EXIT_FAILED : EXIT_USAGE, path, 0, "%s", strerror(errno));
}

bool folder_has_results(const char *path) {
    return folder_has(path, RUNS_FILE) || folder_has(path, MANIFEST_FILE) ||
           folder_has(path, MEMORY_FILE) || folder_has(path, SOLUTIONS_FILE);
}

bool folder_has_rows(const char *path) {
    g_autofree char *runs = checked_format("%s/%s", path, RUNS_FILE);
    struct stat status;
    bool found = stat(runs, &status) == 0 && status.st_size > 0;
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

// The last holder removes the file, so the one that was locked may no longer be the lock.
int folder_lock(const char *folder) {
    g_autofree char *path = checked_format("%s/" LOCK_FILE, folder);
    int lock = open(path, O_WRONLY | O_CREAT | O_CLOEXEC, 0666);
    if (lock < 0) {
        die_of_errno(folder);
    }
    struct stat opened;
    struct stat named;
    bool locked = flock(lock, LOCK_EX | LOCK_NB) == 0;
    if (locked
            ? fstat(lock, &opened) != 0 || stat(path, &named) != 0 || opened.st_ino != named.st_ino
            : errno == EWOULDBLOCK || errno == EACCES) {
        die_at(EXIT_USAGE, folder, 0, "another searchbench is writing to this folder");
    }
    if (!locked) {
        message_at(folder, 0, "cannot lock this folder (%s); let nothing else write to it",
                   strerror(errno));
    }
    leftover_add(lasting(path));
    return lock;
}

void folder_unlock(const char *folder, int lock) {
    g_autofree char *path = checked_format("%s/" LOCK_FILE, folder);
    leftover_forget(lasting(path));
    unlink(path);
    close(lock);
}

void writer_open(folder_writer *folder, const char *path, bool may_exist) {
    if (!may_exist && folder_has_results(path)) {
        die_at(EXIT_USAGE, path, 0,
               "this folder already holds results; choose another --out, or continue them with "
               "--resume");
    }
    folder_create(path);
    *folder = (folder_writer){.path = path, .lock = folder_lock(path)};
    open_rows(&folder->runs, path, RUNS_FILE, may_exist ? 0 : O_EXCL);
}

static void begin_rows(row_file *file, const row_layout *layout, const name_set *columns,
                       size_t kept_bytes) {
    file->size = (off_t)kept_bytes;
    if (lseek(file->descriptor, 0, SEEK_END) != file->size &&
        ftruncate(file->descriptor, file->size) != 0) {
        die_of_errno(file->path);
    }
    if (kept_bytes == 0) {
        g_autofree char *header =
            header_format(layout, (const char *const *)columns->names, columns->count);
        row_file_append(file, header, strlen(header));
    }
}

void writer_begin_runs(folder_writer *folder, const name_set *columns, size_t kept_bytes) {
    begin_rows(&folder->runs, &record_layout, columns, kept_bytes);
}

static const struct {
    const char *name;
    const row_layout *layout;
} details[DETAIL_KINDS] = {{MEMORY_FILE, &sample_layout}, {SOLUTIONS_FILE, &solution_layout}};

static pthread_mutex_t opening = PTHREAD_MUTEX_INITIALIZER;

static void put_detail(FILE *out, const row_layout *layout, const void *row) {
    g_autofree char *line = checked_calloc(row_size_bound(layout, row), 1);
    fwrite(line, row_format(layout, row, line), 1, out);
}

void writer_add_details(folder_writer *folder, detail_kind kind, run_id id, void *rows,
                        size_t count) {
    if (count == 0) {
        return;
    }
    row_file *file = &folder->details[kind];
    const row_layout *layout = details[kind].layout;
    pthread_mutex_lock(&opening);
    if (!file->path) {
        open_rows(file, folder->path, details[kind].name, 0);
        begin_rows(file, layout, &(name_set){0}, (size_t)lseek(file->descriptor, 0, SEEK_END));
    }
    pthread_mutex_unlock(&opening);
    g_autofree char *text = NULL;
    size_t length = 0;
    FILE *out = checked(open_memstream(&text, &length));
    for (char *row = rows; count-- > 0; row += layout->row_size) {
        memcpy(row, &id, sizeof id);
        put_detail(out, layout, row);
    }
    fclose(out);
    row_file_append(file, checked(text), length);
}

typedef struct detail_copier {
    output_file file;
    const row_layout *layout;
    size_t source;
    detail_filter *keeps;
    void *context;
} detail_copier;

static bool copy_detail(const void *row, void *context, sb_error *error) {
    const detail_copier *copier = context;
    (void)error;
    if (copier->keeps(row, copier->source, copier->context)) {
        put_detail(copier->file.stream, copier->layout, row);
    }
    return true;
}

void details_gather(const char *folder, detail_kind kind, char *const *sources, size_t source_count,
                    detail_filter *keeps, void *context) {
    detail_copier copier = {.layout = details[kind].layout, .keeps = keeps, .context = context};
    for (; copier.source < source_count; copier.source++) {
        if (!folder_has(sources[copier.source], details[kind].name)) {
            continue;
        }
        if (!copier.file.stream) {
            copier.file = output_open(folder, details[kind].name, "");
            g_autofree char *header = header_format(copier.layout, NULL, 0);
            fputs(header, copier.file.stream);
        }
        row_reader reader = {copy_detail, &copier, .require_line_end = true, .quiet = true};
        folder_read_rows(sources[copier.source], details[kind].name, copier.layout, &reader);
    }
    if (copier.file.stream) {
        output_close(&copier.file);
    }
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
    pthread_mutex_lock(&opening);
    for (detail_kind kind = 0; kind < DETAIL_KINDS; kind++) {
        sync_rows(&folder->details[kind]);
    }
    pthread_mutex_unlock(&opening);
    sync_rows(&folder->runs);
}

static void close_rows(row_file *file) {
    // A network file system may report a failed write only now.
    if (file->path && close(file->descriptor) != 0) {
        fail(file);
    }
    free(file->path);
}

void writer_close(folder_writer *folder) {
    for (detail_kind kind = 0; kind < DETAIL_KINDS; kind++) {
        close_rows(&folder->details[kind]);
    }
    close_rows(&folder->runs);
    if (folder->path) {
        folder_unlock(folder->path, folder->lock);
    }
}

#define USUAL_CAPACITY ((size_t)64 << 10)

void row_buffer_init(row_buffer *buffer, row_file *file) {
    *buffer = (row_buffer){.file = file, .lock = PTHREAD_MUTEX_INITIALIZER};
}

static void send_locked(row_buffer *buffer) {
    if (buffer->length > 0) {
        row_file_append(buffer->file, buffer->rows, buffer->length);
        buffer->length = 0;
    }
}

void row_buffer_put(row_buffer *buffer, const run_record *row) {
    size_t bound = row_size_bound(&record_layout, row);
    pthread_mutex_lock(&buffer->lock);
    if (buffer->length + bound > buffer->capacity) {
        send_locked(buffer);
    }
    if (bound > buffer->capacity) {
        buffer->capacity = bound + USUAL_CAPACITY;
        buffer->rows = checked_realloc(buffer->rows, buffer->capacity, 1);
    }
    buffer->length += row_format(&record_layout, row, buffer->rows + buffer->length);
    buffer->row_count++;
    pthread_mutex_unlock(&buffer->lock);
}

size_t row_buffer_send(row_buffer *buffer) {
    pthread_mutex_lock(&buffer->lock);
    send_locked(buffer);
    size_t row_count = buffer->row_count;
    pthread_mutex_unlock(&buffer->lock);
    return row_count;
}

void row_buffer_close(row_buffer *buffer) {
    row_buffer_send(buffer);
    free(buffer->rows);
}
