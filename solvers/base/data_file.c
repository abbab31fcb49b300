#include "base/data_file.h"

#include "base/compiler.h"
#include "base/text.h"
#include "base/variants.h"

#include <errno.h>
#include <limits.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <xxhash.h>

// Only ever added to at the head, so readers need no lock.
static _Atomic(data_file *) files;

char *sb_read_text(FILE *in, size_t *length, sb_error *error) {
    struct stat status;
    bool too_large = fstat(fileno(in), &status) == 0 && status.st_size > (off_t)SB_MAX_FILE_BYTES;
    char *text = NULL;
    *length = 0;
    for (size_t capacity = (size_t)1 << 16; !too_large; capacity *= 2) {
        capacity = min_size(capacity, SB_MAX_FILE_BYTES + 1);
        char *grown = realloc(text, capacity);
        if (grown != NULL) {
            text = grown;
            *length += fread(text + *length, 1, capacity - *length, in);
        }
        if (grown == NULL || ferror(in)) {
            sb_fail(error, 0, "%s", strerror(errno));
            free(text);
            return NULL;
        }
        if (*length < capacity) {
            text[*length] = '\0';
            return text;
        }
        too_large = *length > SB_MAX_FILE_BYTES;
    }
    free(text);
    sb_fail(error, 0, "the input is larger than the limit of 1 GiB; split it");
    return NULL;
}

static const char *last_part(const char *path) {
    const char *name = path;
    for (; *path != '\0'; path++) {
        name = *path == '/' || *path == '\\' ? path + 1 : name;
    }
    return name;
}

static char *existing(const char *folder, const char *middle, const char *name) {
    char path[2 * PATH_MAX];
    struct stat status;
    snprintf(path, sizeof path, "%s%s%s", folder, middle, name);
    return stat(path, &status) == 0 && S_ISREG(status.st_mode) ? realpath(path, NULL) : NULL;
}

// Published scenarios lie beside their maps, or in a tree such as scenarios/dao beside maps/dao.
char *sb_data_find(const char *written, const char *corpus_path) {
    const char *name = last_part(written);
    char folder[PATH_MAX] = ".";
    if (corpus_path != NULL) {
        snprintf(folder, sizeof folder, "%.*s.", (int)(last_part(corpus_path) - corpus_path),
                 corpus_path);
    }
    char whole[PATH_MAX] = "";
    bool is_absolute = *written == '/';
    char *found = is_absolute && corpus_path == NULL ? existing("", "", written) : NULL;
    found = found != NULL || is_absolute ? found : existing(folder, "/", written);
    found = found != NULL ? found : existing(folder, "/", name);
    char *cut = corpus_path != NULL && realpath(folder, whole) != NULL ? whole : NULL;
    char below[PATH_MAX + 8] = "/maps/";
    for (int up = 0; found == NULL && cut != NULL && up < 3; up++) {
        found = is_absolute ? NULL : existing(whole, "/", written);
        found = found != NULL ? found : existing(whole, up == 0 ? "/maps/" : below, name);
        cut = strrchr(whole, '/');
        if (cut != NULL) {
            found = found != NULL || up > 0 ? found : existing(folder, "/../maps/", name);
            if (up == 0) {
                snprintf(below, sizeof below, "/maps%s/", cut);
            }
            *cut = '\0';
        }
    }
    return found != NULL ? found : existing("", "", written);
}

const data_file *sb_data_files(void) {
    return files;
}

static const data_file *add(data_file file, const char *text, size_t length, sb_error *error) {
    sb_error fault = {.cause = "the puzzle refuses it"};
    file.digest = XXH3_64bits(text, length);
    file.contents = file.contents != NULL ? file.contents : file.read(text, length, &fault);
    data_file *added = file.contents != NULL && file.name != NULL ? malloc(sizeof *added) : NULL;
    if (added == NULL) {
        const char *path = file.path != NULL ? file.path : "";
        sb_fail(error, 0, fault.line > 0 ? "%s:%.0zu: %.150s" : "%s%.0zu: %.150s",
                path + max_size(strlen(path), 90) - 90, fault.line, fault.cause);
        free(file.name);
        free(file.path);
        free(file.text);
        return NULL;
    }
    *added = file;
    added->next = files;
    while (!atomic_compare_exchange_weak(&files, &added->next, added)) {
    }
    return added;
}

