#include "run/resume.h"

#include "results/conditions.h"

#define EARLIER "the folder"
#define PRESENT "this command"

static void add_absent(run_plan *plan, json_t *entry, const json_t *corpora) {
    plan_solver *solver =
        plan_append_solver(plan, solver_entry_name(entry), manifest_text(entry, "name"));
    solver->absent = entry;
    for (size_t i = 0; i < plan->corpus_count; i++) {
        solver->bindings[plan->corpora[i].puzzle].serves =
            solver_takes_corpus(entry, json_array_get(corpora, i));
    }
}

// Without its --external or --plugin, the name could fall to a built-in solver.
static bool is_given(const run_settings *settings, const json_t *entry) {
    if (manifest_at(entry, "external")) {
        return externals_find(&settings->externals, solver_entry_name(entry)) != NULL;
    }
    return settings->plugins.count > 0 || !manifest_at(entry, "plugin");
}

void resume_plan(experiment_state *experiment, const json_t *earlier) {
    run_plan *plan = &experiment->plan;
    const json_t *solvers = manifest_at(earlier, "plan.solvers");
    for (size_t i = 0; i < json_array_size(solvers); i++) {
        json_t *entry = json_array_get(solvers, i);
        // One name may stand for several entries, one for each allocator.
        if (i >= plan->solver_count && is_given(experiment->settings, entry)) {
            plan_add_solver(plan, experiment->settings, solver_entry_name(entry), &(sb_error){0});
        }
        if (i >= plan->solver_count) {
            add_absent(plan, entry, manifest_at(earlier, "plan.corpora"));
        }
        plan->solvers[i].sweep = manifest_at(entry, "sweep");
    }
    double repeats = manifest_number(earlier, "plan.repeats");
    if (repeats > plan->repeats && repeats <= MAX_RUNS) {
        plan->repeats = (uint32_t)repeats;
    }
}

static void tell_mismatch(const condition_mismatch *mismatch, void *folder) {
    if (mismatch->fatal) {
        die_at(EXIT_USAGE, folder, 0, "cannot resume, as %s changed: %s", mismatch->what,
               mismatch->difference);
    }
    message("warning: runs may not be comparable, as %s changed: %s", mismatch->what,
            mismatch->difference);
}

static json_t *find_by(const json_t *list, const char *key, const json_t *like) {
    for (size_t i = 0; i < json_array_size(list); i++) {
        if (json_equal(manifest_at(json_array_get(list, i), key), manifest_at(like, key))) {
            return json_array_get(list, i);
        }
    }
    return NULL;
}

// Names the corpus, which a path into the list would not.
static void check_corpora(const char *folder, const json_t *earlier, const json_t *present) {
    const json_t *before = manifest_at(earlier, "plan.corpora");
    const json_t *after = manifest_at(present, "plan.corpora");
    for (size_t i = 0; i < json_array_size(before); i++) {
        const json_t *corpus = json_array_get(before, i);
        const json_t *match = find_by(after, "name", corpus);
        if (match && !corpora_share_rules(corpus, match)) {
            die_at(EXIT_USAGE, folder, 0, "cannot resume, as the puzzle %s changed",
                   manifest_text(corpus, "domain"));
        }
        if (!json_equal(corpus, match)) {
            die_at(EXIT_USAGE, folder, 0, "cannot resume, as the corpus %s %s",
                   manifest_text(corpus, "name"),
                   match ? "changed: its instances or answers differ" : "is not in this command");
        }
    }
    for (size_t i = 0; i < json_array_size(after); i++) {
        if (!find_by(before, "name", json_array_get(after, i))) {
            die_at(EXIT_USAGE, folder, 0, "cannot resume, as the corpus %s is new",
                   manifest_text(json_array_get(after, i), "name"));
        }
    }
}

// Nothing says which plugin a solver came from, so the earlier ones return all together or not
// at all.
static void merge_plugins(const char *folder, json_t *before, const json_t *after) {
    for (size_t i = 0; json_array_size(after) > 0 && i < json_array_size(before); i++) {
        if (!find_by(after, "digest", json_array_get(before, i))) {
            die_at(EXIT_USAGE, folder, 0,
                   "cannot resume, as the plugin %s changed or is not in this command",
                   manifest_text(json_array_get(before, i), "name"));
        }
    }
    for (size_t i = 0; i < json_array_size(after); i++) {
        if (!find_by(before, "digest", json_array_get(after, i))) {
            json_array_append(before, json_array_get(after, i));
        }
    }
}

static void grow_plan(const experiment_state *experiment, json_t *earlier, const json_t *present) {
    const char *folder = experiment->settings->out;
    merge_plugins(folder, manifest_at(earlier, "plan.plugins"),
                  manifest_at(present, "plan.plugins"));
    json_t *before = manifest_at(earlier, "plan.solvers");
    const json_t *after = manifest_at(present, "plan.solvers");
    for (size_t i = json_array_size(before); i < json_array_size(after); i++) {
        if (experiment->settings->shard_count > 1 && experiment->plan.repeats > 1) {
            die_at(EXIT_USAGE, folder, 0,
                   "a new solver would move later repeats to other shards; merge the shards, then "
                   "resume the merged folder");
        }
        json_array_append(before, json_array_get(after, i));
    }
    char *difference = manifest_difference(earlier, EARLIER, present, PRESENT, "plan.solvers");
    if (difference) {
        tell_mismatch(&(condition_mismatch){true, "a solver", difference}, (void *)folder);
    }
    json_object_set(manifest_at(earlier, "plan"), "repeats", manifest_at(present, "plan.repeats"));
}

static void note_command(json_t *earlier, const json_t *present) {
    if (!json_is_array(manifest_at(earlier, "resumed"))) {
        json_object_set_new(earlier, "resumed", json_array());
    }
    json_t *note = json_object();
    static const char *const members[] = {"command", "started", "machine", "execution"};
    for (size_t i = 0; i < sizeof members / sizeof *members; i++) {
        json_object_set(note, members[i], manifest_at(present, members[i]));
    }
    json_array_append_new(manifest_at(earlier, "resumed"), note);
    json_t *directories = manifest_at(present, "directories");
    if (directories && json_object_update(manifest_at(earlier, "directories"), directories) != 0) {
        json_object_set(earlier, "directories", directories);
    }
}

void resume_manifest(const experiment_state *experiment, json_t *earlier, const json_t *present) {
    const char *folder = experiment->settings->out;
    conditions_check(FOR_RESUME, (named_manifest){earlier, EARLIER},
                     (named_manifest){present, PRESENT}, tell_mismatch, (void *)folder);
    check_corpora(folder, earlier, present);
    grow_plan(experiment, earlier, present);
    note_command(earlier, present);
}

void resume_check_solvers(const run_plan *plan, const run_list *missing) {
    for (size_t i = 0; i < missing->count; i++) {
        const plan_solver *solver = plan_run_at(plan, missing->numbers[i]).solver;
        if (solver->absent) {
            die(EXIT_USAGE, "%s has runs to do; give its %s again", solver->name,
                manifest_at(solver->absent, "external") ? "--external" : "--plugin");
        }
    }
}
