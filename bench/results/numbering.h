// The runs that a manifest plans, numbered from 0 as shards count them.
#ifndef BENCH_RESULTS_NUMBERING_H
#define BENCH_RESULTS_NUMBERING_H

#include "base/names.h"
#include "results/manifest.h"
#include "results/record.h"

#define NOT_PLANNED UINT64_MAX

// One solver's runs on one corpus, in one repeat.
typedef struct run_block {
    run_id first;
    uint64_t start;
    uint64_t count;
    uint64_t first_instance; // The corpus's place among the instances of all corpora.
} run_block;

typedef struct run_numbering {
    run_block *blocks;
    size_t block_count;
    name_table block_names;
    uint64_t instance_count;
    uint64_t per_repeat;
    uint64_t total;
} run_numbering;

// False if the manifest holds no usable plan. The numbering borrows the manifest's strings, and
// is to be freed either way.
bool numbering_make(const json_t *manifest, run_numbering *numbering);
void numbering_free(run_numbering *numbering);

// NOT_PLANNED for a run outside the plan. Otherwise `instance` gets a number below instance_count.
uint64_t run_number(const run_numbering *numbering, const run_id *id, uint64_t *instance);
run_id numbered_run(const run_numbering *numbering, uint64_t number);

#endif
