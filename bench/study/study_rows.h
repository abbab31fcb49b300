// The first half of study_load().
#ifndef BENCH_STUDY_STUDY_ROWS_H
#define BENCH_STUDY_STUDY_ROWS_H

#include "study/study.h"

// Fills the study's names, clock and runs, sorted by domain, corpus, instance, solver and repeat.
void study_read_rows(study *s, const name_table *chosen);

#endif
