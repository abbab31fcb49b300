// The earlier manifest fills in what the command leaves open. What cannot be restored is named on
// standard error.
#include "rerun/rerun.h"

#include "base/catalogue.h"
#include "base/machine.h"
#include "plan/sweeps.h"
#include "run/stored_inputs.h"
#include "stress/stress_test.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct restorer {
    const char *folder;
    experiment_manifest earlier;
    run_settings *settings;
    size_t missing; // Corpora and solvers that are left out.
} restorer;

// Why the folder has no copy of something.
static const char *absence(const restorer *r) {
    return folder_has(r->folder, STORED_FOLDER) ? "the folder holds only its digest"
                                                : "the folder has no " STORED_FOLDER
                                                  ", like all from release 1.0.0";
}

static bool is_replaced(const text_list *given, size_t given_count, plugin_entry plugin) {
    bool found = false;
    for (size_t i = 0; i < given_count; i++) {
        found |= same_text(basename(given->items[i]), plugin.name) ||
                 same_text(digest_of_file(given->items[i]).text, plugin.digest);
    }
    return found;
}

// Adds it to the settings at the last step. False if it is given up.
static bool restore_plugin(const restorer *r, plugin_entry plugin, loading_step step) {
    g_autofree char *path = stored_plugin_path(r->folder, plugin);
    sb_error error = {0};
    const char *cause = access(path, F_OK) != 0 ? absence(r)
                        : !same_text(digest_of_file(path).text, plugin.digest)
                            ? "its copy in the folder has changed"
                        : !addition_try(path, step, &error) ? error.cause
                                                            : NULL;
    const char *kind = strcasestr(basename(path), ".psvn") ? "puzzle" : "plugin";
    if (cause) {
        message("cannot restore the %s %s: %s; --%s gives one in its place", kind, basename(path),
                cause, kind);
    } else if (step + 1 == LOADING_STEPS) {
        text_list_add(&r->settings->plugins, path);
    }
    return !cause;
}

// Loads the user's plugins and puzzles, and the stored ones that they do not replace.
static void restore_plugins(const restorer *r) {
    run_settings *settings = r->settings;
    size_t given = settings->plugins.count;
    g_autofree bool *dropped = checked_calloc(r->earlier.plugins.count, sizeof *dropped);
    for (loading_step step = 0; step < LOADING_STEPS; step++) {
        for (size_t i = 0; i < given; i++) {
            addition_load(settings->plugins.items[i], step);
        }
        for (size_t i = 0; i < r->earlier.plugins.count; i++) {
            plugin_entry plugin = r->earlier.plugins.items[i];
            dropped[i] = dropped[i] || is_replaced(&settings->plugins, given, plugin) ||
                         !restore_plugin(r, plugin, step);
        }
    }
    settings->domain = settings->domain_name ? find_domain(settings->domain_name) : NULL;
}

// NULL if this build lacks it. A built-in puzzle never stands in for a user's.
static const sb_domain *puzzle_of(const corpus_entry *corpus) {
    const sb_domain *domain = sb_domain_named(corpus->domain);
    const char *rules = domain ? puzzle_rules(domain) : NULL;
    if (rules && !same_text(rules, corpus->rules)) {
        progress_tell_once(domain->name,
                           "this is not the puzzle of that name that the experiment had");
    }
    return rules || !corpus->rules ? domain : NULL;
}

// Moves the file that holds the entry's instances, if there is one, from the list to the plan.
static bool take_corpus(corpus_list *list, const corpus_entry *entry, run_plan *plan) {
    for (corpus_file *file = list->files; file < list->files + list->count; file++) {
        if (file->path && same_text(file->domain->name, entry->domain) && puzzle_of(entry) &&
            (same_text(digest_of_corpus(file).text, entry->digest) ||
             same_text(digest_of_instances(file).text, entry->instances_digest))) {
            if (entry->answers && !file->lengths) {
                message("cannot restore the .ans file of %s", entry->name);
            }
            plan_add_corpus(plan, entry->name, *file);
            *file = (corpus_file){0};
            return true;
        }
    }
    return false;
}

