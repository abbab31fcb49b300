#include "study/folder_warnings.h"

static void warn_about_plan(const study_folder *folder, text_list *warnings) {
    if (folder->due_rows < folder->planned_runs) {
        sentence_add(warnings,
                     "%s holds %s of the %s runs that were planned, so solvers may have met "
                     "different instances; %s.",
                     folder->path, count_text(folder->due_rows).text,
                     count_text(folder->planned_runs).text,
                     folder->due_runs < folder->planned_runs ? "'merge' joins the shards"
                                                             : "'run --resume' runs the rest");
    }
}

static const char *first_unplanned(const name_set *names, size_t planned) {
    return planned > 0 && names->count > planned ? names->names[planned] : NULL;
}

static const char *first_unplanned_solver(const study *s, const study_folder *folder) {
    for (size_t i = folder->planned_solvers; i > 0 && i < folder->solvers.count; i++) {
        if (s->solvers[folder->first_solver + i].chosen) {
            return folder->solvers.names[i];
        }
    }
    return NULL;
}

// A spreadsheet may have turned a name into a number or a date.
static void warn_about_name(const study_folder *folder, const char *heading, const char *unplanned,
                            text_list *warnings) {
    if (unplanned != NULL) {
        sentence_add(warnings, "%s has a %s '%s' that %s does not list; was %s edited?",
                     folder->path, heading, unplanned, MANIFEST_FILE, RUNS_FILE);
    }
}

void warn_about_folder(const study *s, const study_folder *folder, text_list *warnings) {
    if (folder->manifest.document == NULL) {
        sentence_add(warnings, "%s has no %s, so its build, machine and limits are unknown.",
                     folder->path, MANIFEST_FILE);
    }
    warn_about_plan(folder, warnings);
    warn_about_name(folder, "domain", folder->unplanned_domain, warnings);
    warn_about_name(folder, "corpus", first_unplanned(&folder->corpora, folder->planned_corpora),
                    warnings);
    warn_about_name(folder, "solver", first_unplanned_solver(s, folder), warnings);
    if (folder->most_repeats <= 1 && !manifest_is_stress(&folder->manifest)) {
        sentence_add(warnings,
                     "%s timed each run once, so noise cannot be told from a small "
                     "difference; 'run --repeats 3' measures it.",
                     folder->path);
    }
}

static void add_mismatch(const manifest_mismatch *mismatch, void *warnings) {
    sentence_add(warnings, "the folders differ in %s: %s.", mismatch->what, mismatch->difference);
}

void warn_about_conditions(manifest_use use, const study_folder *a, const study_folder *b,
                           text_list *warnings) {
    manifests_compare(use, (named_manifest){&a->manifest, a->path},
                      (named_manifest){&b->manifest, b->path}, add_mismatch, warnings);
}
