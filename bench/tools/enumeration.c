#include "tools/enumeration.h"

#include "base/corpus.h"
#include "base/machine.h"
#include "base/messages.h"
#include "base/progress.h"

#include <inttypes.h>
#include <searchbench/enumerate.h>
#include <searchbench/psvn.h>

static void print_layer(int64_t distance, uint64_t states, void *context) {
    uint64_t *total = context;
    progress_clear();
    printf("%s%" PRId64 ",%" PRIu64 "\n", *total == 0 ? "distance,states\n" : "", distance, states);
    fflush(stdout);
    *total += states;
    char text[80];
    snprintf(text, sizeof text, "%" PRIu64 " states up to distance %" PRId64, *total, distance);
    progress_show(text);
}

static sb_status count_from_start(const enumeration *wanted, const sb_limits *limits,
                                  uint64_t *total) {
    corpus_file file = corpus_load(wanted->path ? wanted->path : "-", wanted->domain);
    if (file.corpus.count != 1) {
        die_at(EXIT_USAGE, file.path, file.corpus.count > 1 ? file.corpus.instances[1].line : 0,
               "states are counted from one instance, but it holds %zu", file.corpus.count);
    }
    sb_status status = sb_enumerate(file.corpus.instances, limits, print_layer, total);
    corpus_file_free(&file);
    return status;
}

int enumerate_states(const enumeration *wanted) {
    sb_limits limits = {.bytes =
                            wanted->limits.bytes ? wanted->limits.bytes : default_memory_limit(1)};
    uint64_t total = 0;
    sb_error error = {.cause = "the states do not fit in memory"};
    sb_status status = !wanted->path && sb_domain_is_psvn(wanted->domain)
                           ? sb_psvn_enumerate(wanted->domain, &limits, print_layer, &total, &error)
                           : count_from_start(wanted, &limits, &total);
    progress_clear();
    if (status != SB_SOLVED) {
        message("the count ended early, after %" PRIu64 " states: %s", total, error.cause);
    }
    return status == SB_SOLVED ? EXIT_DONE : EXIT_FAILED;
}
