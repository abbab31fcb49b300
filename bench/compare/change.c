#include "compare/change.h"

#include <stdlib.h>

#define FEWEST_REPEATS 3 // Repeats differ only by noise, so fewer serve than of instances.

outcome_pair pair_at(const solver_pair *pair, size_t instance) {
    outcome_pair result = {.after = outcome_at(pair->puzzle, instance, pair->solver)};
    const puzzle *old = pair->old_puzzle;
    const study_run *run = result.after.instance->runs;
    size_t match = old ? puzzle_instance(old, pair->old_corpus[run->corpus], run->instance) : 0;
    if (old != NULL && match < old->instance_count) {
        result.before = pair->old_solver < old->solver_count
                            ? outcome_at(old, match, pair->old_solver)
                            : (outcome){.study = old->study, .instance = &old->instances[match]};
    }
    return result;
}

static bool finished_both(outcome_pair pair) {
    return outcome_finished(pair.before) && outcome_finished(pair.after);
}

static double repeat_value(outcome o, size_t repeat, metric m) {
    return run_value(o.study, &o.runs[repeat], m);
}

static double least(outcome o, size_t repeats, metric m) {
    double value = NAN;
    for (size_t r = 0; r < repeats; r++) {
        value = fmin(value, repeat_value(o, r, m));
    }
    return value;
}

// Other work on the machine only ever adds time, so each side is judged by its best repeat, out of
// equally many. A few instances say little about noise, so then each repeat is a sample.
static void add_pair(sample *logs, outcome_pair pair, metric m, bool each_repeat) {
    size_t repeats =
        pair.before.run_count < pair.after.run_count ? pair.before.run_count : pair.after.run_count;
    if (!each_repeat) {
        sample_add_log_ratio(logs, least(pair.after, repeats, m), least(pair.before, repeats, m));
    }
    for (size_t r = 0; r < repeats && each_repeat; r++) {
        sample_add_log_ratio(logs, repeat_value(pair.after, r, m), repeat_value(pair.before, r, m));
    }
}

ratio change_in(const solver_pair *pair, metric m) {
    size_t count = pair->puzzle->instance_count;
    size_t finished = 0;
    for (size_t i = 0; i < count; i++) {
        finished += finished_both(pair_at(pair, i));
    }
    sample logs = {0};
    for (size_t i = 0; i < count; i++) {
        outcome_pair both = pair_at(pair, i);
        if (finished_both(both)) {
            add_pair(&logs, both, m, finished < FEWEST_INSTANCES);
        }
    }
    ratio change = sample_take_ratio(&logs, FEWEST_REPEATS);
    change.count = change.count > 0 ? finished : 0;
    free(logs.values);
    return change;
}

static bool passes(double value, double limit) {
    return limit > 0 && value > limit;
}

bool lost_at_the_limit(outcome_pair pair, double threshold) {
    const experiment_manifest *m = &pair.after.study->folders->manifest;
    if (pair.after.status == STATUS_MEMOUT) {
        return passes(outcome_value(pair.before, METRIC_SEARCH_MEMORY) * (1 + threshold),
                      (double)m->used.memory_limit);
    }
    // One run's time is noisier than a mean, so it gets twice the room.
    double room = 1 + 2 * threshold;
    return passes(outcome_value(pair.before, METRIC_WALL) * room, m->limits.seconds) ||
           passes(outcome_value(pair.before, METRIC_CPU) * room, m->limits.cpu_seconds) ||
           passes(outcome_value(pair.before, METRIC_EXPANDED), (double)m->limits.nodes);
}
