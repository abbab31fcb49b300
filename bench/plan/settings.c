#include "plan/settings.h"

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

const external_solver *settings_external(const run_settings *settings, const char *name) {
    for (size_t i = 0; i < settings->external_count; i++) {
        if (strcmp(settings->externals[i].name, name) == 0) {
            return &settings->externals[i];
        }
    }
    return NULL;
}

void settings_free(run_settings *settings) {
    text_list_free(&settings->solvers);
    text_list_free(&settings->plugins);
    text_list_free(&settings->allocators);
    for (size_t i = 0; i < settings->external_count; i++) {
        free(settings->externals[i].name);
    }
    free(settings->externals);
    free(settings->command);
}

run_resources resources_choose(const run_settings *settings, uint64_t earlier_limit) {
    int cores = available_cores();
    run_resources resources = {
        .jobs = settings->jobs ? settings->jobs : cores,
        .threads = settings->threads ? settings->threads : cores,
        .memory_limit = settings->memory_bytes ? settings->memory_bytes : earlier_limit,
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
    if (settings->memory_bytes == 0 && fitting > 0) {
        resources.jobs = (int)fitting;
        message("running %d at a time, to fit the memory limit that this experiment began with",
                resources.jobs);
    } else if (resources.memory_limit > available_memory() / (uint64_t)resources.jobs) {
        message("%d runs at the memory limit would need more memory than there is", resources.jobs);
    }
    return resources;
}
