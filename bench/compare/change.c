#include "compare/change.h"

#include <stdlib.h>

#define FEW_INSTANCES 5

static bool finished_both(outcome_pair pair) {
    return outcome_finished(pair.before) && outcome_finished(pair.after);
}

static double least(const outcome *o, size_t repeats, metric m) {
    double value = NAN;
    for (size_t r = 0; r < repeats; r++) {
        value = fmin(value, o->runs[r].value[m]);
    }
    return value;
}

// Other work on the machine only ever adds time, so each side is judged by its best repeat, out of
// equally many. A few instances say little about noise, so then each repeat is a sample.
static void add_pair(sample *logs, outcome_pair pair, metric m, bool each_repeat) {
    size_t repeats = pair.before->run_count < pair.after->run_count ? pair.before->run_count
                                                                    : pair.after->run_count;
    if (!each_repeat) {
        sample_add_log_ratio(logs, least(pair.after, repeats, m), least(pair.before, repeats, m));
    }
    for (size_t r = 0; r < repeats && each_repeat; r++) {
        sample_add_log_ratio(logs, pair.after->runs[r].value[m], pair.before->runs[r].value[m]);
    }
}

ratio change_in(const outcome_pair *pairs, size_t count, metric m) {
    size_t finished = 0;
    for (size_t i = 0; i < count; i++) {
        finished += finished_both(pairs[i]);
    }
    sample logs = {0};
    for (size_t i = 0; i < count; i++) {
        if (finished_both(pairs[i])) {
            add_pair(&logs, pairs[i], m, finished < FEW_INSTANCES);
        }
    }
    ratio change = sample_take_ratio(&logs);
    change.count = change.count > 0 ? finished : 0;
    free(logs.values);
    return change;
}

bool lost_at_the_limit(outcome_pair pair, const json_t *manifest, double threshold) {
    const double *needed = pair.before->value;
    if (pair.after->status == STATUS_MEMOUT) {
        return needed[METRIC_MEMORY] * (1 + threshold) >
               manifest_number(manifest, "execution.memory_limit_bytes");
    }
    // One run's time is noisier than a mean, so it gets twice the room.
    return needed[METRIC_WALL] * (1 + 2 * threshold) >
               manifest_number(manifest, "plan.limits.time_s") ||
           needed[METRIC_EXPANDED] > manifest_number(manifest, "plan.limits.nodes");
}
