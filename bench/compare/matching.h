// Which instances of two result folders are the same.
#ifndef BENCH_COMPARE_MATCHING_H
#define BENCH_COMPARE_MATCHING_H

#include "render/text.h"
#include "study/study.h"

// For each corpus of `after`, its number in `before` or NO_NAME. Corpora match by digest where
// both manifests give one, and otherwise by name. The caller frees the list.
uint32_t *match_corpora(const study *before, const study *after, sentence_list *warnings);

// Names the differences in machine and settings that could pass for a change in the code.
void warn_about_conditions(const study *before, const study *after, sentence_list *warnings);

// How much longer the machine itself took over a fixed task during `after` than during `before`.
// 1 if either folder does not say.
double machine_slowdown(const study *before, const study *after);

#endif
