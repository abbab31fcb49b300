#include "study/namesakes.h"

#include "base/memory.h"
#include "results/manifest.h"

#include <string.h>

static bool has_other_rules(const study_folder *folder, const json_t *corpus) {
    const json_t *corpora = manifest_at(folder->manifest, "plan.corpora");
    for (size_t i = 0; i < json_array_size(corpora); i++) {
        const json_t *other = json_array_get(corpora, i);
        if (strcmp(manifest_text(other, "domain"), manifest_text(corpus, "domain")) == 0) {
            return strcmp(manifest_text(other, "rules"), manifest_text(corpus, "rules")) != 0;
        }
    }
    return false;
}

static void name_puzzle(const study *s, study_folder *folder, const json_t *corpus) {
    const char *name = manifest_text(corpus, "domain");
    const char *rules = manifest_text(corpus, "rules");
    for (size_t i = 0; *rules != '\0' && i < s->folder_count; i++) {
        if (has_other_rules(&s->folders[i], corpus)) {
            json_object_set_new(folder->puzzle_names, name,
                                json_sprintf("%s (rules %.8s)", name, rules));
            return;
        }
    }
}

void study_set_namesakes_apart(study *s) {
    for (study_folder *folder = s->folders; folder < s->folders + s->folder_count; folder++) {
        folder->puzzle_names = checked(json_object());
        const json_t *corpora = manifest_at(folder->manifest, "plan.corpora");
        for (size_t i = 0; i < json_array_size(corpora); i++) {
            name_puzzle(s, folder, json_array_get(corpora, i));
        }
    }
}

const char *folder_puzzle_name(const study_folder *folder, const char *name) {
    const char *apart = json_string_value(json_object_get(folder->puzzle_names, name));
    return apart != NULL ? apart : name;
}
