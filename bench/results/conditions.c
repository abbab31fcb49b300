#include "results/conditions.h"

#include <stdlib.h>
#include <string.h>

typedef enum strictness { FREE, WARN, SAME } strictness;

static const struct condition {
    const char *path;
    const char *what;
    strictness strictness[MANIFEST_USE_COUNT];
} conditions[] = {
    // clang-format off
    //                                                             merge resume compare join
    {"format",                       "the result format",          {SAME, SAME, FREE, FREE}},
    {"kind",                         "the kind of experiment",     {SAME, SAME, FREE, FREE}},
    {"plan",                         "the plan",                   {SAME, FREE, FREE, FREE}},
    {"build",                        "the build",                  {SAME, SAME, FREE, WARN}},
    {"shard",                        "--shard",                    {FREE, SAME, FREE, FREE}},
    {"plan.limits.time_s",           "--time-limit",               {SAME, SAME, WARN, WARN}},
    {"plan.limits.cpu_s",            "--cpu-limit",                {SAME, SAME, WARN, WARN}},
    {"plan.limits.nodes",            "--node-limit",               {SAME, SAME, WARN, WARN}},
    {"plan.limits.memory_bytes",     "--memory-limit",             {SAME, SAME, WARN, WARN}},
    {"plan.limits.table_time_s",     "--table-time-limit",         {SAME, SAME, WARN, WARN}},
    {"plan.limits.table_memory_bytes", "--table-memory-limit",     {SAME, SAME, WARN, WARN}},
    {"plan.limits.disk_bytes",       "--disk-limit",               {SAME, SAME, WARN, WARN}},
    {"plan.threads",                 "--threads",                  {SAME, SAME, FREE, FREE}},
    {"plan.seed",                    "--seed",                     {SAME, SAME, FREE, FREE}},
    {"plan.allocators",              "--allocator",                {SAME, SAME, WARN, WARN}},
    {"plan.isolate",                 "--isolate",                  {SAME, SAME, WARN, WARN}},
    {"allocator.name",               "the allocator",              {WARN, SAME, FREE, FREE}},
    {"allocator.version",            "the allocator's version",    {WARN, SAME, FREE, FREE}},
    {"allocator.environment",        "MALLOC_CONF",                {WARN, WARN, WARN, WARN}},
    {"machine.cpu",                  "the processor",              {WARN, WARN, WARN, WARN}},
    {"machine.kernel",               "the vector code",            {WARN, WARN, WARN, WARN}},
    {"machine.host",                 "the host",                   {FREE, WARN, WARN, WARN}},
    {"execution.memory_limit_bytes", "the default memory limit",   {WARN, FREE, FREE, FREE}},
    {"execution.jobs",               "--jobs",                     {FREE, FREE, WARN, WARN}},
    {"execution.threads",            "the threads",                {FREE, FREE, WARN, WARN}},
    {"execution.pin",                "--pin",                      {FREE, FREE, WARN, WARN}},
    // clang-format on
};

// A plan leaves out what was not asked for. Anything else is absent because it was not recorded.
static bool is_recorded(const json_t *manifest, const char *path) {
    return manifest &&
           (manifest_at(manifest, path) || strncmp(path, "plan.", strlen("plan.")) == 0);
}

void conditions_check(manifest_use use, named_manifest a, named_manifest b, mismatch_visitor *visit,
                      void *context) {
    for (size_t i = 0; i < sizeof conditions / sizeof *conditions; i++) {
        const char *path = conditions[i].path;
        strictness level = conditions[i].strictness[use];
        if (level == FREE ||
            (level == WARN && !(is_recorded(a.json, path) && is_recorded(b.json, path)))) {
            continue;
        }
        char *difference = manifest_difference(a.json, a.name, b.json, b.name, path);
        if (difference) {
            visit(&(condition_mismatch){level == SAME, conditions[i].what, difference}, context);
        }
        free(difference);
    }
}

const char *corpus_instances_digest(const json_t *corpus) {
    const json_t *digest = manifest_at(corpus, "instances_digest");
    return json_string_value(digest ? digest : manifest_at(corpus, "digest"));
}

bool corpora_share_rules(const json_t *a, const json_t *b) {
    return strcmp(manifest_text(a, "rules"), manifest_text(b, "rules")) == 0;
}

bool corpora_match(const json_t *a, const json_t *b) {
    if (!corpora_share_rules(a, b)) {
        return false;
    }
    const char *in_a = corpus_instances_digest(a);
    const char *in_b = corpus_instances_digest(b);
    return (in_a && in_b && strcmp(in_a, in_b) == 0) ||
           json_equal(manifest_at(a, "digest"), manifest_at(b, "digest"));
}
