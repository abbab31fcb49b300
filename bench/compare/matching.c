#include "compare/matching.h"

#include "base/memory.h"
#include "results/speed.h"

#include <stdlib.h>
#include <string.h>

#define LEAST_TIMINGS 3

// By corpus number; NULL where the manifest does not say. The caller frees the list.
static const char **list_digests(const study *s) {
    const char **digests = checked_calloc(s->corpora.count, sizeof *digests);
    const json_t *corpora = manifest_at(s->manifest, "plan.corpora");
    for (size_t i = 0; i < json_array_size(corpora); i++) {
        const json_t *corpus = json_array_get(corpora, i);
        digests[names_find(&s->corpora, manifest_text(corpus, "name"))] =
            json_string_value(manifest_at(corpus, "digest"));
    }
    return digests;
}

static uint32_t find_digest(const char **digests, size_t count, const char *digest) {
    for (uint32_t i = 0; i < count; i++) {
        if (digests[i] != NULL && strcmp(digests[i], digest) == 0) {
            return i;
        }
    }
    return NO_NAME;
}

uint32_t *match_corpora(const study *before, const study *after, sentence_list *warnings) {
    const char **old_digests = list_digests(before);
    const char **new_digests = list_digests(after);
    uint32_t *matches = checked_calloc(after->corpora.count, sizeof *matches);
    for (size_t i = 0; i < after->corpora.count; i++) {
        const char *digest = new_digests[i];
        uint32_t namesake = names_find(&before->corpora, after->corpora.names[i]);
        bool namesake_fits =
            namesake != NO_NAME && (digest == NULL || old_digests[namesake] == NULL ||
                                    strcmp(old_digests[namesake], digest) == 0);
        matches[i] = namesake_fits || digest == NULL
                         ? namesake
                         : find_digest(old_digests, before->corpora.count, digest);
        if (matches[i] == NO_NAME && namesake != NO_NAME) {
            sentence_add(warnings,
                         "corpus %s holds other instances in %s than in %s, and is left out.",
                         after->corpora.names[i], after->folder, before->folder);
        }
    }
    free(old_digests);
    free(new_digests);
    return matches;
}

void warn_about_conditions(const study *before, const study *after, sentence_list *warnings) {
    static const char *const conditions[] = {
        "machine.cpu",     "machine.kernel", "plan.limits",       "plan.isolate",
        "plan.allocators", "execution.jobs", "execution.threads", "execution.pin"};
    if (before->manifest == NULL || after->manifest == NULL) {
        return;
    }
    for (size_t i = 0; i < sizeof conditions / sizeof *conditions; i++) {
        char *difference = manifest_difference(before->manifest, before->folder, after->manifest,
                                               after->folder, conditions[i]);
        if (difference != NULL) {
            sentence_add(warnings, "%s.", difference);
        }
        free(difference);
    }
}

static size_t most_repeats(const study *s) {
    int64_t most = 1;
    for (size_t i = 0; i < s->run_count; i++) {
        most = s->runs[i].repeat > most ? s->runs[i].repeat : most;
    }
    return (size_t)most;
}

// Runs are judged by the best of their repeats, and this is where the best of so many falls.
static double typical_best_timing(const study *s, size_t repeats) {
    speed_gauge gauge = speed_load(s->folder);
    sample_sort(&(sample){gauge.timings, gauge.count});
    double timing = gauge.count >= LEAST_TIMINGS ? gauge.timings[gauge.count / (repeats + 1)] : NAN;
    free(gauge.timings);
    return timing;
}

double machine_slowdown(const study *before, const study *after) {
    size_t old_repeats = most_repeats(before);
    size_t new_repeats = most_repeats(after);
    size_t repeats = old_repeats < new_repeats ? old_repeats : new_repeats;
    double factor = typical_best_timing(after, repeats) / typical_best_timing(before, repeats);
    return isnormal(factor) ? factor : 1;
}
