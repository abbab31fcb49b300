#include "rerun/restore.h"

#include "base/memory.h"
#include "plan/sweeps.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static char *copy_or_null(const json_t *text) {
    return json_is_string(text) ? checked_strdup(json_string_value(text)) : NULL;
}

static void restore_external(earlier_experiment earlier, const json_t *entry, external_list *list) {
    const char *name = solver_entry_name(entry);
    const json_t *domains = manifest_at(entry, "domains");
    const char *only =
        json_array_size(domains) == 1 ? json_string_value(json_array_get(domains, 0)) : NULL;
    external_solver *external = externals_add(list, name, manifest_text(entry, "external"),
                                              only ? sb_domain_named(only) : NULL);
    external->restored = true;
    external->bound = json_is_string(manifest_at(entry, "bound"))
                          ? INFINITY
                          : fmax(1, manifest_number(entry, "bound"));
    external->answer = copy_or_null(manifest_at(entry, "answer"));
    external->directory =
        copy_or_null(json_object_get(manifest_at(earlier.manifest, "directories"), name));
    if (external->directory && access(external->directory, X_OK) != 0) {
        free(external->directory);
        external->directory = NULL;
    }
    const char *key = NULL;
    json_t *pattern = NULL;
    json_object_foreach(manifest_at(entry, "counters"), key, pattern) {
        if (json_is_string(pattern)) {
            json_object_set(external->counters, key, pattern);
        }
    }
}

static bool lists_use_key(const text_list *lists, const char *key) {
    char *placeholder = checked_format("{%s}", key);
    bool used = false;
    for (size_t i = 0; i < lists->count; i++) {
        used |= strstr(lists->items[i], placeholder) != NULL;
    }
    free(placeholder);
    return used;
}

// So that --solvers or an --external can be given as it first was, without its --sweep.
static void restore_sweeps(const json_t *entries, run_settings *settings) {
    text_list templates = {0};
    for (size_t i = 0; i < settings->externals.count; i++) {
        const char *command = settings->externals.items[i].command;
        text_list_add(&templates, command, strlen(command));
    }
    json_t *earlier = checked(json_object());
    for (size_t i = 0; i < json_array_size(entries); i++) {
        const char *key = NULL;
        json_t *value = NULL;
        json_object_foreach(manifest_at(json_array_get(entries, i), "sweep"), key, value) {
            if (json_is_string(value) &&
                (lists_use_key(&settings->solvers, key) || lists_use_key(&templates, key))) {
                sweeps_add_value(earlier, key, json_string_value(value));
            }
        }
    }
    json_object_update_missing(settings->sweeps, earlier);
    json_decref(earlier);
    text_list_free(&templates);
}

// Adds the earlier solvers called ALGORITHM:..., or all if that is NULL.
static bool add_variants(const json_t *entries, const char *algorithm, text_list *solvers) {
    size_t length = algorithm ? strlen(algorithm) : 0;
    bool any = false;
    for (size_t i = 0; i < json_array_size(entries); i++) {
        const char *name = solver_entry_name(json_array_get(entries, i));
        if (!algorithm || (strncmp(name, algorithm, length) == 0 && name[length] == ':')) {
            text_list_add(solvers, name, strlen(name));
            any = true;
        }
    }
    return any;
}

static void choose_solvers(const json_t *entries, run_settings *settings) {
    text_list asked = settings->solvers;
    settings->solvers = (text_list){0};
    for (size_t i = 0; i < asked.count; i++) {
        if (solver_entry_named(entries, asked.items[i]) ||
            !add_variants(entries, asked.items[i], &settings->solvers)) {
            text_list_add(&settings->solvers, asked.items[i], strlen(asked.items[i]));
        }
    }
    if (asked.count == 0) {
        add_variants(entries, NULL, &settings->solvers);
    }
    for (size_t i = 0; i < settings->externals.count; i++) {
        const external_solver *external = &settings->externals.items[i];
        if (asked.count == 0) {
            text_list_add(&settings->solvers, external->name, strlen(external->name));
        }
        if (external->restored && text_list_has(&settings->solvers, external->name)) {
            message("cannot restore the external program %s; its command runs as it stands, in %s: "
                    "%s",
                    external->name, external->directory ? external->directory : "this folder",
                    external->command);
        }
    }
    text_list_free(&asked);
}

bool restore_solvers(earlier_experiment earlier, run_settings *settings) {
    const json_t *entries = manifest_at(earlier.manifest, "plan.solvers");
    bool all = settings->solvers.count == 0;
    restore_sweeps(entries, settings);
    settings_expand_externals(settings);
    for (size_t i = 0; i < json_array_size(entries); i++) {
        const json_t *entry = json_array_get(entries, i);
        const char *name = solver_entry_name(entry);
        if (manifest_at(entry, "external") && !externals_find(&settings->externals, name)) {
            restore_external(earlier, entry, &settings->externals);
        }
        if (manifest_at(entry, "sweep") && !json_object_get(settings->sweep_values, name)) {
            json_object_set(settings->sweep_values, name, manifest_at(entry, "sweep"));
        }
    }
    settings_expand_solvers(settings);
    choose_solvers(entries, settings);
    return all;
}
