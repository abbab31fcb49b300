#include "plan/settings.h"

#include "base/catalogue.h"
#include "base/machine.h"
#include "base/memory.h"
#include "plan/sweeps.h"

#include <stdlib.h>
#include <string.h>

static const sb_domain *take_puzzle(const char *path) {
    const sb_domain *puzzle = puzzle_of_file(path);
    if (!puzzle) {
        die_at(EXIT_USAGE, path, 0, "this plugin holds no puzzle; give it with --plugin");
    }
    puzzle_tell_warnings(puzzle);
    return puzzle;
}

void settings_load_puzzles(run_settings *settings) {
    additions_load(settings->plugins.items, settings->plugins.count);
    settings->domain = settings->domain_name ? find_domain(settings->domain_name) : NULL;
    for (size_t i = 0; i < settings->puzzles.count; i++) {
        const sb_domain *puzzle = take_puzzle(settings->puzzles.items[i]);
        if (settings->puzzles.count > 1) {
            continue;
        }
        if (settings->domain && settings->domain != puzzle) {
            die(EXIT_USAGE, "--puzzle gives %s, but --domain names %s", puzzle->name,
                settings->domain->name);
        }
        settings->domain = puzzle;
    }
}

void settings_expand(run_settings *settings) {
    settings_expand_externals(settings);
    settings_expand_solvers(settings);
}

bool settings_give(const run_settings *settings, const solver_entry *entry) {
    if (entry->program.command) {
        return externals_find(&settings->externals, entry->name) != NULL;
    }
    text_list plugins = plugins_of_solver(entry->name);
    bool has_all = plugins.count >= MAX(entry->libraries.count, entry->is_plugin);
    text_list_free(&plugins);
    return has_all;
}

void settings_free(run_settings *settings) {
    text_list_free(&settings->corpora);
    text_list_free(&settings->plugins);
    text_list_free(&settings->puzzles);
    text_list_free(&settings->solvers);
    for (size_t i = 0; i < DESCRIPTION_KINDS; i++) {
        text_list_free(&settings->descriptions[i]);
    }
    externals_free(&settings->externals);
    json_decref(settings->sweeps);
    json_decref(settings->sweep_values);
    json_decref(settings->families);
    manifest_free(&settings->manifest);
}

void settings_share_machine(run_settings *settings, uint64_t earlier_limit) {
    experiment_manifest *m = &settings->manifest;
    int cores = available_cores();
    int jobs = affordable_threads(settings->jobs ? settings->jobs : cores, "--jobs");
    uint64_t limit = m->limits.bytes ? m->limits.bytes : earlier_limit;
    limit = limit ? limit : default_memory_limit(jobs);
    if (jobs > cores) {
        message("%d jobs share %d cores, so wall times will be too long", jobs, cores);
    }
    uint64_t fitting = default_memory_limit(1) / limit;
    if (fitting < (uint64_t)jobs && m->limits.bytes == 0 && fitting > 0) {
        jobs = (int)fitting;
        message("running %d at a time, to fit the memory limit that this experiment began with",
                jobs);
    } else if (limit > available_memory() / (uint64_t)jobs) {
        message("%d runs at the memory limit would need more memory than there is", jobs);
    }
    m->used.jobs = jobs;
    m->used.threads = affordable_threads(m->threads ? m->threads : cores, "--threads");
    m->used.memory_limit = limit;
}

static const char *undefined_key(const run_settings *settings, const char *text) {
    const char *at = next_placeholder(text);
    while (at && json_object_getn(settings->sweeps, at + 1, key_length(at + 1))) {
        at = next_placeholder(at + 1);
    }
    return at ? at + 1 : NULL;
}

static void refuse_undefined_key(const run_settings *settings, const char *name) {
    const char *key = undefined_key(settings, name);
    if (key) {
        int length = (int)key_length(key);
        die(EXIT_USAGE, "%s holds {%.*s}; give its values with --sweep %.*s=V1,V2,...", name,
            length, key, length, key);
    }
}

// Braces are common in commands, as in awk '{print}', so there an unknown key is only mentioned.
static void check_external_keys(const run_settings *settings, const external_solver *external) {
    bool sweeping = json_object_size(settings->sweeps) > 0;
    if (sweeping) {
        refuse_undefined_key(settings, external->name);
    }
    const char *key =
        undefined_key(settings, sweeping ? external->program.command : external->name);
    if (key) {
        message("%s: no --sweep gives values to {%.*s}, so it stays as it is", external->name,
                (int)key_length(key), key);
    }
}

