// The runs of an experiment, numbered from 0 by these loops: repeats, solvers, corpora, instances.
#ifndef BENCH_RESULTS_NUMBERING_H
#define BENCH_RESULTS_NUMBERING_H

#include "base/typed.h"
#include "results/manifest.h"
#include "results/record.h"

#define NOT_PLANNED UINT64_MAX

// One solver's runs on one corpus, in one repeat.
typedef struct run_block {
    run_id first;
    uint32_t solver; // Places in the plan's lists.
    uint32_t corpus;
    uint64_t start;
    uint64_t count;
} run_block;

typedef struct run_numbering {
    run_block *blocks;
    size_t block_count;
    name_set block_names;
    uint64_t *first_instances; // By corpus: its place among the instances of all.
    uint64_t instance_count;
    uint64_t per_repeat;
    uint64_t total;
} run_numbering;

// False if the manifest holds no usable plan. The numbering is to be freed either way.
bool numbering_make(const experiment_manifest *m, run_numbering *numbering);
void numbering_free(run_numbering *numbering);

// NOT_PLANNED for a run outside the plan.
uint64_t run_number(const run_numbering *numbering, const run_id *id);

typedef struct run_place {
    const run_block *block;
    uint64_t instance; // From 0, as is `repeat`.
    uint64_t repeat;
} run_place;

run_place place_of_run(const run_numbering *numbering, uint64_t number);
run_id numbered_run(const run_numbering *numbering, uint64_t number);

#endif
