#include "run/resume.h"

#include "base/messages.h"
#include "results/cell_parse.h"
#include "results/folder.h"
#include "results/manifest.h"
#include "results/numbering.h"

#include <stdlib.h>
#include <string.h>

static void add_absent(run_plan *plan, const json_t *entry, const char *name) {
    plan_solver *solver = plan_append_solver(plan, name, manifest_text(entry, "name"));
    solver->absent = true;
    solver->command = json_string_value(manifest_at(entry, "external"));
    const json_t *domains = manifest_at(entry, "domains");
    for (size_t i = 0; sb_domain_at(i); i++) {
        for (size_t j = 0; j < json_array_size(domains); j++) {
            const char *domain = json_string_value(json_array_get(domains, j));
            solver->serves[i] |= domain && strcmp(domain, sb_domain_at(i)->name) == 0;
        }
    }
}

void resume_plan(experiment_state *experiment, const json_t *earlier) {
    run_plan *plan = &experiment->plan;
    const json_t *solvers = manifest_at(earlier, "plan.solvers");
    for (size_t i = 0; i < json_array_size(solvers); i++) {
        const json_t *entry = json_array_get(solvers, i);
        const char *name = manifest_text(entry, manifest_at(entry, "solver") ? "solver" : "name");
        // One name may stand for several entries, one for each allocator.
        sb_error unknown;
        if (i >= plan->solver_count &&
            (!plan_add_solver(plan, experiment->settings, name, &unknown) ||
             i >= plan->solver_count)) {
            add_absent(plan, entry, name);
        }
    }
    double repeats = manifest_number(earlier, "plan.repeats");
    if (repeats > plan->repeats && repeats <= MAX_RUNS) {
        plan->repeats = (uint32_t)repeats;
    }
}

static char *difference_at(const char *path, const json_t *earlier, const json_t *present) {
    return manifest_difference(earlier, "the folder", present, "this command", path);
}

static void refuse_difference(const char *folder, const char *what, char *difference) {
    if (difference) {
        die_at(EXIT_USAGE, folder, 0, "cannot resume, as %s changed: %s", what, difference);
    }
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
    refuse_difference(folder, "a solver", difference_at("plan.solvers", earlier, present));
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
}

void resume_manifest(const experiment_state *experiment, json_t *earlier, const json_t *present) {
    static const char *const fixed[][2] = {
        {"kind", "the kind of experiment"},
        {"format", "the result format"},
        {"build", "the build"},
        {"shard", "--shard"},
        {"plan.limits.time_s", "--time-limit"},
        {"plan.limits.nodes", "--node-limit"},
        {"plan.limits.memory_bytes", "--memory-limit"},
        {"plan.threads", "--threads"},
        {"plan.seed", "--seed"},
        {"plan.allocators", "--allocator"},
        {"plan.isolate", "--isolate"},
        {"allocator", "the allocator"},
    };
    const char *folder = experiment->settings->out;
    for (size_t i = 0; i < sizeof fixed / sizeof *fixed; i++) {
        refuse_difference(folder, fixed[i][1], difference_at(fixed[i][0], earlier, present));
    }
    check_corpora(folder, earlier, present);
    grow_plan(experiment, earlier, present);
    note_command(earlier, present);

    char *other_cpu = difference_at("machine.cpu", earlier, present);
    if (other_cpu) {
        message("times may not be comparable: %s", other_cpu);
    }
    free(other_cpu);
}

typedef struct row_marker {
    experiment_state *experiment;
    run_numbering numbering;
    bool *done;
} row_marker;

static bool mark_row(const void *row, void *context, sb_error *error) {
    const run_record *record = row;
    row_marker *marker = context;
    uint64_t instance = 0;
    uint64_t number = run_number(&marker->numbering, &record->id, &instance);
    if (number == NOT_PLANNED) {
        return refuse(error, "this run is not in the plan of %s", MANIFEST_FILE);
    }
    if (!marker->done[number]) {
        marker->done[number] = true;
        planned_run run = plan_run_at(&marker->experiment->plan, (uint32_t)number);
        tally_count(&marker->experiment->tally, &run, record);
    }
    return true;
}

size_t resume_rows(experiment_state *experiment, const json_t *manifest, bool *done) {
    const char *folder = experiment->settings->out;
    row_marker marker = {.experiment = experiment, .done = done};
    row_reader reader = {.visit = mark_row, .context = &marker, .require_line_end = true};
    if (numbering_make(manifest, &marker.numbering) && folder_has(folder, RUNS_FILE)) {
        folder_read_rows(folder, RUNS_FILE, &record_layout, &reader);
    }
    numbering_free(&marker.numbering);
    if (reader.whole_bytes > 0 && !reader.appendable) {
        die_at(EXIT_USAGE, folder, 0,
               "cannot resume, as the columns of %s were changed; 'searchbench merge --out NEW %s' "
               "writes a copy that can be resumed",
               RUNS_FILE, folder);
    }
    return reader.whole_bytes;
}

void resume_check_solvers(const run_plan *plan, const run_list *missing) {
    for (size_t i = 0; i < missing->count; i++) {
        const plan_solver *solver = plan_run_at(plan, missing->numbers[i]).solver;
        if (solver->absent) {
            die(EXIT_USAGE, "%s has runs to do; give its %s again", solver->name,
                solver->command ? "--external" : "--plugin");
        }
    }
}
