#include "study/study.h"

#include "base/memory.h"
#include "render/text.h"
#include "results/manifest.h"
#include "study/loading.h"

#include <stdlib.h>
#include <string.h>

static bool has_digest(const corpus_entry *entry) {
    return entry != NULL && (entry->digest != NULL || entry->instances_digest != NULL);
}

static bool same_instances(const corpus_entry *a, const corpus_entry *b) {
    return has_digest(a) && has_digest(b) && corpora_match(a, b) && same_text(a->domain, b->domain);
}

static bool is_free(const bool *taken, uint32_t number) {
    return taken == NULL || !taken[number];
}

// A folder may hold one corpus under two names, so a namesake is preferred.
static uint32_t find_namesake(const study *s, const char *name, const corpus_entry *entry,
                              const bool *taken) {
    for (const study_folder *folder = s->folders;
         folder < s->folders + s->folder_count && folder->corpus_numbers != NULL; folder++) {
        uint32_t own = names_find(&folder->corpora, name);
        uint32_t number = own != NO_NAME ? folder->corpus_numbers[own] : NO_NAME;
        if (number != NO_NAME && is_free(taken, number)) {
            const corpus_entry *other = s->corpora[number].entry;
            if (!has_digest(entry) || !has_digest(other) || same_instances(entry, other)) {
                return number;
            }
        }
    }
    return NO_NAME;
}

uint32_t study_find_corpus(const study *s, const char *name, const corpus_entry *entry,
                           const bool *taken) {
    uint32_t found = find_namesake(s, name, entry, taken);
    for (uint32_t i = 0; i < s->corpus_count && found == NO_NAME && has_digest(entry); i++) {
        found = is_free(taken, i) && same_instances(entry, s->corpora[i].entry) ? i : NO_NAME;
    }
    return found;
}

static void join_corpora(study *s, study_folder *folder) {
    size_t count = folder->corpora.count;
    uint32_t *numbers = checked_calloc(count, sizeof *numbers);
    g_autofree bool *taken = checked_calloc(s->corpus_count, sizeof *taken);
    for (size_t i = 0; i < count; i++) {
        numbers[i] =
            study_find_corpus(s, folder->corpora.names[i],
                              manifest_corpus(&folder->manifest, folder->corpora.names[i]), taken);
        if (numbers[i] != NO_NAME) {
            taken[numbers[i]] = true;
        }
    }
    for (size_t i = 0; i < count; i++) {
        if (numbers[i] == NO_NAME) {
            numbers[i] = (uint32_t)s->corpus_count;
            *APPEND(s->corpora, s->corpus_count) = (study_corpus){
                .name = checked_strdup(folder->corpora.names[i]),
                .entry = manifest_corpus(&folder->manifest, folder->corpora.names[i]),
                .folder = (size_t)(folder - s->folders)};
        }
    }
    folder->corpus_numbers = numbers;
}

void study_join_folder(study *s, study_folder *folder) {
    join_corpora(s, folder);
    folder->first_solver = (uint32_t)s->solver_count;
    for (uint32_t i = 0; i < folder->solvers.count; i++) {
        const char *name = folder->solvers.names[i];
        *APPEND(s->solvers, s->solver_count) =
            (study_solver){.full_name = checked_strdup(name),
                           .own_name = name,
                           .folder = folder,
                           .entry = manifest_solver(&folder->manifest, name),
                           .number = folder->first_solver + i};
    }
}

// Users' puzzles of one name but other rules must not be pooled.
void study_set_namesakes_apart(study *s) {
    for (study_folder *folder = s->folders; folder < s->folders + s->folder_count; folder++) {
        folder->puzzle_names = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, free);
        for (size_t i = 0; i < folder->manifest.corpora.count; i++) {
            const corpus_entry *own = &folder->manifest.corpora.items[i];
            for (const study_folder *other = s->folders;
                 own->rules && other < s->folders + s->folder_count; other++) {
                for (size_t j = 0; j < other->manifest.corpora.count; j++) {
                    const corpus_entry *twin = &other->manifest.corpora.items[j];
                    if (same_text(twin->domain, own->domain) &&
                        !same_text(twin->rules, own->rules)) {
                        g_hash_table_insert(
                            folder->puzzle_names, (char *)own->domain,
                            checked_format("%s (rules %.8s)", own->domain, own->rules));
                    }
                }
            }
        }
    }
}

const char *folder_puzzle_name(const study_folder *folder, const char *name) {
    const char *apart = g_hash_table_lookup(folder->puzzle_names, name);
    return apart != NULL ? apart : name;
}

// The last `parts` names of a path. The caller frees them.
static char *path_ending(const char *path, size_t parts) {
    size_t end = strlen(path);
    while (end > 1 && path[end - 1] == '/') {
        end--;
    }
    size_t start = end;
    while (start > 0 && (path[start - 1] != '/' || --parts > 0)) {
        start--;
    }
    return checked(strndup(path + start, end - start));
}

// By the shortest endings that tell all the folders apart. The paths differ, so there are some.
static void label_folders(study *s) {
    for (size_t parts = 1, distinct = 0; distinct < s->folder_count; parts++) {
        name_set labels = {0};
        for (study_folder *folder = s->folders; folder < s->folders + s->folder_count; folder++) {
            free(folder->label);
            folder->label = path_ending(folder->path, parts);
            names_add(&labels, folder->label);
        }
        distinct = labels.count;
        names_free(&labels);
    }
}

// The names that were added more than once.
typedef struct name_census {
    name_set once, twice;
} name_census;

static void count_name(name_census *census, const char *name) {
    names_add(names_find(&census->once, name) == NO_NAME ? &census->once : &census->twice, name);
}

static void set_apart(const name_census *census, char **name, const study_folder *folder) {
    if (names_find(&census->twice, *name) != NO_NAME) {
        text_append(name, " (%s)", folder->label);
    }
}

static void census_free(name_census *census) {
    names_free(&census->once);
    names_free(&census->twice);
}

void study_label_names(study *s) {
    label_folders(s);
    name_census corpora = {0};
    name_census solvers = {0};
    for (size_t i = 0; i < s->corpus_count; i++) {
        count_name(&corpora, s->corpora[i].name);
    }
    for (size_t i = 0; i < s->solver_count; i++) {
        count_name(&solvers, s->solvers[i].full_name);
    }
    for (size_t i = 0; i < s->corpus_count; i++) {
        set_apart(&corpora, &s->corpora[i].name, &s->folders[s->corpora[i].folder]);
    }
    for (size_t i = 0; i < s->solver_count; i++) {
        set_apart(&solvers, &s->solvers[i].full_name, s->solvers[i].folder);
    }
    census_free(&corpora);
    census_free(&solvers);
}
