#include "study/folder_warnings.h"

#include "results/numbering.h"

static void warn_about_plan(const study *s, sentence_list *warnings) {
    run_numbering plan;
    if (numbering_make(s->manifest, &plan) && s->row_count < plan.total) {
        double shards = manifest_number(s->manifest, "shard.count");
        sentence_add(warnings,
                     "%s holds %s of the %s runs that were planned, so solvers may have met "
                     "different instances; %s.",
                     s->folder, quantity((double)s->row_count, UNIT_COUNT).text,
                     quantity((double)plan.total, UNIT_COUNT).text,
                     shards > 1 ? "'merge' joins the shards" : "'run --resume' runs the rest");
    }
    numbering_free(&plan);
}

// A spreadsheet may have turned a name into a number or a date.
static void warn_about_names(const study *s, const char *heading, const name_table *names,
                             size_t planned, sentence_list *warnings) {
    if (planned > 0 && names->count > planned) {
        sentence_add(warnings, "%s has a %s '%s' that %s does not list; was %s edited?", s->folder,
                     heading, names->names[planned], MANIFEST_FILE, RUNS_FILE);
    }
}

void warn_about_folder(const study *s, sentence_list *warnings) {
    if (s->manifest == NULL) {
        sentence_add(warnings, "%s has no %s, so its build, machine and limits are unknown.",
                     s->folder, MANIFEST_FILE);
    } else if (!manifest_is_stress(s->manifest)) {
        warn_about_plan(s, warnings);
    }
    warn_about_names(s, "domain", &s->domains, s->planned_domains, warnings);
    warn_about_names(s, "corpus", &s->corpora, s->planned_corpora, warnings);
    warn_about_names(s, "solver", &s->solvers, s->planned_solvers, warnings);
    bool repeated = false;
    for (size_t i = 0; i < s->run_count && !repeated; i++) {
        repeated = s->runs[i].repeat > 1;
    }
    if (!repeated && !manifest_is_stress(s->manifest)) {
        sentence_add(warnings,
                     "%s timed each run once, so noise cannot be told from a small "
                     "difference; 'run --repeats 3' measures it.",
                     s->folder);
    }
}