const data_file *sb_data_make(data_reader *read, char *text, const char *name, sb_error *error) {
    return add((data_file){.read = read, .name = strdup(name), .text = text}, text, strlen(text),
               error);
}

const data_file *sb_data_open(data_reader *read, const char *path, const char *written,
                              sb_error *error) {
    data_file file = {.read = read};
    if (stat(path, &file.status) != 0 || !S_ISREG(file.status.st_mode)) {
        sb_fail(error, 0, "%.200s: %s", path,
                access(path, F_OK) != 0 ? strerror(errno) : "it is no plain file");
        return NULL;
    }
    for (const data_file *known = files; known != NULL; known = known->next) {
        const struct stat *old = &known->status;
        if (known->read == read && old->st_ino == file.status.st_ino &&
            old->st_dev == file.status.st_dev &&
            old->st_mtim.tv_sec == file.status.st_mtim.tv_sec &&
            old->st_mtim.tv_nsec == file.status.st_mtim.tv_nsec) {
            if (strcmp(known->name, last_part(written)) == 0) {
                return known;
            }
            file.contents = known->contents;
        }
    }
    FILE *in = fopen(path, "re");
    size_t length = 0;
    char *text = in != NULL ? sb_read_text(in, &length, error) : NULL;
    if (in == NULL) {
        sb_fail(error, 0, "%.200s: %s", path, strerror(errno));
        return NULL;
    }
    fclose(in);
    file.name = text != NULL ? strdup(last_part(written)) : NULL;
    file.path = text != NULL ? realpath(path, NULL) : NULL;
    const data_file *added = text != NULL ? add(file, text, length, error) : NULL;
    free(text);
    return added;
}

static const data_file *data_of(const sb_instance *instance) {
    const sb_variants *variants = instance->domain->variants;
    return variants != NULL && variants->data_of != NULL ? variants->data_of(instance)
                                                         : instance->domain->data;
}

const void *sb_instance_data(const sb_instance *instance) {
    return data_of(instance) != NULL ? data_of(instance)->contents : NULL;
}

uint64_t sb_data_digest(const sb_instance *instance) {
    return data_of(instance) != NULL ? data_of(instance)->digest : 0;
}

static bool write_copy(const data_file *file, const char *path) {
    FILE *in = file->text == NULL ? fopen(file->path, "re")
                                  : fmemopen(file->text, strlen(file->text), "r");
    char draft[PATH_MAX + 8];
    snprintf(draft, sizeof draft, "%s.new", path);
    FILE *out = in != NULL ? fopen(draft, "we") : NULL;
    char block[1 << 16];
    for (size_t length; out != NULL && (length = fread(block, 1, sizeof block, in)) > 0;) {
        fwrite(block, 1, length, out);
    }
    bool sound = out != NULL && !ferror(in) && !ferror(out);
    sound &= out != NULL && fclose(out) == 0;
    if (in != NULL) {
        fclose(in);
    }
    return sound && rename(draft, path) == 0;
}

// Corpora may know the same bytes under several names.
bool sb_data_keep(const sb_instance *instance, const char *folder, sb_error *error) {
    const data_file *own = data_of(instance);
    for (data_file *file = files; own != NULL && file != NULL; file = file->next) {
        char path[PATH_MAX];
        snprintf(path, sizeof path, "%s/%s", folder, file->name);
        if (file->contents != own->contents) {
            continue;
        }
        char *kept =
            access(path, F_OK) == 0 || write_copy(file, path) ? realpath(path, NULL) : NULL;
        if (kept == NULL) {
            return sb_fail(error, 0, "cannot write %.200s: %s", path, strerror(errno));
        }
        free(file->path);
        file->path = kept;
    }
    return true;
}
