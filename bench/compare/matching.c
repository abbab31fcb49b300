#include "compare/matching.h"

#include "base/memory.h"
#include "results/conditions.h"
#include "results/speed.h"
#include "study/joining.h"

#include <stdlib.h>

#define LEAST_TIMINGS 3

// Release 1.0.0 gave a corpus one digest, of its instances and answers together.
static bool digest_holds_answers(const json_t *entry) {
    return json_is_true(manifest_at(entry, "answers")) && !manifest_at(entry, "instances_digest");
}

uint32_t *match_corpora(const study *before, const study *after, sentence_list *warnings) {
    uint32_t *matches = checked_calloc(after->corpus_count, sizeof *matches);
    for (size_t i = 0; i < after->corpus_count; i++) {
        const study_corpus *corpus = &after->corpora[i];
        matches[i] = study_find_corpus(before, corpus->name, corpus->entry, NULL);
        uint32_t namesake = study_find_corpus(before, corpus->name, NULL, NULL);
        bool changed = matches[i] == NO_NAME && namesake != NO_NAME;
        if (changed && !corpora_share_rules(corpus->entry, before->corpora[namesake].entry)) {
            sentence_add(
                warnings,
                "corpus %s is of another puzzle named %s in %s than in %s, and is left out.",
                corpus->name, manifest_text(corpus->entry, "domain"), after->folders->path,
                before->folders->path);
        } else if (changed) {
            bool unsure = digest_holds_answers(corpus->entry) ||
                          digest_holds_answers(before->corpora[namesake].entry);
            sentence_add(warnings,
                         "corpus %s holds other instances%s in %s than in %s, and is left out.",
                         corpus->name, unsure ? " or answers" : "", after->folders->path,
                         before->folders->path);
        }
    }
    return matches;
}

static bool same_shard(const study_folder *a, const study_folder *b) {
    return json_equal(manifest_at(a->manifest, "shard"), manifest_at(b->manifest, "shard"));
}

// A shard is whole beside the same shard.
void require_planned_runs(const study_folder *before, const study_folder *after,
                          sentence_list *regressions) {
    uint64_t due = same_shard(before, after) ? after->due_runs : after->planned_runs;
    if (after->due_rows < due) {
        sentence_add(regressions, "%s lacks %s of its %s planned runs; %s.", after->path,
                     quantity((double)(due - after->due_rows), UNIT_COUNT).text,
                     quantity((double)due, UNIT_COUNT).text,
                     due > after->due_runs ? "'merge' joins the shards"
                                           : "'run --resume' runs the rest");
    }
}

// Runs are judged by the best of their repeats, and this is where the best of so many falls.
static double typical_best_timing(const study_folder *folder, size_t repeats) {
    speed_gauge gauge = speed_load(folder->path);
    sample_sort(&(sample){gauge.timings, gauge.count});
    double timing = gauge.count >= LEAST_TIMINGS ? gauge.timings[gauge.count / (repeats + 1)] : NAN;
    free(gauge.timings);
    return timing;
}

double machine_slowdown(const study_folder *before, const study_folder *after) {
    size_t repeats =
        before->most_repeats < after->most_repeats ? before->most_repeats : after->most_repeats;
    double factor = typical_best_timing(after, repeats) / typical_best_timing(before, repeats);
    return isnormal(factor) ? factor : 1;
}
