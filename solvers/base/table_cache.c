// A cache file is the table followed by a checksum of its name and contents.
#include "base/table_cache.h"

#include "base/allocator.h"

#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <xxhash.h>

// Processes share the pages of a mapped file. A smaller table is worth a copy on huge pages.
#define MAPPED_FROM ((size_t)64 << 20)

static bool cache_path(const char *name, char path[PATH_MAX]) {
    static const char *const places[][2] = {{"SEARCHBENCH_CACHE_DIR", ""},
                                            {"XDG_CACHE_HOME", "/searchbench"},
                                            {"HOME", "/.cache/searchbench"}};
    for (size_t i = 0; *name != '\0' && i < sizeof places / sizeof *places; i++) {
        const char *root = getenv(places[i][0]);
        if (root != NULL && *root != '\0') {
            return strchr(name, '/') == NULL &&
                   snprintf(path, PATH_MAX, "%s%s/%s.table", root, places[i][1], name) < PATH_MAX;
        }
    }
    return false;
}

static uint64_t checksum(const char *name, const uint8_t *data, size_t bytes) {
    return XXH3_64bits_withSeed(data, bytes, XXH3_64bits(name, strlen(name)));
}

static const uint8_t *read_table(FILE *file, const char *name, size_t bytes) {
    size_t pages = sb_whole_pages(bytes);
    uint64_t recorded = 0;
    if (pread(fileno(file), &recorded, sizeof recorded, (off_t)bytes) != sizeof recorded) {
        return NULL;
    }
    bool mapped = bytes >= MAPPED_FROM;
    uint8_t *data = mapped ? sb_pages_map_file(fileno(file), pages) : sb_pages_map(pages);
    if (data != NULL && !((mapped || fread(data, bytes, 1, file) == 1) &&
                          recorded == checksum(name, data, bytes))) {
        sb_pages_unmap(data, pages);
        return NULL;
    }
    return data;
}

bool sb_cache_has(const char *name) {
    char path[PATH_MAX];
    return cache_path(name, path) && access(path, R_OK) == 0;
}

const uint8_t *sb_cache_load(const char *name, size_t bytes) {
    char path[PATH_MAX];
    FILE *file = cache_path(name, path) ? fopen(path, "rbe") : NULL;
    if (file == NULL) {
        return NULL;
    }
    struct stat status;
    bool fits =
        fstat(fileno(file), &status) == 0 && (size_t)status.st_size == bytes + sizeof(uint64_t);
    const uint8_t *data = fits ? read_table(file, name, bytes) : NULL;
    fclose(file);
    return data;
}

// Makes the folders on the way to `path`, and opens a file with no name in the last of them.
static int open_unnamed(char *path) {
    int descriptor = -1;
    for (char *slash = strchr(path + 1, '/'); slash != NULL; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        mkdir(path, 0777);
        if (strchr(slash + 1, '/') == NULL) {
            descriptor = open(path, O_TMPFILE | O_WRONLY | O_CLOEXEC, 0644);
        }
        *slash = '/';
    }
    return descriptor;
}

// The file gets its name once it is whole, so an interrupted save leaves nothing. NFS has no
// unnamed files; there a part may stay, which the next build replaces.
void sb_cache_save(const char *name, const uint8_t *data, size_t bytes) {
    char path[PATH_MAX];
    if (!cache_path(name, path)) {
        return;
    }
    int unnamed = open_unnamed(path);
    unlink(path); // Never truncated, since another process may have it mapped.
    FILE *file = unnamed >= 0 ? fdopen(unnamed, "wb") : fopen(path, "wbxe");
    if (file == NULL) {
        return;
    }
    uint64_t sum = checksum(name, data, bytes);
    bool written = fwrite(data, bytes, 1, file) == 1 && fwrite(&sum, sizeof sum, 1, file) == 1 &&
                   fflush(file) == 0;
    if (written && unnamed >= 0) {
        char self[32];
        snprintf(self, sizeof self, "/proc/self/fd/%d", unnamed);
        written = linkat(AT_FDCWD, self, AT_FDCWD, path, AT_SYMLINK_FOLLOW) == 0;
    }
    if (fclose(file) != 0 || (!written && unnamed < 0)) {
        unlink(path);
    }
}
