#include "compare/matching.h"

#include "base/memory.h"
#include "results/manifest.h"
#include "results/speed.h"
#include "study/study.h"

#include <stdlib.h>

#define LEAST_TIMINGS 3

uint32_t *match_corpora(const study *before, const study *after, text_list *warnings) {
    uint32_t *matches = checked_calloc(after->corpus_count, sizeof *matches);
    for (size_t i = 0; i < after->corpus_count; i++) {
        const study_corpus *corpus = &after->corpora[i];
        matches[i] = study_find_corpus(before, corpus->name, corpus->entry, NULL);
        uint32_t namesake = study_find_corpus(before, corpus->name, NULL, NULL);
        bool changed = matches[i] == NO_NAME && namesake != NO_NAME;
        if (changed && !same_text(corpus->entry->rules, before->corpora[namesake].entry->rules)) {
            sentence_add(
                warnings,
                "corpus %s is of another puzzle named %s in %s than in %s, and is left out.",
                corpus->name, corpus->entry->domain, after->folders->path, before->folders->path);
        } else if (changed) {
            bool unsure = !corpus->entry->instances_digest ||
                          !before->corpora[namesake].entry->instances_digest;
            sentence_add(warnings,
                         "corpus %s holds other instances%s in %s than in %s, and is left out.",
                         corpus->name, unsure ? " or answers" : "", after->folders->path,
                         before->folders->path);
        }
    }
    return matches;
}

static bool same_shard(const study_folder *a, const study_folder *b) {
    return a->manifest.shard_index == b->manifest.shard_index &&
           a->manifest.shard_count == b->manifest.shard_count;
}

// Two folders that hold the same shard need only its runs, and not the whole plan's.
void require_planned_runs(const study_folder *before, const study_folder *after,
                          text_list *regressions) {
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