static bool take_stored(const restorer *r, size_t index, run_plan *plan) {
    const corpus_entry *entry = &r->earlier.corpora.items[index];
    const sb_domain *domain = puzzle_of(entry);
    g_autofree char *path = stored_corpus_path(r->folder, index, entry->name, entry->domain);
    corpus_list stored = {0};
    const char *cause = !domain                   ? "this build lacks its puzzle"
                        : access(path, F_OK) != 0 ? absence(r)
                                                  : NULL;
    if (!cause) {
        corpus_list_add(&stored, path, domain);
        cause = take_corpus(&stored, entry, plan) ? NULL : "its copy in the folder has changed";
    }
    if (cause) {
        message("cannot restore the corpus %s: %s; name its file after the folder", entry->name,
                cause);
    }
    corpus_list_free(&stored);
    return !cause;
}

// Takes each from the files that the user named, or else from the folder.
static void restore_corpora(restorer *r, run_plan *plan) {
    const run_settings *settings = r->settings;
    corpus_list given = {0};
    for (size_t i = 0; i < settings->corpora.count; i++) {
        corpus_list_add(&given, settings->corpora.items[i], settings->domain);
    }
    for (size_t i = 0; i < r->earlier.corpora.count; i++) {
        const corpus_entry *entry = &r->earlier.corpora.items[i];
        if (!is_printable_name(entry->name)) {
            die_at(EXIT_USAGE, r->folder, 0, "a corpus in %s has no name", MANIFEST_FILE);
        }
        if (!settings->domain || same_text(settings->domain->name, entry->domain)) {
            r->missing += !take_corpus(&given, entry, plan) && !take_stored(r, i, plan);
        }
    }
    for (size_t i = 0; i < given.count; i++) {
        if (given.files[i].path) {
            message_at(given.files[i].path, 0,
                       "not a corpus of this experiment, so it is left out");
        }
    }
    corpus_list_free(&given);
    if (plan->corpus_count == 0) {
        die_at(EXIT_USAGE, r->folder, 0, "no corpus is left to run");
    }
}

// A new --memory-limit takes the place of the budgets that it does not exceed.
static void restore_stress(const restorer *r) {
    experiment_manifest *m = &r->settings->manifest;
    for (size_t i = 0; i < r->earlier.budgets.count && i + 1 < MAX_BUDGETS; i++) {
        if (r->earlier.budgets.items[i] > 0 && r->earlier.budgets.items[i] < m->limits.bytes) {
            *PUSH(m->budgets) = r->earlier.budgets.items[i];
        }
    }
    *PUSH(m->budgets) = m->limits.bytes;
    const sb_domain *domain =
        r->earlier.corpora.count > 0 ? puzzle_of(r->earlier.corpora.items) : NULL;
    if (!domain || m->limits.bytes == 0) {
        die_at(EXIT_USAGE, r->folder, 0, "%s holds no step of a puzzle that this build has",
               MANIFEST_FILE);
    }
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach(m->steps.variant, key, value) {
        sb_error error = {0};
        domain = sb_domain_variant(domain, key,
                                   json_is_string(value) ? json_string_value(value) : "", &error);
        if (!domain) {
            die(EXIT_USAGE, "plan.steps.variant in %s: %s", MANIFEST_FILE, error.cause);
        }
    }
    r->settings->domain = domain;
}

static void restore_options(const restorer *r) {
    const experiment_manifest *earlier = &r->earlier;
    experiment_manifest *m = &r->settings->manifest;
    int cores = available_cores();
    manifest_inherit(m, earlier);
    m->repeats = MAX(earlier->repeats, 1);
    m->shard_count = MAX(earlier->shard_count, 1);
    m->shard_index = CLAMP(earlier->shard_index, 1, m->shard_count);
    m->seed = r->settings->seed_given ? m->seed : earlier->seed;
    m->warmup = m->warm_externals ? m->warmup : earlier->warmup;
    m->warm_externals |= earlier->warm_externals;
    // Another machine may lack the folder, or the cores.
    if (!m->limits.scratch && earlier->limits.scratch &&
        access(earlier->limits.scratch, W_OK | X_OK) == 0) {
        m->limits.scratch = earlier->limits.scratch;
    }
    if (r->settings->jobs == 0 && earlier->used.jobs < cores) {
        r->settings->jobs = earlier->used.jobs;
    }
    // A parallel solver's counts depend on its threads, so those stay even if they were a default.
    if (m->threads == 0 && (earlier->used.threads != cores || earlier->threads > 0)) {
        m->threads = earlier->used.threads;
    }
    if (manifest_is_stress(earlier)) {
        restore_stress(r);
    }
}

