// Loading corpora. Bad input ends the program with EXIT_USAGE and file, line and cause.
#ifndef BENCH_BASE_CORPUS_H
#define BENCH_BASE_CORPUS_H

#include "base/cost.h"
#include <searchbench/search.h>

// A search for corpora passes over a folder that holds this file.
#define COPIES_MARK ".copies"

typedef struct corpus_file {
    char *path;              // "standard input" when it came from there.
    const sb_domain *domain; // That of its instances, which may be a variant of the named one.
    sb_corpus corpus;
    sb_decimal *lengths; // One an instance, from the .ans file or else the corpus itself; or NULL.
    bool has_ans_file;
    bool is_varied; // Options have added to what its file says.
} corpus_file;

typedef struct corpus_list {
    corpus_file *files;
    size_t count;
    const sb_domain *(*vary)(const sb_domain *domain); // Optional: makes the user's choices.
} corpus_list;

// `given` unless that is NULL, else the puzzle that the file's extension names.
const sb_domain *corpus_domain(const char *path, const sb_domain *given);
// Without its .ans file. "-" is standard input. A NULL `domain` means the file's extension.
corpus_file corpus_load(const char *path, const sb_domain *domain);
// Fills `lengths` from NAME.ans, if that lies beside the corpus.
void corpus_load_lengths(corpus_file *file);
// The caller frees it.
char *corpus_lengths_path(const char *corpus_path);
void corpus_file_free(corpus_file *file);

// Copies the data files of the instances, such as maps, into a folder that exists.
void corpus_keep_data(const sb_instance *instances, size_t count, const char *folder);
// A corpus of this one instance. The caller frees it.
char *instance_text(const sb_instance *instance, size_t *length);

// Adds a file with its .ans, or every corpus in a folder and below it, in name order, to a list
// that starts zeroed. In a folder the extension decides what is a corpus, and `domain` selects.
void corpus_list_add(corpus_list *list, const char *path, const sb_domain *domain);
void corpus_list_free(corpus_list *list);

// Fingerprints that tell whether a corpus, a plugin or the program has changed.

// XXH3's 128 bits in hexadecimal.
typedef struct digest {
    char text[33];
} digest;

// Of the instances and answers as parsed, so it survives saving the files another way.
digest digest_of_corpus(const corpus_file *file);
// The same without the answers.
digest digest_of_instances(const corpus_file *file);

// Empty if the file cannot be read.
digest digest_of_file(const char *path);
digest digest_of_text(const char *text);

#endif
