#include "tools/size_filter.h"

#include "base/machine.h"
#include "base/messages.h"
#include "base/run_limits.h"

#include <stdlib.h>
#include <string.h>

bool size_filter_is_set(const size_filter *filter) {
    return filter->min_states || filter->max_states || filter->solvable || filter->climb_steps;
}

// A search need go no further than the point at which it settles the question.
static uint64_t node_limit(const size_filter *filter) {
    if (filter->max_states) {
        return filter->max_states + 1;
    }
    return filter->solvable ? 0 : filter->min_states;
}

search_size search_measure(const sb_solver *solver, const sb_request *request,
                           const sb_instance *instance) {
    sb_findings found = {.size = sizeof found};
    sb_search(solver, instance, request, &found);
    const sb_result result = found.result;
    free(result.answer.moves);
    int64_t most = result.stored > result.expanded ? result.stored : result.expanded;
    return (search_size){.states = most > 0 ? (uint64_t)most : 0,
                         .cut_short = result.status == SB_TIMEOUT,
                         .out_of_memory = result.status == SB_MEMOUT,
                         .solved = result.status == SB_SOLVED};
}

static search_size measure(const size_filter *filter, const sb_request *request,
                           const sb_instance *instance) {
    search_size size = search_measure(&filter->solver, request, instance);
    if (size.out_of_memory) {
        die(EXIT_FAILED,
            "a search ran out of memory; bound the searches with a lower --max-states");
    }
    return size;
}

static bool is_allowed(const size_filter *filter, search_size size) {
    bool too_large = filter->max_states && (size.cut_short || size.states > filter->max_states);
    return !too_large && (size.solved || !filter->solvable);
}

static bool is_large_enough(const size_filter *filter, search_size size) {
    return size.cut_short || size.states >= filter->min_states;
}

// Equal sizes are accepted too, which lets the climb cross plateaus.
static search_size climb(const size_filter *filter, const sb_request *request, sb_random *random,
                         sb_instance *instance, search_size best) {
    uint8_t before[SB_MAX_CELLS];
    for (uint64_t step = 0; step < filter->climb_steps; step++) {
        if (filter->min_states && is_large_enough(filter, best)) {
            break;
        }
        memcpy(before, instance->cells, instance->cell_count);
        instance->domain->mutate(random, instance);
        search_size size = measure(filter, request, instance);
        if (is_allowed(filter, size) && (size.cut_short || size.states >= best.states)) {
            best = size;
        } else {
            memcpy(instance->cells, before, instance->cell_count);
        }
    }
    return best;
}

bool size_filter_apply(const size_filter *filter, sb_random *random, sb_shape shape,
                       sb_instance *instance, search_size *size) {
    sb_request request = request_within(
        (run_limits){.nodes = node_limit(filter), .bytes = default_memory_limit(1)}, 0);
    for (uint64_t attempt = 0; attempt < filter->attempts; attempt++) {
        if (attempt > 0) {
            sb_instance_generate(random, shape, instance);
        }
        *size = measure(filter, &request, instance);
        if (is_allowed(filter, *size)) {
            *size = climb(filter, &request, random, instance, *size);
            if (is_large_enough(filter, *size)) {
                return true;
            }
        }
    }
    return false;
}
