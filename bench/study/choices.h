// The solvers and corpora that the options choose, and the names and order that they give.
#ifndef BENCH_STUDY_CHOICES_H
#define BENCH_STUDY_CHOICES_H

#include "study/study.h"

// A step of study_load(). An unknown corpus, or two solvers shown as one name, end the program.
void study_choose(study *s);

// By its name in runs.csv, with or without its folder's label.
bool solver_is_called(const study_solver *solver, const char *name);

// The TEXT of `naming` if that is NAME=TEXT, or NULL. Either part may hold more equals signs.
const char *naming_text(const char *naming, const char *name);
// What the user would have a family of solvers called, or else `name`.
const char *family_shown_name(const study *s, const char *name);

#endif
