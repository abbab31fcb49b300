#include "stress/steps.h"

#include "base/catalogue.h"
#include "base/clock.h"
#include "base/stop.h"

#include <math.h>
#include <string.h>

#define FIRST_STATES 30
#define WANTED_GROWTH 3 // From one step to the next.
#define LEAST_GROWTH 2  // In a climb.
#define MOST_GROWTH 8   // No search is followed further.
#define DRAWS_PER_RUNG 16
#define CHANGES_PER_CLIMB 16

stress_steps steps_begin(const sb_domain *domain, uint64_t seed) {
    return (stress_steps){.domain = domain,
                          .yardstick = find_solver("auto", domain),
                          .random = {seed},
                          .states = FIRST_STATES / WANTED_GROWTH};
}

static bool may_go_on(double deadline) {
    return now() < deadline && !stop_requested();
}

// Of a few random instances, keeps the one that comes nearest to the wanted growth.
static void draw(stress_steps *steps, const size_filter *filter, sb_instance *instance) {
    double wanted = (double)steps->states * WANTED_GROWTH;
    double least_error = INFINITY;
    for (int i = 0; i < DRAWS_PER_RUNG && least_error > log(1.25) && !stop_requested(); i++) {
        sb_instance_generate(&steps->random, steps->shape, instance);
        search_size size;
        size_filter_apply(filter, &steps->random, steps->shape, instance, &size);
        uint64_t states = size.states > 0 ? size.states : 1;
        double error = fabs(log((double)states / wanted));
        if (error < least_error) {
            least_error = error;
            steps->states = states;
            memcpy(steps->cells, instance->cells, instance->cell_count);
        }
    }
    memcpy(instance->cells, steps->cells, instance->cell_count);
}

static bool climb(stress_steps *steps, size_filter filter, double deadline, sb_instance *instance) {
    memcpy(instance->cells, steps->cells, instance->cell_count);
    filter.min_states = steps->states * LEAST_GROWTH;
    filter.climb_steps = CHANGES_PER_CLIMB;
    while (may_go_on(deadline)) {
        search_size size;
        if (size_filter_apply(&filter, &steps->random, steps->shape, instance, &size)) {
            steps->states = size.states;
            memcpy(steps->cells, instance->cells, instance->cell_count);
            return true;
        }
        if (size.states > filter.max_states) {
            // The last step was larger than it was measured to be.
            filter.min_states = size.states * LEAST_GROWTH;
            filter.max_states = size.states * MOST_GROWTH;
        }
    }
    return false;
}

bool steps_next(stress_steps *steps, double deadline, sb_corpus *corpus) {
    if (!may_go_on(deadline)) {
        return false;
    }
    bool on_ladder = steps->rung < steps->domain->ladder_length;
    if (on_ladder) {
        steps->shape = steps->domain->ladder[steps->rung++];
    }
    *corpus = (sb_corpus){0};
    sb_error error = {0};
    if (!sb_corpus_generate(steps->domain, &steps->random, steps->shape, corpus, &error)) {
        die(EXIT_FAILED, "%s", error.cause);
    }
    size_filter filter = {
        .solver = steps->yardstick, .max_states = steps->states * MOST_GROWTH, .attempts = 1};
    if (on_ladder) {
        draw(steps, &filter, corpus->instances);
    } else if (!climb(steps, filter, deadline, corpus->instances)) {
        sb_corpus_free(corpus);
        return false;
    }
    return true;
}
