// Solves a corpus on several threads and prints the answers in input order, as they become known.
#ifndef BENCH_TOOLS_SOLVE_CORPUS_H
#define BENCH_TOOLS_SOLVE_CORPUS_H

#include "base/run_limits.h"

// Zero jobs, threads or bytes leave the choice to the machine's size.
typedef struct solve_options {
    const char *path;
    const sb_domain *domain; // NULL for the file's extension.
    const char *solver;
    run_limits limits;
    int jobs;
    int threads;
    bool show;
    bool moves;
} solve_options;

// Returns the exit status.
int solve_corpus(const solve_options *options);

#endif
