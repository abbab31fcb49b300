// What must, or should, be the same in two manifests before their rows are put together.
#ifndef BENCH_RESULTS_CONDITIONS_H
#define BENCH_RESULTS_CONDITIONS_H

#include "results/manifest.h"

typedef enum manifest_use {
    FOR_MERGE,
    FOR_RESUME,
    FOR_COMPARE,
    FOR_JOINED_REPORT,
    MANIFEST_USE_COUNT
} manifest_use;

typedef struct named_manifest {
    const json_t *json; // NULL differs from nothing.
    const char *name;
} named_manifest;

typedef struct condition_mismatch {
    bool fatal;       // Else it earns a warning. Only merging and resuming have fatal ones.
    const char *what; // As a user knows it: "--time-limit", "the processor". The text is static.
    const char *difference; // As from manifest_difference(); it lasts until the visitor returns.
} condition_mismatch;

typedef void mismatch_visitor(const condition_mismatch *mismatch, void *context);

void conditions_check(manifest_use use, named_manifest a, named_manifest b, mismatch_visitor *visit,
                      void *context);

// For an entry of plan.corpora: the digest of its instances alone. Release 1.0.0 wrote none for a
// corpus with answers; its one digest stands in. NULL if the entry has neither.
const char *corpus_instances_digest(const json_t *corpus);
// False if two such entries are of different users' puzzles, or one of a built-in puzzle.
bool corpora_share_rules(const json_t *a, const json_t *b);
// Whether two such entries are known to hold the same instances, with or without answers.
bool corpora_match(const json_t *a, const json_t *b);

#endif
