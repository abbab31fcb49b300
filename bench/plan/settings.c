#include "plan/settings.h"

#include "base/additions.h"
#include "base/catalogue.h"
#include "base/machine.h"
#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

bool text_list_has(const text_list *list, const char *text) {
    for (size_t i = 0; i < list->count; i++) {
        if (strcmp(list->items[i], text) == 0) {
            return true;
        }
    }
    return false;
}

void text_list_add(text_list *list, const char *text, size_t length) {
    char *copy = checked(strndup(text, length));
    if (text_list_has(list, copy)) {
        free(copy);
        return;
    }
    list->items = checked_realloc(list->items, list->count + 1, sizeof *list->items);
    list->items[list->count++] = copy;
}

void text_list_free(text_list *list) {
    for (size_t i = 0; i < list->count; i++) {
        free(list->items[i]);
    }
    free(list->items);
    *list = (text_list){0};
}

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

void settings_free(run_settings *settings) {
    text_list_free(&settings->corpora);
    text_list_free(&settings->plugins);
    text_list_free(&settings->puzzles);
    text_list_free(&settings->allocators);
    text_list_free(&settings->solvers);
    text_list_free(&settings->bounds);
    text_list_free(&settings->answers);
    text_list_free(&settings->counters);
    externals_free(&settings->externals);
    json_decref(settings->sweeps);
    json_decref(settings->sweep_values);
    free(settings->command);
}

run_resources resources_choose(const run_settings *settings, uint64_t earlier_limit) {
    int cores = available_cores();
    run_resources resources = {
        .jobs = settings->jobs ? settings->jobs : cores,
        .threads = settings->threads ? settings->threads : cores,
        .memory_limit = settings->limits.bytes ? settings->limits.bytes : earlier_limit,
    };
    if (resources.memory_limit == 0) {
        resources.memory_limit = default_memory_limit(resources.jobs);
    }
    if (settings->jobs > cores) {
        message("%d jobs share %d cores, so wall times will be too long", settings->jobs, cores);
    }

    uint64_t fitting = default_memory_limit(1) / resources.memory_limit;
    if (fitting >= (uint64_t)resources.jobs) {
        return resources;
    }
    if (settings->limits.bytes == 0 && fitting > 0) {
        resources.jobs = (int)fitting;
        message("running %d at a time, to fit the memory limit that this experiment began with",
                resources.jobs);
    } else if (resources.memory_limit > available_memory() / (uint64_t)resources.jobs) {
        message("%d runs at the memory limit would need more memory than there is", resources.jobs);
    }
    return resources;
}
