// How far two result folders hold the same runs, on an equally fast machine.
#ifndef BENCH_COMPARE_MATCHING_H
#define BENCH_COMPARE_MATCHING_H

#include "render/text.h"
#include "study/study.h"

// For each corpus of `after`, its number in `before` or NO_NAME. The caller frees the list.
uint32_t *match_corpora(const study *before, const study *after, text_list *warnings);

// Adds a regression if `after` lacks runs that it should hold, so that no gate passes on a part.
void require_planned_runs(const study_folder *before, const study_folder *after,
                          text_list *regressions);

// How much longer the machine itself took over a fixed task during `after` than during `before`.
// 1 if either folder does not say.
double machine_slowdown(const study_folder *before, const study_folder *after);

#endif