// A key that only the command holds joins the name, as a parameter would: NAME:KEY=VALUE.
static char *swept_name(const run_settings *settings, const char *written, json_t *point) {
    json_t *in_name = sweep_points(settings->sweeps, written, "");
    char *name = sweep_fill(written, point);
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach(point, key, value) {
        if (!json_object_get(json_array_get(in_name, 0), key)) {
            char *longer = checked_format("%s%c%s=%s", name, strchr(name, ':') ? '+' : ':', key,
                                          json_string_value(value));
            free(name);
            name = longer;
        }
    }
    json_decref(in_name);
    return name;
}

static void note_point(run_settings *settings, const char *name, const char *written,
                       json_t *point) {
    if (json_object_size(point) > 0) {
        json_object_set_new(settings->families, name, json_string(written));
        json_object_set(settings->sweep_values, name, point);
    }
}

static void expand_external(run_settings *settings, const external_solver *written) {
    check_external_keys(settings, written);
    json_t *points = sweep_points(settings->sweeps, written->name, written->program.command);
    for (size_t i = 0; i < json_array_size(points); i++) {
        json_t *point = json_array_get(points, i);
        g_autofree char *name = swept_name(settings, written->name, point);
        g_autofree char *command = sweep_fill(written->program.command, point);
        external_solver *external =
            externals_add(&settings->externals, name, command, written->domain);
        external->written = written->name;
        note_point(settings, name, written->name, point);
    }
    json_decref(points);
}

void settings_expand_externals(run_settings *settings) {
    external_list written = settings->externals;
    settings->externals = (external_list){0};
    for (size_t i = 0; i < written.count; i++) {
        external_find_puzzle(&written.items[i]);
        expand_external(settings, &written.items[i]);
    }
    externals_free(&written);
}

static size_t longer_name(const char *list, const char *name, size_t length) {
    size_t whole = strlen(name);
    bool fits = strncmp(list, name, whole) == 0 && (list[whole] == ',' || list[whole] == '\0');
    return fits && whole > length ? whole : length;
}

// An external solver's name may hold commas.
static size_t first_name_length(const external_list *externals, const char *list) {
    size_t length = strcspn(list, ",");
    for (size_t i = 0; i < externals->count; i++) {
        length = longer_name(list, externals->items[i].name, length);
        length = longer_name(list, externals->items[i].written, length);
    }
    return length;
}

static void choose(run_settings *settings, const char *name) {
    text_list_add(&settings->solvers, name);
    if (settings->solvers.count > MAX_SOLVERS) {
        die(EXIT_USAGE, "--solvers comes to more than the limit of %d solvers", MAX_SOLVERS);
    }
}

static bool choose_externals(run_settings *settings, const char *name) {
    bool found = false;
    for (size_t i = 0; i < settings->externals.count; i++) {
        const external_solver *external = &settings->externals.items[i];
        if (strcmp(external->name, name) == 0 || strcmp(external->written, name) == 0) {
            choose(settings, external->name);
            found = true;
        }
    }
    return found;
}

static void choose_sweep(run_settings *settings, const char *written) {
    refuse_undefined_key(settings, written);
    json_t *points = sweep_points(settings->sweeps, written, "");
    for (size_t i = 0; i < json_array_size(points); i++) {
        g_autofree char *name = sweep_fill(written, json_array_get(points, i));
        choose(settings, name);
        note_point(settings, name, written, json_array_get(points, i));
    }
    json_decref(points);
}

static void choose_from_list(run_settings *settings, const char *list) {
    const char *rest = list;
    do {
        rest += strspn(rest, " ");
        size_t length = first_name_length(&settings->externals, rest);
        if (length == 0) {
            die(EXIT_USAGE, "--solvers has an empty name in '%s'", list);
        }
        g_autofree char *name = checked(strndup(rest, length));
        if (!choose_externals(settings, name)) {
            choose_sweep(settings, name);
        }
        rest += length;
    } while (*rest++ == ',');
}

static void refuse_unused_key(const run_settings *settings, const char *key) {
    const char *name = NULL;
    json_t *point = NULL;
    json_object_foreach(settings->sweep_values, name, point) {
        if (json_object_get(point, key)) {
            return;
        }
    }
    die(EXIT_USAGE, "--sweep %s changes nothing: put {%s} in --solvers or in an --external", key,
        key);
}

void settings_expand_solvers(run_settings *settings) {
    text_list lists = settings->solvers;
    settings->solvers = (text_list){0};
    for (size_t i = 0; i < lists.count; i++) {
        choose_from_list(settings, lists.items[i]);
    }
    text_list_free(&lists);

    const char *key = NULL;
    json_t *values = NULL;
    json_object_foreach(settings->sweeps, key, values) {
        refuse_unused_key(settings, key);
    }
    for (description_kind kind = 0; kind < DESCRIPTION_KINDS; kind++) {
        for (size_t i = 0; i < settings->descriptions[kind].count; i++) {
            externals_describe(&settings->externals, kind, settings->descriptions[kind].items[i],
                               settings->sweep_values);
        }
    }
}
