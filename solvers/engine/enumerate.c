// Whole state spaces: which way of counting serves a puzzle.
#include "base/text.h"
#include "containers/census.h"
#include "containers/two_bit_layers.h"
#include "domains/psvn/psvn.h"
#include "engine/engine.h"

#include <searchbench/psvn.h>
#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

// As a corpus, an instance names its variant too. False if memory runs out.
static bool identify(const sb_instance *instance, const char *rules, uint64_t *identity) {
    char *text = NULL;
    size_t length = 0;
    FILE *out = open_memstream(&text, &length);
    if (out == NULL) {
        return false;
    }
    fprintf(out, "%s %s %s %s\n", sb_version(), sb_kernel_name(), instance->domain->name,
            rules != NULL ? rules : "");
    instance->domain->write_corpus(out, instance, 1);
    bool written = fclose(out) == 0;
    *identity = written ? XXH3_64bits(text, length) : 0;
    free(text);
    return written;
}

static sb_status count_problem(sb_run *run, const sb_problem *problem, void *context) {
    const sb_enumeration *wanted = context;
    census_space space = {problem, sb_domain_has_costs(run->instance->domain), problem->start, 1,
                          0};
    bool counted = identify(run->instance, wanted->rules, &space.identity) &&
                   sb_count_states(run, &space, wanted);
    return counted ? SB_SOLVED : run->failure;
}

static bool count_by_ranks(sb_run *run, const ranked_space *space, const sb_enumeration *wanted) {
    two_bit_layers layers;
    if (!sb_two_bits_open(&layers, run, space->size)) {
        return false;
    }
    layers.next_states = sb_two_bits_add(&layers, (uint64_t[]){space->start}, 1);
    sb_two_bits_advance(&layers);
    bool going = sb_two_bits_count(&layers, space, 0, wanted);
    sb_two_bits_close(&layers);
    return going;
}

// From the run's instance, or if it has none, back from a PSVN puzzle's goals.
static sb_status count_states(sb_run *run, const sb_domain *domain, sb_enumeration *wanted) {
    if (run->instance == NULL) {
        return sb_psvn_count(run, puzzle_of_domain(domain), wanted) ? SB_SOLVED : run->failure;
    }
    ranked_space space;
    if (domain->guidance->rank != NULL && !sb_domain_has_costs(domain) &&
        domain->guidance->rank(run->instance, &space) &&
        sb_two_bits_bytes(space.size) < run->limits.bytes / 16 * 15) {
        return count_by_ranks(run, &space, wanted) ? SB_SOLVED : run->failure;
    }
    return sb_kernel_for(run->instance)->open(run, count_problem, wanted);
}

static sb_status enumerate(const sb_domain *domain, const sb_instance *instance,
                           const sb_enumeration *given, sb_error *error) {
    sb_enumeration wanted = {0};
    memcpy(&wanted, given, min_size(given->size, sizeof wanted));
    sb_method blind;
    if (!sb_method_parse("dijkstra", domain, false, &blind, error)) {
        return SB_MEMOUT;
    }
    equipped_run equipped;
    sb_run *run = &equipped.run;
    sb_equip(&equipped, &blind, instance, &wanted.limits);
    run->threads = sb_team_size(wanted.limits.threads);
    run->deadline = sb_clock_seconds(CLOCK_MONOTONIC) + wanted.limits.seconds;
    run->scratch = wanted.scratch;
    run->disk_limit = wanted.disk_bytes;
    sb_status status = count_states(run, domain, &wanted);
    if (status != SB_SOLVED) {
        sb_fail(error, 0, "%s",
                *run->trouble.cause != '\0' ? run->trouble.cause
                : status == SB_MEMOUT       ? "the states do not fit in memory"
                                            : "a limit was reached before the last state");
    }
    return status;
}

sb_status sb_enumerate(const sb_instance *instance, const sb_enumeration *wanted, sb_error *error) {
    return enumerate(instance->domain, instance, wanted, error);
}

sb_status sb_psvn_enumerate(const sb_domain *domain, const sb_enumeration *wanted,
                            sb_error *error) {
    return enumerate(domain, NULL, wanted, error);
}
