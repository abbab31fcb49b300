// Writing manifest.json. docs/running.md gives its members.
#ifndef BENCH_RUN_MANIFEST_WRITING_H
#define BENCH_RUN_MANIFEST_WRITING_H

#include "run/experiment.h"

#include <jansson.h>

// Release it with json_decref().
json_t *describe_experiment(const experiment_state *experiment);

void write_manifest(const experiment_state *experiment, const json_t *manifest);

#endif
