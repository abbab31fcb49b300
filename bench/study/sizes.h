// A puzzle's instances by their size.
#ifndef BENCH_STUDY_SIZES_H
#define BENCH_STUDY_SIZES_H

#include "study/study.h"

// Rising, and each once. It stops at one more than `most`. The caller frees the values.
sample list_sizes(const puzzle *p, size_t most);

#endif
