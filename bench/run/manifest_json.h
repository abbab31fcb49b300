// What manifest.json says of an experiment. docs/result-format.md gives its members.
#ifndef BENCH_RUN_MANIFEST_JSON_H
#define BENCH_RUN_MANIFEST_JSON_H

#include "run/experiment.h"

// Release it with json_decref().
json_t *manifest_json(const experiment_state *experiment);

#endif
