// A cache file is the table followed by its birth, and a checksum of all that and its name.
//
// Other processes, also on other machines, may have a file mapped. So it is published read-only and
// whole, and is never written again. It is removed only if it is damaged, or to make room while
// nobody holds the shared lock that goes with a mapping.
#include "base/table_cache.h"

#include "base/allocator.h"
#include "base/parameters.h"

#include <dirent.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <time.h>
#include <unistd.h>
#include <xxhash.h>

// Processes share the pages of a mapped file. A smaller table is worth a copy on huge pages.
#define MAPPED_FROM ((size_t)64 << 20)
#define SUFFIX ".table"
#define EDITION ".2" // Release 1.1 may share the cache, and its files have no birth.
enum { PART_ABANDONED_AFTER_S = 3600 };

static bool cache_path(const char *name, char path[PATH_MAX]) {
    static const char *const places[][2] = {{"SEARCHBENCH_CACHE_DIR", ""},
                                            {"XDG_CACHE_HOME", "/searchbench"},
                                            {"HOME", "/.cache/searchbench"}};
    for (size_t i = 0; *name != '\0' && i < sizeof places / sizeof *places; i++) {
        const char *root = getenv(places[i][0]);
        if (root != NULL && *root != '\0') {
            return strchr(name, '/') == NULL && snprintf(path, PATH_MAX, "%s%s/%s" EDITION SUFFIX,
                                                         root, places[i][1], name) < PATH_MAX;
        }
    }
    return false;
}

typedef struct file_end {
    table_birth birth;
    uint64_t sum;
} file_end;

static uint64_t checksum(const char *name, const uint8_t *data, size_t bytes, table_birth birth) {
    return XXH3_64bits_withSeed(
        data, bytes, XXH3_64bits(name, strlen(name)) ^ XXH3_64bits(&birth, sizeof birth));
}

bool sb_cache_has(const char *name) {
    char path[PATH_MAX];
    return cache_path(name, path) && access(path, R_OK) == 0;
}

const uint8_t *sb_cache_load(const char *name, size_t room, size_t *bytes, table_birth *birth,
                             cache_file *kept) {
    char path[PATH_MAX];
    FILE *in = cache_path(name, path) ? fopen(path, "rbe") : NULL;
    if (in == NULL) {
        return NULL;
    }
    cache_file file = {.descriptor = fileno(in)};
    file_end recorded = {0};
    flock(file.descriptor, LOCK_SH | LOCK_NB);
    bool has_size = fstat(file.descriptor, &file.status) == 0;
    size_t size = (size_t)file.status.st_size - sizeof recorded;
    bool fits = has_size && size - 1 < *bytes;
    bool mapped = size >= MAPPED_FROM;
    uint8_t *data = fits ? sb_pages_map(room) : NULL;
    bool is_read =
        data != NULL &&
        pread(file.descriptor, &recorded, sizeof recorded, (off_t)size) == sizeof recorded &&
        (mapped ? sb_pages_map_file(data, file.descriptor, sb_whole_pages(size))
                : fread(data, size, 1, in) == 1);
    if (is_read && recorded.sum == checksum(name, data, size, recorded.birth)) {
        // Its time of access says how lately it was used, however the disk is mounted.
        futimens(file.descriptor, (struct timespec[]){{0, UTIME_NOW}, {0, UTIME_OMIT}});
        *bytes = size;
        *birth = recorded.birth;
        if (mapped) {
            *kept =
                (cache_file){strdup(path), fcntl(file.descriptor, F_DUPFD_CLOEXEC, 0), file.status};
        }
        fclose(in);
        return data;
    }
    if (data != NULL) {
        sb_pages_unmap(data, room);
    }
    struct stat now;
    if ((is_read || (has_size && !fits)) && stat(path, &now) == 0 &&
        now.st_ino == file.status.st_ino) {
        unlink(path);
    }
    fclose(in);
    return NULL;
}

bool sb_cache_has_changed(const cache_file *file) {
    struct stat now;
    return file->path != NULL &&
           (fstat(file->descriptor, &now) != 0 || now.st_size != file->status.st_size ||
            now.st_mtim.tv_sec != file->status.st_mtim.tv_sec ||
            now.st_mtim.tv_nsec != file->status.st_mtim.tv_nsec);
}

