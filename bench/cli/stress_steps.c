#include "cli/stress_steps.h"

#include "common/arguments.h"
#include "run/clock.h"
#include "run/stop.h"

#include <string.h>

#define FIRST_STATES 100
#define LEAST_GROWTH 2 // From one step to the next.
#define MOST_GROWTH 6
#define DRAWS_PER_RUNG 24
#define CHANGES_PER_CLIMB 16

stress_steps steps_begin(const sb_domain *domain, uint64_t seed) {
    return (stress_steps){.domain = domain,
                          .yardstick = find_solver("auto", domain),
                          .random = {seed},
                          .states = FIRST_STATES / LEAST_GROWTH};
}

static bool may_go_on(double deadline) {
    return now() < deadline && !stop_requested();
}

static sb_instance *draw(stress_steps *steps, sb_shape shape, sb_corpus *corpus) {
    sb_corpus_free(corpus);
    *corpus = (sb_corpus){0};
    sb_error error = {0};
    if (!sb_corpus_generate(steps->domain, &steps->random, shape, corpus, &error)) {
        die(EXIT_FAILED, "%s", error.cause);
    }
    return corpus->instances;
}

static bool accept(stress_steps *steps, sb_shape shape, const sb_instance *instance,
                   uint64_t states) {
    steps->shape = shape;
    steps->states = states;
    memcpy(steps->cells, instance->cells, instance->cell_count);
    return true;
}

// If every draw that is large enough is too large, the ladder leaps here, and one must do.
static bool draw_from_rung(stress_steps *steps, const size_filter *filter, double deadline,
                           sb_corpus *corpus) {
    sb_shape shape = steps->domain->ladder[steps->rung];
    bool has_leap = false;
    sb_random before_leap = steps->random;
    for (int i = 0; i < DRAWS_PER_RUNG && may_go_on(deadline); i++) {
        sb_random before = steps->random;
        sb_instance *instance = draw(steps, shape, corpus);
        search_size size;
        if (size_filter_apply(filter, &steps->random, shape, instance, &size)) {
            return accept(steps, shape, instance, size.states);
        }
        if (size.states > filter->max_states && !has_leap) {
            has_leap = true;
            before_leap = before;
        }
    }
    if (!has_leap || !may_go_on(deadline)) {
        return false;
    }
    sb_random after = steps->random;
    steps->random = before_leap;
    accept(steps, shape, draw(steps, shape, corpus), filter->max_states);
    steps->random = after;
    return true;
}

static bool climb(stress_steps *steps, size_filter filter, double deadline, sb_corpus *corpus) {
    sb_instance *instance = draw(steps, steps->shape, corpus);
    memcpy(instance->cells, steps->cells, instance->cell_count);
    filter.climb_steps = CHANGES_PER_CLIMB;
    while (may_go_on(deadline)) {
        search_size size;
        if (size_filter_apply(&filter, &steps->random, steps->shape, instance, &size)) {
            return accept(steps, steps->shape, instance, size.states);
        }
        if (size.states > filter.max_states) {
            steps->states = filter.max_states; // A leap was longer than was measured.
            filter.min_states = steps->states * LEAST_GROWTH;
            filter.max_states = steps->states * MOST_GROWTH;
        }
    }
    return false;
}

bool steps_next(stress_steps *steps, double deadline, sb_corpus *corpus) {
    size_filter filter = {.solver = steps->yardstick,
                          .min_states = steps->states * LEAST_GROWTH,
                          .max_states = steps->states * MOST_GROWTH,
                          .attempts = 1};
    *corpus = (sb_corpus){0};
    for (; steps->rung < steps->domain->ladder_length; steps->rung++) {
        if (draw_from_rung(steps, &filter, deadline, corpus)) {
            return true;
        }
    }
    if (steps->shape.size > 0 && climb(steps, filter, deadline, corpus)) {
        return true;
    }
    sb_corpus_free(corpus);
    return false;
}
