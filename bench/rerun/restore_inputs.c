#include "rerun/restore.h"

#include "base/additions.h"
#include "base/catalogue.h"
#include "base/memory.h"
#include "base/progress.h"
#include "base/strings.h"
#include "results/conditions.h"
#include "run/stored_inputs.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// Why the folder has no copy of something.
static const char *absence(earlier_experiment earlier) {
    return folder_has(earlier.folder, STORED_FOLDER) ? "the folder holds only its digest"
                                                     : "the folder has no " STORED_FOLDER
                                                       ", like all from release 1.0.0";
}

static bool is_replaced(const text_list *given, size_t given_count, const json_t *plugin) {
    for (size_t i = 0; i < given_count; i++) {
        if (strcmp(basename(given->items[i]), manifest_text(plugin, "name")) == 0 ||
            strcmp(digest_of_file(given->items[i]).text, manifest_text(plugin, "digest")) == 0) {
            return true;
        }
    }
    return false;
}

// Adds it to `plugins` at the last step. False if it is given up.
static bool restore_plugin(earlier_experiment earlier, const json_t *plugin, loading_step step,
                           text_list *plugins) {
    const char *name = manifest_text(plugin, "name");
    char *path = stored_plugin_path(earlier.folder, name, manifest_text(plugin, "digest"));
    sb_error error = {0};
    const char *cause = access(path, F_OK) != 0 ? absence(earlier)
                        : strcmp(digest_of_file(path).text, manifest_text(plugin, "digest")) != 0
                            ? "its copy in the folder has changed"
                        : !addition_try(path, step, &error) ? error.cause
                                                            : NULL;
    const char *kind = strcasestr(name, ".psvn") ? "puzzle" : "plugin";
    if (cause) {
        message("cannot restore the %s %s: %s; --%s gives one in its place", kind, name, cause,
                kind);
    } else if (step + 1 == LOADING_STEPS) {
        text_list_add(plugins, path, strlen(path));
    }
    free(path);
    return !cause;
}

void restore_plugins(earlier_experiment earlier, run_settings *settings) {
    size_t given = settings->plugins.count;
    const json_t *plugins = manifest_at(earlier.manifest, "plan.plugins");
    bool *dropped = checked_calloc(json_array_size(plugins) + 1, sizeof *dropped);
    for (loading_step step = 0; step < LOADING_STEPS; step++) {
        for (size_t i = 0; i < given; i++) {
            addition_load(settings->plugins.items[i], step);
        }
        for (size_t i = 0; i < json_array_size(plugins); i++) {
            const json_t *plugin = json_array_get(plugins, i);
            dropped[i] = dropped[i] || is_replaced(&settings->plugins, given, plugin) ||
                         !restore_plugin(earlier, plugin, step, &settings->plugins);
        }
    }
    free(dropped);
    settings->domain = settings->domain_name ? find_domain(settings->domain_name) : NULL;
}

const sb_domain *restore_puzzle(const json_t *corpus) {
    const sb_domain *domain = sb_domain_named(manifest_text(corpus, "domain"));
    const char *rules = domain ? puzzle_rules(domain) : NULL;
    const char *earlier = manifest_text(corpus, "rules");
    if (rules && strcmp(rules, earlier) != 0) {
        progress_tell_once(domain->name,
                           "this is not the puzzle of that name that the experiment had");
    }
    return rules || *earlier == '\0' ? domain : NULL;
}

static bool is_corpus(const corpus_file *file, const json_t *entry) {
    const char *instances = corpus_instances_digest(entry);
    return file->path && strcmp(file->domain->name, manifest_text(entry, "domain")) == 0 &&
           restore_puzzle(entry) &&
           (strcmp(digest_of_corpus(file).text, manifest_text(entry, "digest")) == 0 ||
            (instances && strcmp(digest_of_instances(file).text, instances) == 0));
}

// Moves the file that holds the entry's instances, if there is one, from the list to the plan.
static bool take_corpus(corpus_list *list, const json_t *entry, run_plan *plan) {
    for (size_t i = 0; i < list->count; i++) {
        if (is_corpus(&list->files[i], entry)) {
            const char *name = manifest_text(entry, "name");
            if (json_is_true(manifest_at(entry, "answers")) && !list->files[i].lengths) {
                message("cannot restore the .ans file of %s", name);
            }
            plan_add_corpus(plan, checked_strdup(name), list->files[i]);
            list->files[i] = (corpus_file){0};
            return true;
        }
    }
    return false;
}

static bool take_stored(earlier_experiment earlier, size_t index, const json_t *entry,
                        run_plan *plan) {
    const char *name = manifest_text(entry, "name");
    const sb_domain *domain = restore_puzzle(entry);
    char *path = stored_corpus_path(earlier.folder, index, name, manifest_text(entry, "domain"));
    corpus_list stored = {0};
    const char *cause = !domain                   ? "this build lacks its puzzle"
                        : access(path, F_OK) != 0 ? absence(earlier)
                                                  : NULL;
    if (!cause) {
        corpus_list_add(&stored, path, domain);
        cause = take_corpus(&stored, entry, plan) ? NULL : "its copy in the folder has changed";
    }
    if (cause) {
        message("cannot restore the corpus %s: %s; name its file after the folder", name, cause);
    }
    corpus_list_free(&stored);
    free(path);
    return !cause;
}

size_t restore_corpora(earlier_experiment earlier, const run_settings *settings, run_plan *plan) {
    corpus_list given = {0};
    for (size_t i = 0; i < settings->corpora.count; i++) {
        corpus_list_add(&given, settings->corpora.items[i], settings->domain);
    }
    size_t missing = 0;
    const json_t *corpora = manifest_at(earlier.manifest, "plan.corpora");
    for (size_t i = 0; i < json_array_size(corpora); i++) {
        const json_t *entry = json_array_get(corpora, i);
        if (!is_printable_name(manifest_text(entry, "name"))) {
            die_at(EXIT_USAGE, earlier.folder, 0, "a corpus in %s has no name", MANIFEST_FILE);
        }
        if (!settings->domain ||
            strcmp(settings->domain->name, manifest_text(entry, "domain")) == 0) {
            missing += !take_corpus(&given, entry, plan) && !take_stored(earlier, i, entry, plan);
        }
    }
    for (size_t i = 0; i < given.count; i++) {
        if (given.files[i].path) {
            message_at(given.files[i].path, 0,
                       "not a corpus of this experiment, so it is left out");
        }
    }
    corpus_list_free(&given);
    return missing;
}