void sb_cache_release(cache_file *file) {
    if (file->path != NULL) {
        close(file->descriptor);
        free(file->path);
        file->path = NULL;
    }
}

static uint64_t cache_limit(void) {
    static const sb_parameter limit = {.type = SB_BYTES, .most = 0x1p60, .usual = 0x1p32};
    const char *text = getenv("SEARCHBENCH_CACHE_LIMIT");
    double bytes = 0;
    return (uint64_t)(text != NULL && sb_parameter_read(&limit, text, &bytes) ? bytes
                                                                              : limit.usual);
}

static bool is_unused(int folder, const char *name) {
    int file = openat(folder, name, O_RDONLY | O_CLOEXEC);
    // NFS grants no exclusive lock on a file that is open to read, so there a large one stays.
    bool unused = file >= 0 && flock(file, LOCK_EX | LOCK_NB) == 0;
    close(file);
    return unused;
}

// Removes the tables that have lain unused the longest, until so many more bytes fit.
static bool make_room(DIR *folder, size_t bytes) {
    for (uint64_t limit = cache_limit(); bytes <= limit;) {
        char oldest[NAME_MAX + 1] = "";
        time_t oldest_use = 0;
        uint64_t total = bytes;
        rewinddir(folder);
        for (const struct dirent *entry; (entry = readdir(folder)) != NULL;) {
            const char *suffix = strstr(entry->d_name, SUFFIX);
            struct stat status;
            if (suffix == NULL || fstatat(dirfd(folder), entry->d_name, &status, 0) != 0) {
                continue;
            }
            total += (uint64_t)status.st_size;
            bool is_whole = strcmp(suffix, SUFFIX) == 0;
            bool may_go =
                is_whole || (strncmp(suffix, SUFFIX ".part-", strlen(SUFFIX ".part-")) == 0 &&
                             time(NULL) - status.st_mtime > PART_ABANDONED_AFTER_S);
            if (may_go && (*oldest == '\0' || status.st_atime < oldest_use) &&
                ((size_t)status.st_size < MAPPED_FROM || is_unused(dirfd(folder), entry->d_name))) {
                snprintf(oldest, sizeof oldest, "%s", entry->d_name);
                oldest_use = status.st_atime;
            }
        }
        if (total <= limit || unlinkat(dirfd(folder), oldest, 0) != 0) {
            return total <= limit;
        }
    }
    return false;
}

// Makes the folders on the way to `path`, and opens the last of them.
static DIR *open_folder(char *path) {
    DIR *folder = NULL;
    for (char *slash = strchr(path + 1, '/'); slash != NULL; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        mkdir(path, 0777);
        folder = strchr(slash + 1, '/') == NULL ? opendir(path) : NULL;
        *slash = '/';
    }
    return folder;
}

// A link never replaces a file, so of two processes that built a table the first one's stays. The
// file has no name until then, except on NFS, which has no such files.
void sb_cache_save(const char *name, const uint8_t *data, size_t bytes, table_birth birth) {
    char path[PATH_MAX];
    DIR *folder = cache_path(name, path) && access(path, F_OK) != 0 ? open_folder(path) : NULL;
    if (folder == NULL) {
        return;
    }
    file_end end = {birth, checksum(name, data, bytes, birth)};
    if (make_room(folder, bytes + sizeof end)) {
        char part[PATH_MAX + 32];
        int unnamed = openat(dirfd(folder), ".", O_TMPFILE | O_WRONLY | O_CLOEXEC, 0444);
        if (unnamed >= 0) {
            snprintf(part, sizeof part, "/proc/self/fd/%d", unnamed);
        } else {
            snprintf(part, sizeof part, "%s.part-%d", path, getpid());
        }
        int file =
            unnamed >= 0 ? unnamed : open(part, O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, 0444);
        FILE *out = file >= 0 ? fdopen(file, "wb") : NULL;
        if (out != NULL && fwrite(data, bytes, 1, out) == 1 &&
            fwrite(&end, sizeof end, 1, out) == 1 && fflush(out) == 0) {
            linkat(AT_FDCWD, part, AT_FDCWD, path, AT_SYMLINK_FOLLOW);
        }
        if (out != NULL) {
            fclose(out);
        }
        if (unnamed < 0 && file >= 0) {
            unlink(part);
        }
    }
    closedir(folder);
}
