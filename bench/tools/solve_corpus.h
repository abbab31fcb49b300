// Solves a corpus on several threads and prints the answers in input order, as they become known.
#ifndef BENCH_TOOLS_SOLVE_CORPUS_H
#define BENCH_TOOLS_SOLVE_CORPUS_H

#include "base/corpus.h"

#include <searchbench/solver.h>

// Zero jobs, threads or bytes leave the choice to the machine's size.
typedef struct solve_options {
    sb_limits limits;
    int jobs;
    bool show;
} solve_options;

// False if a solution did not replay to the goal.
bool solve_corpus(const corpus_file *file, const sb_solver *solver, const solve_options *options);

#endif
