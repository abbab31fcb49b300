// Copies of an experiment's corpora, answers and plugins within its folder, for `rerun`.
#ifndef BENCH_RUN_STORED_INPUTS_H
#define BENCH_RUN_STORED_INPUTS_H

#include "run/experiment.h"

// Of a larger corpus the folder holds only the digest.
#define MAX_STORED_MIB 256

// These copy what the folder lacks, or end the program with EXIT_FAILED.
void store_corpora(const experiment_state *experiment);
void store_plugins(const experiment_state *experiment);

// Where a copy would be; `index` is the corpus's place in the plan. The caller frees the path.
char *stored_corpus_path(const char *folder, size_t index, const char *name, const char *domain);
char *stored_plugin_path(const char *folder, plugin_entry plugin);

#endif
