// Users' puzzles of one name but other rules, which a report of several folders must not pool.
#ifndef BENCH_STUDY_NAMESAKES_H
#define BENCH_STUDY_NAMESAKES_H

#include "study/study.h"

// Call once every folder has its manifest.
void study_set_namesakes_apart(study *s);
// What the study calls the puzzle that has this name in the folder.
const char *folder_puzzle_name(const study_folder *folder, const char *name);

#endif
