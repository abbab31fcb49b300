// Which corpora of two result folders are the same.
#ifndef BENCH_STUDY_JOINING_H
#define BENCH_STUDY_JOINING_H

#include "study/study.h"

// The number in `s` of a corpus with this name and this entry in its plan, or NO_NAME. Corpora
// match by their instances where both manifests give a digest, and otherwise by name. One that is
// marked in `taken`, if that is given, is passed over.
uint32_t study_find_corpus(const study *s, const char *name, const json_t *entry,
                           const bool *taken);

#endif
