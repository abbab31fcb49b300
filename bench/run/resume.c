#include "run/resume.h"

#include "results/judge.h"
#include "results/manifest.h"

#define EARLIER "the folder"
#define PRESENT "this command"

static void add_absent(run_plan *plan, const solver_entry *entry) {
    plan_solver *solver = plan_append_solver(plan, entry->name, entry->label);
    solver->absent = entry;
    for (size_t i = 0; i < plan->corpus_count; i++) {
        solver->bindings[plan->corpora[i].puzzle].serves =
            solver_takes_corpus(entry, &plan->corpora[i].entry);
    }
}

void resume_plan(experiment_state *experiment) {
    run_plan *plan = &experiment->plan;
    const experiment_manifest *earlier = &experiment->resumed;
    for (size_t i = 0; i < earlier->solvers.count; i++) {
        const solver_entry *entry = &earlier->solvers.items[i];
        // One name may stand for several entries, one for each allocator.
        if (i >= plan->solver_count && settings_give(experiment->settings, entry)) {
            plan_add_solver(plan, experiment->settings, entry->name, &(sb_error){0});
        }
        if (i >= plan->solver_count) {
            add_absent(plan, entry);
        }
        plan->solvers[i].sweep = entry->sweep;
        plan->solvers[i].family = entry->family;
    }
    experiment->manifest->repeats = MAX(experiment->manifest->repeats, earlier->repeats);
}

static void tell_mismatch(const manifest_mismatch *mismatch, void *folder) {
    if (mismatch->fatal) {
        die_at(EXIT_USAGE, folder, 0, "cannot resume, as %s changed: %s", mismatch->what,
               mismatch->difference);
    }
    g_autofree char *subject =
        checked_format("warning: runs may not be comparable, as %s changed", mismatch->what);
    progress_tell_once(subject, mismatch->difference);
}

void resume_check_conditions(const experiment_state *experiment) {
    manifests_compare(FOR_RESUME, (named_manifest){&experiment->resumed, EARLIER},
                      (named_manifest){experiment->manifest, PRESENT}, tell_mismatch,
                      (void *)experiment->settings->out);
}

static void check_corpora(const char *folder, const experiment_manifest *earlier,
                          const experiment_manifest *present) {
    for (size_t i = 0; i < earlier->corpora.count; i++) {
        const corpus_entry *corpus = &earlier->corpora.items[i];
        const corpus_entry *match = manifest_corpus(present, corpus->name);
        if (match && !same_text(corpus->rules, match->rules)) {
            die_at(EXIT_USAGE, folder, 0, "cannot resume, as the puzzle %s changed",
                   corpus->domain);
        }
        if (!match || !same_text(corpus->digest, match->digest) ||
            !same_text(corpus->domain, match->domain)) {
            die_at(EXIT_USAGE, folder, 0, "cannot resume, as the corpus %s %s", corpus->name,
                   match ? "changed: its instances or answers differ" : "is not in this command");
        }
    }
    for (size_t i = 0; i < present->corpora.count; i++) {
        if (!manifest_corpus(earlier, present->corpora.items[i].name)) {
            die_at(EXIT_USAGE, folder, 0, "cannot resume, as the corpus %s is new",
                   present->corpora.items[i].name);
        }
    }
}

static bool has_plugin(const experiment_manifest *m, plugin_entry plugin) {
    bool found = false;
    for (size_t i = 0; i < m->plugins.count; i++) {
        found |= same_text(m->plugins.items[i].digest, plugin.digest);
    }
    return found;
}

// Workers load all the plugins, so the earlier ones return all together or not at all.
static void merge_plugins(const char *folder, experiment_manifest *earlier,
                          const experiment_manifest *present) {
    for (size_t i = 0; present->plugins.count > 0 && i < earlier->plugins.count; i++) {
        if (!has_plugin(present, earlier->plugins.items[i])) {
            die_at(EXIT_USAGE, folder, 0,
                   "cannot resume, as the plugin %s changed or is not in this command",
                   earlier->plugins.items[i].name ? earlier->plugins.items[i].name : "");
        }
    }
    for (size_t i = 0; i < present->plugins.count; i++) {
        if (!has_plugin(earlier, present->plugins.items[i])) {
            *PUSH(earlier->plugins) = present->plugins.items[i];
        }
    }
}

static json_t *or_new(json_t **value, json_t *(*make)(void)) {
    return *value = *value ? *value : checked(make());
}

