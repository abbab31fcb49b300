// Where a result folder as a whole could mislead.
#ifndef BENCH_STUDY_FOLDER_WARNINGS_H
#define BENCH_STUDY_FOLDER_WARNINGS_H

#include "render/text.h"
#include "study/study.h"

void warn_about_folder(const study *s, sentence_list *warnings);

#endif
