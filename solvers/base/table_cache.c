// A cache file is the table followed by a checksum of its inputs and contents.
#include "base/table_cache.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <xxhash.h>

static bool cache_path(const char *name, int size, const char *suffix, char path[PATH_MAX]) {
    static const char *const places[][2] = {{"SEARCHBENCH_CACHE_DIR", ""},
                                            {"XDG_CACHE_HOME", "/searchbench"},
                                            {"HOME", "/.cache/searchbench"}};
    for (size_t i = 0; i < sizeof places / sizeof *places; i++) {
        const char *root = getenv(places[i][0]);
        if (root != NULL && *root != '\0') {
            return snprintf(path, PATH_MAX, "%s%s/%s-%d.table%s", root, places[i][1], name, size,
                            suffix) < PATH_MAX;
        }
    }
    return false;
}

static uint64_t checksum(const cache_identity *table, const uint8_t *data, size_t bytes) {
    return XXH3_64bits_withSeed(data, bytes, XXH3_64bits(table->inputs, table->input_bytes));
}

bool sb_cache_load(const cache_identity *table, int size, uint8_t *data, size_t bytes) {
    char path[PATH_MAX];
    FILE *file = cache_path(table->name, size, "", path) ? fopen(path, "rbe") : NULL;
    if (file == NULL) {
        return false;
    }
    uint64_t recorded = 0;
    bool whole = fread(data, bytes, 1, file) == 1 &&
                 fread(&recorded, sizeof recorded, 1, file) == 1 && fgetc(file) == EOF &&
                 recorded == checksum(table, data, bytes);
    fclose(file);
    if (!whole) {
        memset(data, 0, bytes);
    }
    return whole;
}

static void make_parents(char *path) {
    for (char *slash = strchr(path + 1, '/'); slash != NULL; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        mkdir(path, 0777);
        *slash = '/';
    }
}

// Written under another name first, so that no process ever reads half a file.
void sb_cache_save(const cache_identity *table, int size, const uint8_t *data, size_t bytes) {
    char path[PATH_MAX];
    char draft[PATH_MAX];
    if (!cache_path(table->name, size, "", path) ||
        !cache_path(table->name, size, ".XXXXXX", draft)) {
        return;
    }
    make_parents(draft);
    int descriptor = mkstemp(draft);
    if (descriptor < 0) {
        return;
    }
    uint64_t sum = checksum(table, data, bytes);
    bool written = write(descriptor, data, bytes) == (ssize_t)bytes &&
                   write(descriptor, &sum, sizeof sum) == sizeof sum &&
                   fchmod(descriptor, 0644) == 0;
    if (close(descriptor) != 0 || !written || rename(draft, path) != 0) {
        unlink(draft);
    }
}