static void note_command(experiment_manifest *earlier, const experiment_manifest *present) {
    json_t *all = manifest_json(present);
    json_t *note = checked(json_object());
    static const char *const members[] = {"command", "started", "machine", "execution"};
    for (size_t i = 0; i < sizeof members / sizeof *members; i++) {
        json_object_set(note, members[i], json_object_get(all, members[i]));
    }
    json_decref(all);
    json_array_append_new(or_new(&earlier->resumed, json_array), note);
    json_object_update(or_new(&earlier->directories, json_object), present->directories);
    json_object_update_missing(or_new(&earlier->program_files, json_object),
                               present->program_files);
}

static void take_over(experiment_state *experiment) {
    const char *folder = experiment->settings->out;
    experiment_manifest *earlier = &experiment->resumed;
    const experiment_manifest *present = experiment->manifest;
    resume_check_conditions(experiment);
    check_corpora(folder, earlier, present);
    merge_plugins(folder, earlier, present);
    if (present->solvers.count > earlier->solvers.count && present->shard_count > 1 &&
        present->repeats > 1) {
        die_at(EXIT_USAGE, folder, 0,
               "a new solver would move later repeats to other shards; merge the shards, then "
               "resume the merged folder");
    }
    if (present->solvers.count < earlier->solvers.count) {
        die_at(EXIT_USAGE, folder, 0, "cannot resume, as the solver %s is not in this command",
               earlier->solvers.items[present->solvers.count].label);
    }
    manifests_compare_solvers((named_manifest){earlier, EARLIER},
                              (named_manifest){present, PRESENT}, tell_mismatch, (void *)folder);
    note_command(earlier, present);
}

void resume_check_solvers(const run_plan *plan, const run_list *missing) {
    for (size_t i = 0; i < missing->count; i++) {
        const plan_solver *solver = plan_run_at(plan, missing->items[i]).solver;
        if (solver->absent) {
            die(EXIT_USAGE, "%s has runs to do; give its %s again", solver->name,
                solver->absent->program.command ? "--external" : "--plugin");
        }
    }
}

typedef struct row_marker {
    experiment_state *experiment;
    bool *done;
    size_t row_count;
} row_marker;

static bool mark_row(const void *row, void *context, sb_error *error) {
    row_marker *marker = context;
    run_plan *plan = &marker->experiment->plan;
    uint64_t number = planned_number(&plan->numbering, row, error);
    if (number == NOT_PLANNED) {
        return false;
    }
    if (marker->row_count++ == 0) {
        columns_gather(&plan->columns, row);
    }
    if (!marker->done[number]) {
        marker->done[number] = true;
        planned_run run = plan_run_at(plan, (uint32_t)number);
        tally_count(&marker->experiment->tally, &run, row);
        if (marker->experiment->observe) {
            marker->experiment->observe(marker->experiment->observer, &run, row);
        }
    }
    return true;
}

// Those of a run that goes again would mix with its new ones.
static bool has_row(const run_id *id, size_t source, void *context) {
    const row_marker *marker = context;
    uint64_t number = run_number(&marker->experiment->plan.numbering, id);
    (void)source;
    return number != NOT_PLANNED && marker->done[number];
}

earlier_rows resume_rows(experiment_state *experiment, bool *done) {
    const char *folder = experiment->settings->out;
    if (!experiment->resumed.document) {
        return (earlier_rows){0};
    }
    take_over(experiment);
    row_marker marker = {.experiment = experiment, .done = done};
    row_reader reader = {.visit = mark_row, .context = &marker, .require_line_end = true};
    if (folder_has(folder, RUNS_FILE)) {
        folder_read_rows(folder, RUNS_FILE, &record_layout, &reader);
    }
    for (detail_kind kind = 0; kind < DETAIL_KINDS && !experiment->settings->dry_run; kind++) {
        details_gather(folder, kind, (char *const *)&folder, 1, has_row, &marker);
    }
    return (earlier_rows){marker.row_count > 0 ? reader.whole_bytes : 0,
                          experiment->plan.columns.count, reader.appendable};
}

static bool copy_row(const void *row, void *copier, sb_error *error) {
    (void)error;
    copier_put(copier, row);
    return true;
}

void resume_begin_runs(experiment_state *experiment, earlier_rows rows) {
    const name_set *columns = &experiment->plan.columns;
    if (rows.whole_bytes == 0 || (rows.appendable && rows.column_count == columns->count)) {
        writer_begin_runs(&experiment->folder, columns, rows.whole_bytes);
        return;
    }
    row_copier copier = copier_open(experiment->folder.path, columns);
    row_reader reader = {
        .visit = copy_row, .context = &copier, .require_line_end = true, .quiet = true};
    folder_read_rows(experiment->folder.path, RUNS_FILE, &record_layout, &reader);
    writer_replace_runs(&experiment->folder, &copier);
}
