// Families of solvers: those whose names differ only in the value of one parameter.
#ifndef BENCH_STUDY_PARAMETERS_H
#define BENCH_STUDY_PARAMETERS_H

#include "study/study.h"

// As in runs.csv; NULL if the solver has no such parameter.
const char *solver_parameter(const puzzle *p, size_t solver, metric parameter);

typedef struct family_member {
    size_t solver;
    uint32_t family;
    double value;
} family_member;

typedef struct family_set {
    name_set names;         // What is left of a name without the value.
    family_member *members; // In order of family and value.
    size_t member_count;
} family_set;

// The families within which the parameter varies. With `lone_too`, any other solver that has the
// parameter makes a family of its own.
family_set find_families(const puzzle *p, metric parameter, bool lone_too);
void families_free(family_set *set);

#endif
