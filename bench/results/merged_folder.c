#include "results/merged_folder.h"

#include "base/files.h"
#include "base/memory.h"
#include "results/folder.h"
#include "results/speed.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

#define MARK "unfinished-merge"

static const char *const trees[] = {STORED_FOLDER, KEPT_FOLDER};

void merged_folder_check(const char *out) {
    if (folder_has(out, MARK) && !folder_has(out, RUNS_FILE)) {
        return;
    }
    DIR *folder = opendir(out);
    if (folder == NULL) {
        if (errno != ENOENT) {
            die_at(EXIT_USAGE, out, 0, "%s", strerror(errno));
        }
        return;
    }
    for (struct dirent *entry = readdir(folder); entry != NULL; entry = readdir(folder)) {
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0) {
            die_at(EXIT_USAGE, out, 0,
                   "the folder already exists and is not empty; choose another");
        }
    }
    closedir(folder);
}

static void remove_from(const char *folder, const char *name) {
    char *path = checked_format("%s/%s", folder, name);
    tree_remove(path);
    free(path);
}

int merged_folder_claim(const char *out) {
    merged_folder_check(out); // Another writer may have started while the shards were read.
    folder_create(out);
    char *path = checked_format("%s/" MARK, out);
    int lock = open(path, O_WRONLY | O_CREAT | O_CLOEXEC, 0666);
    if (lock < 0) {
        die_at(EXIT_FAILED, path, 0, "cannot write: %s", strerror(errno));
    }
    if (flock(lock, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
        die_at(EXIT_USAGE, out, 0, "another searchbench is writing to this folder");
    }
    free(path);
    remove_from(out, SPEED_FILE);
    for (size_t i = 0; i < sizeof trees / sizeof *trees; i++) {
        remove_from(out, trees[i]);
    }
    return lock;
}

static void gather_tree(const char *out, const char *shard, const char *name) {
    char *from = checked_format("%s/%s", shard, name);
    char *to = checked_format("%s/%s", out, name);
    if (!tree_copy(from, to)) {
        die(EXIT_FAILED, "cannot copy %s to %s: %s", from, to, strerror(errno));
    }
    free(from);
    free(to);
}

void merged_folder_gather(const char *out, char *const *shards, size_t shard_count) {
    for (size_t shard = 0; shard < shard_count; shard++) {
        for (size_t i = 0; i < sizeof trees / sizeof *trees; i++) {
            gather_tree(out, shards[shard], trees[i]);
        }
    }
    speed_join(out, shards, shard_count);
}

void merged_folder_finish(const char *out, int lock) {
    close(lock);
    remove_from(out, MARK);
    folder_sync(out);
}
