// Where result folders as a whole could mislead.
#ifndef BENCH_STUDY_FOLDER_WARNINGS_H
#define BENCH_STUDY_FOLDER_WARNINGS_H

#include "render/text.h"
#include "results/manifest.h"
#include "study/study.h"

void warn_about_folder(const study *s, const study_folder *folder, text_list *warnings);

// Names the differences in machine and settings that could pass for one between solvers.
void warn_about_conditions(manifest_use use, const study_folder *a, const study_folder *b,
                           text_list *warnings);

#endif
