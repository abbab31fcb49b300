#include "run/manifest_json.h"

#include "base/build_info.h"
#include "base/machine.h"
#include "base/memory.h"
#include "process/exchange.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// JSON cannot hold text that is not UTF-8.
static json_t *text_or_null(const char *text) {
    json_t *value = text && *text ? json_string(text) : NULL;
    return value ? value : json_null();
}

static json_t *count_or_null(uint64_t count) {
    return count ? json_integer((json_int_t)count) : json_null();
}

static json_t *command_json(char **arguments) {
    json_t *command = json_pack("[s]", "searchbench");
    for (; *arguments; arguments++) {
        json_array_append_new(command, text_or_null(*arguments));
    }
    return command;
}

static json_t *plugins_json(const experiment_state *experiment) {
    json_t *plugins = json_array();
    for (size_t i = 0; i < experiment->settings->plugins.count; i++) {
        const char *name = basename(experiment->settings->plugins.items[i]);
        json_array_append_new(plugins, json_pack("{so ss}", "name", text_or_null(name), "digest",
                                                 experiment->plugin_digests[i].text));
    }
    return plugins;
}

static json_t *plan_json(const experiment_state *experiment) {
    const run_settings *settings = experiment->settings;
    const run_limits *limits = &settings->limits;
    json_t *allocators = json_array();
    for (size_t i = 0; i < settings->allocators.count; i++) {
        json_array_append_new(allocators, json_string(settings->allocators.items[i]));
    }
    json_t *budgets = settings->budget_count ? json_array() : NULL;
    for (size_t i = 0; i < settings->budget_count; i++) {
        json_array_append_new(budgets, count_or_null(settings->budgets[i]));
    }
    // clang-format off
    json_t *choices = json_pack("{so sI s{so so* so so so* so* so*} so sb so so*}",
        "allocators", allocators,
        "seed", (json_int_t)settings->seed,
        "limits",
            "time_s", manifest_real(limits->seconds),
            "cpu_s", limits->cpu_seconds > 0 ? manifest_real(limits->cpu_seconds) : NULL,
            "nodes", count_or_null(limits->nodes),
            "memory_bytes", count_or_null(limits->bytes),
            "disk_bytes", limits->disk_bytes ? count_or_null(limits->disk_bytes) : NULL,
            "table_time_s", limits->table_seconds > 0 ? manifest_real(limits->table_seconds) : NULL,
            "table_memory_bytes", limits->table_bytes ? count_or_null(limits->table_bytes) : NULL,
        "threads", count_or_null((uint64_t)settings->threads),
        "isolate", settings->isolate,
        "plugins", plugins_json(experiment),
        "budgets", budgets);
    // clang-format on
    json_t *plan = json_copy(experiment->plan.listing);
    json_object_update_new(plan, choices);
    return plan;
}

static json_t *cpu_json(void) {
    FILE *in = fopen("/proc/cpuinfo", "re");
    if (!in) {
        return json_null();
    }
    char *name = processor_name(in);
    json_t *cpu = text_or_null(name);
    free(name);
    fclose(in);
    return cpu;
}

// Where each external program runs, or NULL if there is none.
static json_t *directories_json(const external_list *externals) {
    char *current = getcwd(NULL, 0);
    json_t *directories = externals->count > 0 ? json_object() : NULL;
    for (size_t i = 0; i < externals->count; i++) {
        const external_solver *external = &externals->items[i];
        json_object_set_new(directories, external->name,
                            text_or_null(external->directory ? external->directory : current));
    }
    free(current);
    return directories;
}

static json_t *machine_json(const experiment_state *experiment) {
    const struct utsname *system = &experiment->system;
    struct timespec resolution;
    clock_getres(CLOCK_THREAD_CPUTIME_ID, &resolution);
    // clang-format off
    return json_pack("{so so si sI ss++++ ss sf}",
        "host", text_or_null(experiment->host),
        "cpu", cpu_json(),
        "cores", available_cores(),
        "memory_bytes", (json_int_t)available_memory(),
        "system", system->sysname, " ", system->release, " ", system->machine,
        "kernel", experiment->kernel,
        "clock_resolution_s", (double)resolution.tv_nsec * 1e-9);
    // clang-format on
}

static json_t *scratch_json(const char *folder) {
    char path[PATH_MAX];
    return folder && realpath(folder, path) ? text_or_null(path) : NULL;
}

json_t *manifest_json(const experiment_state *experiment) {
    const run_settings *settings = experiment->settings;
    char started[32];
    strftime(started, sizeof started, "%FT%TZ", gmtime(&experiment->started));
    digest program = digest_of_file(THIS_PROGRAM);
    // clang-format off
    return checked(json_pack(
        "{si ss ss so ss so s{si si} s{so ss so so} so s{ss so so} s{si si sI sb si sb sb sb so* so*} so*}",
        "format", RESULT_FORMAT_VERSION,
        "kind", settings->budget_count ? "stress" : "run",
        "version", sb_version(),
        "command", command_json(settings->command),
        "started", started,
        "plan", plan_json(experiment),
        "shard",
            "index", (int)settings->shard_index,
            "count", (int)settings->shard_count,
        "build",
            "commit", text_or_null(build_commit),
            "compiler", build_compiler,
            "flags", text_or_null(build_flags),
            "digest", text_or_null(program.text),
        "machine", machine_json(experiment),
        "allocator",
            "name", sb_allocator_name(),
            "version", text_or_null(sb_allocator_version()),
            "environment", text_or_null(getenv("MALLOC_CONF")),
        "execution",
            "jobs", experiment->resources.jobs,
            "threads", experiment->resources.threads,
            "memory_limit_bytes", (json_int_t)experiment->resources.memory_limit,
            "pin", settings->pin,
            "warmup", settings->warmup,
            "warm_externals", settings->warmup_given,
            "save_moves", settings->save_moves,
            "keep_output", settings->keep_output,
            "duration_s", settings->duration > 0 ? manifest_real(settings->duration) : NULL,
            "scratch", scratch_json(settings->limits.scratch),
        "directories", directories_json(&settings->externals)));
    // clang-format on
}
