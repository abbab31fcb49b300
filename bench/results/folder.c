#include "results/folder.h"

#include "base/files.h"
#include "base/memory.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

bool folder_has(const char *folder, const char *name) {
    g_autofree char *path = checked_format("%s/%s", folder, name);
    bool found = access(path, F_OK) == 0;
    return found;
}

void folder_read_rows(const char *folder, const char *name, const row_layout *layout,
                      row_reader *reader) {
    g_autofree char *path = checked_format("%s/%s", folder, name);
    FILE *in = fopen(path, "r");
    if (in == NULL) {
        die_at(EXIT_USAGE, path, 0, "%s; name a result folder, as made by 'run --out'",
               strerror(errno));
    }
    sb_error error = {0};
    if (!rows_read(layout, in, reader, &error)) {
        die_at(EXIT_USAGE, path, error.line, "%s", error.cause);
    }
    if (reader->torn_line != 0 && !reader->quiet) {
        message_at(path, reader->torn_line, "the last row was cut short and is left out");
    }
    fclose(in);
}

void folder_create(const char *path) {
    g_autofree char *within = checked_format("%s/", path);
    if (!make_folders_for(within)) {
        die_at(EXIT_FAILED, path, 0, "cannot make the folder: %s", strerror(errno));
    }
}

// Some file systems cannot sync a folder, and say so with EINVAL.
void folder_sync(const char *path) {
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0 || (fsync(descriptor) != 0 && errno != EINVAL)) {
        die_at(EXIT_FAILED, path, 0, "cannot write: %s", strerror(errno));
    }
    close(descriptor);
}

output_file output_open(const char *folder, const char *name, const char *extension) {
    output_file file = {.path = checked_format("%s/%s%s", folder, name, extension)};
    file.draft = checked_format("%s" DRAFT_ENDING, file.path);
    leftover_add(file.draft);
    file.stream = fopen(file.draft, "we");
    if (file.stream == NULL) {
        die_at(EXIT_FAILED, file.path, 0, "cannot write: %s", strerror(errno));
    }
    return file;
}

void output_close(output_file *file) {
    if (fflush(file->stream) != 0 || ferror(file->stream) || fsync(fileno(file->stream)) != 0 ||
        fclose(file->stream) != 0 || rename(file->draft, file->path) != 0) {
        die_at(EXIT_FAILED, file->path, 0, "cannot write: %s", strerror(errno));
    }
    leftover_forget(file->draft);
    free(file->draft);
    free(file->path);
}