typedef struct directory_choice {
    const char *command;
    const char *best;
    size_t files;
} directory_choice;

static void offer_directory(directory_choice *choice, const char *path) {
    json_t *files = command_files(choice->command, path);
    size_t count = 0;
    for (void *file = json_object_iter(files); file; file = json_object_iter_next(files, file)) {
        count += !g_path_is_absolute(json_object_iter_key(file));
    }
    if (count > choice->files) {
        *choice = (directory_choice){choice->command, lasting(path), count};
    }
    json_decref(files);
}

// A project may have been copied with its results. So its scripts are looked for in each folder
// above those, under each ending of the original's path, and only then in the original.
static const char *directory_for(const restorer *r, const solver_entry *entry) {
    const char *original = json_string_value(json_object_get(r->earlier.directories, entry->name));
    directory_choice choice = {entry->program.command,
                               original && access(original, X_OK) == 0 ? lasting(original) : NULL,
                               0};
    g_autofree char *above = realpath(r->folder, NULL);
    for (char *slash; original && above && (slash = strrchr(above, '/')) && slash > above;) {
        *slash = '\0';
        for (const char *ending = original;; ending = strchrnul(ending + 1, '/')) {
            g_autofree char *path = checked_format("%s%s", above, ending);
            offer_directory(&choice, path);
            if (!*ending) {
                break;
            }
        }
    }
    offer_directory(&choice, original);
    return choice.best;
}

static void restore_external(const restorer *r, const solver_entry *entry) {
    const sb_domain *only =
        entry->domains.count == 1 ? sb_domain_named(entry->domains.items[0]) : NULL;
    external_solver *external =
        externals_add(&r->settings->externals, entry->name, entry->program.command, only);
    json_t *counters = external->program.counters;
    external->program = entry->program;
    external->program.counters = counters;
    external->restored = true;
    external->directory = directory_for(r, entry);
    const char *key = NULL;
    json_t *pattern = NULL;
    json_object_foreach(entry->program.counters, key, pattern) {
        if (json_is_string(pattern)) {
            json_object_set(counters, key, pattern);
        }
    }
}

static bool uses_key(const run_settings *settings, const char *key) {
    bool used = false;
    for (size_t i = 0; i < settings->solvers.count; i++) {
        used |= sweep_is_used(settings->solvers.items[i], key);
    }
    for (size_t i = 0; i < settings->externals.count; i++) {
        used |= sweep_is_used(settings->externals.items[i].program.command, key);
    }
    return used;
}

// So that --solvers or an --external can be given as it first was, without its --sweep.
static void restore_sweeps(const restorer *r) {
    json_t *sweeps = checked(json_object());
    for (size_t i = 0; i < r->earlier.solvers.count; i++) {
        const char *key = NULL;
        json_t *value = NULL;
        json_object_foreach(r->earlier.solvers.items[i].sweep, key, value) {
            if (json_is_string(value) && uses_key(r->settings, key)) {
                sweeps_add_value(sweeps, key, json_string_value(value));
            }
        }
    }
    json_object_update_missing(r->settings->sweeps, sweeps);
    json_decref(sweeps);
}

// Adds the earlier solvers called ALGORITHM:..., or all if that is NULL.
static bool add_variants(const restorer *r, const char *algorithm) {
    size_t length = algorithm ? strlen(algorithm) : 0;
    bool any = false;
    for (size_t i = 0; i < r->earlier.solvers.count; i++) {
        const char *name = r->earlier.solvers.items[i].name;
        if (!algorithm || (strncmp(name, algorithm, length) == 0 && name[length] == ':')) {
            text_list_add(&r->settings->solvers, name);
            any = true;
        }
    }
    return any;
}

