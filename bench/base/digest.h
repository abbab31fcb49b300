// Fingerprints that tell whether a corpus, a plugin or the program has changed.
#ifndef BENCH_BASE_DIGEST_H
#define BENCH_BASE_DIGEST_H

#include "base/corpus.h"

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
