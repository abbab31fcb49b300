#include "process/allocators.h"

#include "base/memory.h"
#include "base/typed.h"
#include "process/launch.h"

#include <stdlib.h>
#include <string.h>

#define TRIAL_S 60
#define WITH_SETTINGS "jemalloc:"

static bool has_settings(const char *allocator) {
    return strncmp(allocator, WITH_SETTINGS, strlen(WITH_SETTINGS)) == 0;
}

static bool is_further_setting(const char *item) {
    return item[strcspn(item, ":,")] == ':' && !has_settings(item);
}

void allocators_add(text_list *allocators, const char *list) {
    for (const char *start = list;;) {
        const char *end = strchrnul(start, ',');
        while (*end && has_settings(start) && is_further_setting(end + 1)) {
            end = strchrnul(end + 1, ',');
        }
        g_autofree char *name = checked(strndup(start, (size_t)(end - start)));
        text_list_add(allocators, name);
        if (!*end) {
            return;
        }
        start = end + 1;
    }
}

bool allocators_need_processes(const text_list *allocators) {
    return allocators->count > 1 || has_settings(allocators->items[0]);
}

void allocator_select(const char *allocator) {
    if (!is_printable_name(allocator) ||
        !sb_allocator_select(has_settings(allocator) ? "jemalloc" : allocator)) {
        die(EXIT_USAGE,
            "this build has no allocator '%s'; the forms are system, jemalloc and "
            "jemalloc:KEY:VALUE[,KEY:VALUE]...",
            allocator);
    }
}

// A later setting overrides an earlier one. Without abort_conf, jemalloc would pass over a typo.
char *allocator_environment(const char *allocator) {
    const char *inherited = getenv("MALLOC_CONF");
    inherited = inherited ? inherited : "";
    if (!has_settings(allocator)) {
        return checked_format("MALLOC_CONF=%s", inherited);
    }
    return checked_format("MALLOC_CONF=abort_conf:true,%s%s%s", inherited, *inherited ? "," : "",
                          allocator + strlen(WITH_SETTINGS));
}

static void try_settings(const char *allocator) {
    g_autofree char *environment = allocator_environment(allocator);
    const char *arguments[] = {environment, THIS_PROGRAM, WORKER_COMMAND, NULL};
    guarded_process trial = {0};
    if (!guarded_run(&trial, &(run_request){.tables = {.seconds = TRIAL_S, .bytes = BASE_BYTES}},
                     NULL, arguments)) {
        exit(EXIT_FAILED);
    }
    const exchange *shared = trial.shared;
    captured_text errors = capture_text(&shared->errors);
    const char *complaint = strstr(errors.bytes, "<jemalloc>: ");
    if (complaint || shared->report.wait_status != 0) {
        complaint = complaint ? complaint : "a process with them did not start";
        die(EXIT_USAGE, "bad settings in the allocator '%s': %.*s", allocator,
            (int)strcspn(complaint, "\n"), complaint);
    }
    free(errors.bytes);
    guarded_close(&trial);
}

void allocators_check(const text_list *allocators) {
    for (size_t i = 0; i < allocators->count; i++) {
        allocator_select(allocators->items[i]);
        if (has_settings(allocators->items[i])) {
            try_settings(allocators->items[i]);
        }
    }
    allocator_select(allocators->items[0]);
}