// In --solvers, an algorithm that ran only with options stands for all those variants.
static void restore_solvers(const restorer *r) {
    run_settings *settings = r->settings;
    restore_sweeps(r);
    settings_expand_externals(settings);
    for (size_t i = 0; i < r->earlier.solvers.count; i++) {
        const solver_entry *entry = &r->earlier.solvers.items[i];
        if (entry->program.command && !externals_find(&settings->externals, entry->name)) {
            restore_external(r, entry);
        }
        if (entry->sweep && !json_object_get(settings->sweep_values, entry->name)) {
            json_object_set(settings->sweep_values, entry->name, entry->sweep);
            json_object_set_new(settings->families, entry->name, json_string(entry->family));
        }
    }
    settings_expand_solvers(settings);
    text_list asked = settings->solvers;
    settings->solvers = (text_list){0};
    for (size_t i = 0; i < asked.count; i++) {
        if (manifest_solver(&r->earlier, asked.items[i]) || !add_variants(r, asked.items[i])) {
            text_list_add(&settings->solvers, asked.items[i]);
        }
    }
    if (asked.count == 0) {
        add_variants(r, NULL);
    }
    for (size_t i = 0; i < settings->externals.count; i++) {
        const external_solver *external = &settings->externals.items[i];
        if (asked.count == 0) {
            text_list_add(&settings->solvers, external->name);
        }
        if (external->restored && text_list_has(&settings->solvers, external->name)) {
            message(
                "cannot restore the external program %s; its command runs as it stands, in %s: %s",
                external->name, external->directory ? external->directory : "this folder",
                external->program.command);
        }
    }
    text_list_free(&asked);
}

// A solver that the user named must exist.
static void add_solvers(restorer *r, run_plan *plan, bool are_named) {
    for (size_t i = 0; i < r->settings->solvers.count; i++) {
        const char *name = r->settings->solvers.items[i];
        const solver_entry *entry = manifest_solver(&r->earlier, name);
        sb_error error = {.cause = "its plugin is missing"};
        if ((entry && !settings_give(r->settings, entry)) ||
            !plan_add_solver(plan, r->settings, name, &error)) {
            if (are_named) {
                die(EXIT_USAGE, "%s: %s", name, error.cause);
            }
            message("cannot restore the solver %s: %s", name, error.cause);
            r->missing++;
        }
    }
    if (plan->solver_count == 0) {
        die(EXIT_USAGE, "no solver is left to run");
    }
}

static void tell_difference(const manifest_mismatch *mismatch, void *context) {
    (void)context;
    message("%s differs: %s", mismatch->what, mismatch->difference);
}

int rerun_experiment(const char *folder, run_settings *settings) {
    restorer r = {folder, .settings = settings};
    manifest_load(folder, &r.earlier);
    if (r.earlier.flaw) {
        die_at(EXIT_USAGE, folder, 0, "%s in %s is out of range", r.earlier.flaw, MANIFEST_FILE);
    }
    if (r.earlier.solvers.count == 0) {
        die_at(EXIT_USAGE, folder, 0, "not a result folder: it has no %s with a plan",
               MANIFEST_FILE);
    }
    bool are_named = settings->solvers.count > 0;
    bool is_stress = manifest_is_stress(&r.earlier);
    restore_plugins(&r);
    restore_options(&r);
    restore_solvers(&r);
    experiment_state experiment;
    experiment_begin(&experiment, settings);
    if (is_stress) {
        stress_choose_puzzle(&experiment);
    } else {
        restore_corpora(&r, &experiment.plan);
    }
    add_solvers(&r, &experiment.plan, are_named);
    if (experiment_find_resumed(&experiment) && is_stress) {
        steps_restore(&experiment);
    }
    experiment_complete_plan(&experiment, &r.earlier);
    manifests_compare(FOR_JOINED_REPORT, (named_manifest){&r.earlier, folder},
                      (named_manifest){experiment.manifest, "this command"}, tell_difference, NULL);
    (is_stress ? stress_perform : experiment_perform)(&experiment);
    int status = experiment_end(&experiment);
    manifest_free(&r.earlier);
    if (r.missing > 0) {
        message("corpora and solvers that could not be restored, and were left out: %zu",
                r.missing);
    }
    return r.missing > 0 ? EXIT_FAILED : status;
}
