#include "base/corpus.h"

#include "base/catalogue.h"
#include "base/memory.h"

#include <endian.h>
#include <errno.h>
#include <fts.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <xxhash.h>

static bool is_folder(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

static bool is_piped(const char *path) {
    return strcmp(path, "-") == 0;
}

static const char *shown_name(const char *path) {
    return is_piped(path) ? "standard input" : path;
}

const sb_domain *corpus_domain(const char *path, const sb_domain *given) {
    if (!is_piped(path) && is_folder(path)) {
        die_at(EXIT_USAGE, path, 0, "this is a folder; name a file in it");
    }
    if (!is_piped(path) && access(path, R_OK) != 0) {
        die_at(EXIT_USAGE, path, 0, "%s", strerror(errno));
    }
    const sb_domain *domain = given ? given : sb_domain_of_path(path);
    if (!domain) {
        g_autofree char *names = domain_names();
        die_at(EXIT_USAGE, shown_name(path), 0,
               "cannot tell which puzzle this is; add --domain with one of %s, "
               "or name a file with the puzzle's extension",
               names);
    }
    return domain;
}

corpus_file corpus_load(const char *path, const sb_domain *domain) {
    const char *name = shown_name(path);
    corpus_file file = {.domain = corpus_domain(path, domain)};
    FILE *in = is_piped(path) ? stdin : fopen(path, "re");
    if (!in) {
        die_at(EXIT_USAGE, name, 0, "%s", strerror(errno));
    }
    sb_error error = {0};
    if (!sb_corpus_load(file.domain, in, is_piped(path) ? NULL : path, &file.corpus, &file.lengths,
                        &error)) {
        die_at(EXIT_USAGE, name, error.line, "%s", error.cause);
    }
    if (in != stdin) {
        fclose(in);
    }
    if (file.corpus.count > 0) {
        file.domain = file.corpus.instances[0].domain;
    }
    file.path = checked_strdup(name);
    return file;
}

char *corpus_lengths_path(const char *corpus_path) {
    const char *extension = strrchr(basename(corpus_path), '.');
    size_t stem = extension ? (size_t)(extension - corpus_path) : strlen(corpus_path);
    return checked_format("%.*s.ans", (int)stem, corpus_path);
}

void corpus_load_lengths(corpus_file *file) {
    g_autofree char *path = corpus_lengths_path(file->path);
    FILE *in = fopen(path, "re");
    if (in) {
        sb_error error = {0};
        free(file->lengths);
        file->has_ans_file = true;
        file->lengths = checked_calloc(file->corpus.count, sizeof *file->lengths);
        if (!sb_costs_read(file->domain, in, file->lengths, file->corpus.count, &error)) {
            die_at(EXIT_USAGE, path, error.line, "%s", error.cause);
        }
        fclose(in);
    } else if (errno != ENOENT) {
        die_at(EXIT_USAGE, path, 0, "%s", strerror(errno));
    }
}

void corpus_file_free(corpus_file *file) {
    free(file->path);
    free(file->lengths);
    sb_corpus_free(&file->corpus);
}

void corpus_keep_data(const sb_instance *instances, size_t count, const char *folder) {
    for (size_t i = 0; i < count; i++) {
        sb_error error = {0};
        const void *data = sb_instance_data(&instances[i]);
        if (data && (i == 0 || data != sb_instance_data(&instances[i - 1])) &&
            !sb_data_keep(&instances[i], folder, &error)) {
            die(EXIT_FAILED, "%s", error.cause);
        }
    }
}

char *instance_text(const sb_instance *instance, size_t *length) {
    char *text = NULL;
    FILE *out = checked(open_memstream(&text, length));
    instance->domain->write_corpus(out, instance, 1);
    fclose(out);
    return checked(text);
}

static void add_file(corpus_list *list, const char *path, const sb_domain *domain) {
    list->files = checked_realloc(list->files, list->count + 1, sizeof *list->files);
    domain = corpus_domain(path, domain);
    const sb_domain *varied = list->vary ? list->vary(domain) : domain;
    list->files[list->count] = corpus_load(path, varied);
    list->files[list->count].is_varied = varied != domain;
    corpus_load_lengths(&list->files[list->count++]);
}

static int by_name(const FTSENT **left, const FTSENT **right) {
    return strcmp((*left)->fts_name, (*right)->fts_name);
}

static bool is_passed_over(const FTSENT *entry) {
    g_autofree char *mark = checked_format("%s/" COPIES_MARK, entry->fts_path);
    bool copies = entry->fts_info == FTS_D && access(mark, F_OK) == 0;
    return copies || entry->fts_name[0] == '.';
}

static void add_folder(corpus_list *list, const char *path, const sb_domain *domain) {
    char *roots[] = {(char *)path, NULL};
    FTS *tree = checked(fts_open(roots, FTS_LOGICAL, by_name));
    for (FTSENT *entry = fts_read(tree); entry; entry = fts_read(tree)) {
        const sb_domain *found = sb_domain_of_path(entry->fts_name);
        if (entry->fts_level > FTS_ROOTLEVEL && is_passed_over(entry)) {
            fts_set(tree, entry, FTS_SKIP);
        } else if (entry->fts_info == FTS_DNR || entry->fts_info == FTS_ERR) {
            die_at(EXIT_USAGE, entry->fts_path, 0, "%s", strerror(entry->fts_errno));
        } else if (found && (!domain || found == domain) && !is_folder(entry->fts_path)) {
            add_file(list, entry->fts_path, found);
        }
    }
    fts_close(tree);
}

void corpus_list_add(corpus_list *list, const char *path, const sb_domain *domain) {
    if (!is_folder(path)) {
        add_file(list, path, domain);
        return;
    }
    size_t before = list->count;
    add_folder(list, path, domain);
    if (list->count == before) {
        g_autofree char *names =
            domain ? checked_strdup(sb_domain_extension(domain)) : domain_extensions();
        die_at(EXIT_USAGE, path, 0, "this folder holds no corpus (a file with the extension %s)",
               names);
    }
}

void corpus_list_free(corpus_list *list) {
    for (size_t i = 0; i < list->count; i++) {
        corpus_file_free(&list->files[i]);
    }
    free(list->files);
    *list = (corpus_list){0};
}

static XXH3_state_t *begin(void) {
    XXH3_state_t *state = checked(XXH3_createState());
    XXH3_128bits_reset(state);
    return state;
}

static digest finish(XXH3_state_t *state) {
    XXH128_hash_t hash = XXH3_128bits_digest(state);
    XXH3_freeState(state);
    digest result;
    snprintf(result.text, sizeof result.text, "%016" PRIx64 "%016" PRIx64, hash.high64, hash.low64);
    return result;
}

// One that fits an int takes four bytes, as in the digests of every release.
static void add_number(XXH3_state_t *state, int64_t number) {
    uint64_t bytes = htole64((uint64_t)number);
    XXH3_128bits_update(state, &bytes, number <= INT32_MAX ? sizeof(int32_t) : sizeof bytes);
}

// The same cells are another instance under other rules, which only a file's first lines tell.
static void add_variant(XXH3_state_t *state, const sb_instance *instance) {
    if (sb_instance_data(instance)) { // Its text would tell where the file lies.
        add_number(state, (int64_t)(sb_data_digest(instance) >> 1));
        return;
    }
    size_t length = 0;
    g_autofree char *text = instance_text(instance, &length);
    XXH3_128bits_update(state, text, length);
}

digest digest_of_corpus(const corpus_file *file) {
    XXH3_state_t *state = begin();
    if (file->corpus.count > 0 && file->domain != sb_domain_named(file->domain->name)) {
        add_variant(state, file->corpus.instances);
    }
    for (size_t i = 0; i < file->corpus.count; i++) {
        const sb_instance *instance = &file->corpus.instances[i];
        add_number(state, instance->size);
        XXH3_128bits_update(state, instance->cells, instance->cell_count);
        if (file->lengths) {
            sb_decimal answer = file->lengths[i];
            add_number(state, llround(answer.value * (answer.decimals == SB_EXACT ? 1 : 1e6)));
        }
    }
    return finish(state);
}

digest digest_of_instances(const corpus_file *file) {
    return digest_of_corpus(&(corpus_file){.domain = file->domain, .corpus = file->corpus});
}

digest digest_of_file(const char *path) {
    FILE *in = fopen(path, "re");
    if (!in) {
        return (digest){""};
    }
    XXH3_state_t *state = begin();
    char block[1 << 16];
    for (size_t length; (length = fread(block, 1, sizeof block, in)) > 0;) {
        XXH3_128bits_update(state, block, length);
    }
    fclose(in);
    return finish(state);
}

digest digest_of_text(const char *text) {
    XXH3_state_t *state = begin();
    XXH3_128bits_update(state, text, strlen(text));
    return finish(state);
}
