// Loading a plan's corpora, and naming them so that no two are confused.
#include "plan/plan.h"

#include "base/catalogue.h"
#include "base/memory.h"
#include "base/typed.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

typedef struct located_file {
    corpus_file *file;
    char *location; // The file's folder resolved, so that any spelling of it gives one name.
} located_file;

size_t plan_add_puzzle(run_plan *plan, const sb_domain *domain) {
    for (size_t i = 0; i < plan->puzzle_count; i++) {
        if (plan->puzzles[i] == domain) {
            return i;
        }
    }
    plan->puzzles = checked_realloc(plan->puzzles, plan->puzzle_count + 1, sizeof(sb_domain *));
    plan->puzzles[plan->puzzle_count] = domain;
    return plan->puzzle_count++;
}

plan_corpus *plan_add_corpus(run_plan *plan, const char *name, corpus_file file) {
    plan_corpus *corpus = APPEND(plan->corpora, plan->corpus_count);
    *corpus = (plan_corpus){
        .entry = {lasting(name), file.domain->name, lasting(puzzle_rules(file.domain)),
                  file.corpus.count, file.lengths != NULL,
                  .digest = lasting(digest_of_corpus(&file).text), .costs = file.domain->cost_name},
        .file = file,
        .puzzle = plan_add_puzzle(plan, file.domain),
        .pieces = SB_UNKNOWN,
        .claims = checked_calloc(file.corpus.count + 1, sizeof *corpus->claims),
    };
    for (size_t i = 0; i < file.corpus.count; i++) {
        atomic_init(&corpus->claims[i].minus_cheapest, -INFINITY);
    }
    corpus->entry.instances_digest =
        file.lengths ? lasting(digest_of_instances(&file).text) : corpus->entry.digest;
    return corpus;
}

static char *locate(const char *path) {
    const char *name = basename(path);
    g_autofree char *folder = checked_format("%.*s.", (int)(name - path), path);
    g_autofree char *resolved = realpath(folder, NULL);
    char *location = checked_format("%s/%s", resolved ? resolved : "", name);
    return location;
}

static size_t shared_ending(const char *left, const char *right) {
    size_t left_length = strlen(left);
    size_t right_length = strlen(right);
    size_t shared = 0;
    while (shared < left_length && shared < right_length &&
           left[left_length - shared - 1] == right[right_length - shared - 1]) {
        shared++;
    }
    return shared;
}

// Backwards, which makes neighbours of the locations that end most alike.
static int by_ending(const void *left_file, const void *right_file) {
    const char *left = ((const located_file *)left_file)->location;
    const char *right = ((const located_file *)right_file)->location;
    size_t shared = shared_ending(left, right);
    size_t left_rest = strlen(left) - shared;
    size_t right_rest = strlen(right) - shared;
    return (left_rest ? (unsigned char)left[left_rest - 1] : 0) -
           (right_rest ? (unsigned char)right[right_rest - 1] : 0);
}

// The file's name, after as many folders as it takes to differ from its neighbours.
static char *distinct_name(const located_file *files, size_t count, size_t index) {
    const char *location = files[index].location;
    size_t before = index > 0 ? shared_ending(location, files[index - 1].location) : 0;
    size_t after = index + 1 < count ? shared_ending(location, files[index + 1].location) : 0;
    size_t unshared = strlen(location) - (before > after ? before : after);
    const char *slash = memrchr(location, '/', unshared);
    return checked_strdup(slash ? slash + 1 : location);
}

// A file may be named twice, as by itself and through its folder.
static size_t drop_repeated(located_file *files, size_t count) {
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        if (kept > 0 && strcmp(files[i].location, files[kept - 1].location) == 0) {
            corpus_file_free(files[i].file);
            free(files[i].location);
        } else {
            files[kept++] = files[i];
        }
    }
    return kept;
}

static int by_name(const void *left, const void *right) {
    return strverscmp(((const plan_corpus *)left)->entry.name,
                      ((const plan_corpus *)right)->entry.name);
}

void plan_load_corpora(run_plan *plan, const run_settings *settings) {
    const text_list *paths = &settings->corpora;
    corpus_list list = {.vary = settings->vary};
    for (size_t i = 0; i < paths->count; i++) {
        corpus_list_add(&list, paths->items[i], settings->domain);
    }
    g_autofree located_file *files = checked_calloc(list.count, sizeof *files);
    for (size_t i = 0; i < list.count; i++) {
        files[i] = (located_file){&list.files[i], locate(list.files[i].path)};
    }
    qsort(files, list.count, sizeof *files, by_ending);
    size_t count = drop_repeated(files, list.count);

    for (size_t i = 0; i < count; i++) {
        char *name = distinct_name(files, count, i);
        plan_corpus *corpus = plan_add_corpus(plan, name, *files[i].file);
        free(name);
        if (!is_printable_name(corpus->entry.name)) {
            die_at(EXIT_USAGE, corpus->file.path, 0,
                   "a corpus's name must be UTF-8 without control characters");
        }
    }
    qsort(plan->corpora, plan->corpus_count, sizeof *plan->corpora, by_name);

    for (size_t i = 0; i < count; i++) {
        free(files[i].location);
    }
    free(list.files);
}
