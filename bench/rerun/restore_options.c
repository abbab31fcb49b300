#include "rerun/restore.h"

#include "base/machine.h"
#include "base/messages.h"

#include <math.h>
#include <string.h>
#include <unistd.h>

#define MOST_BYTES 0x1p60
#define MOST_SECONDS 1e9

// 0 if the manifest leaves it open.
static double number_at(earlier_experiment earlier, const char *path, double most) {
    double number = manifest_number(earlier.manifest, path);
    if (number < 0 || number > most) {
        die_at(EXIT_USAGE, earlier.folder, 0, "%s in %s is out of range", path, MANIFEST_FILE);
    }
    return isnan(number) ? 0 : number;
}

static bool flag_at(earlier_experiment earlier, const char *path) {
    return json_is_true(manifest_at(earlier.manifest, path));
}

static void restore_limits(earlier_experiment earlier, run_limits *limits) {
    if (limits->seconds == 0) {
        limits->seconds = number_at(earlier, "plan.limits.time_s", MOST_SECONDS);
    }
    if (limits->cpu_seconds == 0) {
        limits->cpu_seconds = number_at(earlier, "plan.limits.cpu_s", MOST_SECONDS);
    }
    if (limits->nodes == 0) {
        limits->nodes = (uint64_t)number_at(earlier, "plan.limits.nodes", (double)INT64_MAX);
    }
    if (limits->bytes == 0) {
        limits->bytes = (uint64_t)number_at(earlier, "plan.limits.memory_bytes", MOST_BYTES);
    }
    if (limits->disk_bytes == 0) {
        limits->disk_bytes = (uint64_t)number_at(earlier, "plan.limits.disk_bytes", MOST_BYTES);
    }
    if (limits->table_seconds == 0) {
        limits->table_seconds = number_at(earlier, "plan.limits.table_time_s", MOST_SECONDS);
    }
    if (limits->table_bytes == 0) {
        limits->table_bytes =
            (uint64_t)number_at(earlier, "plan.limits.table_memory_bytes", MOST_BYTES);
    }
    // Another machine may lack the folder.
    const char *scratch = json_string_value(manifest_at(earlier.manifest, "execution.scratch"));
    if (!limits->scratch && scratch && access(scratch, W_OK | X_OK) == 0) {
        limits->scratch = scratch;
    }
}

// A parallel solver's counts depend on its threads, so those stay even if they were a default.
static void restore_sharing(earlier_experiment earlier, run_settings *settings) {
    int cores = available_cores();
    int jobs = (int)number_at(earlier, "execution.jobs", MAX_THREADS);
    int threads = (int)number_at(earlier, "execution.threads", MAX_THREADS);
    if (settings->jobs == 0 && jobs < cores) {
        settings->jobs = jobs;
    }
    if (settings->threads == 0 &&
        (threads != cores || number_at(earlier, "plan.threads", MAX_THREADS) > 0)) {
        settings->threads = threads;
    }
    settings->shard_count = (uint32_t)fmax(1, number_at(earlier, "shard.count", MAX_SHARDS));
    settings->shard_index =
        (uint32_t)fmax(1, number_at(earlier, "shard.index", settings->shard_count));
}

// A new --memory-limit takes the place of the budgets that it does not exceed.
static void restore_stress(earlier_experiment earlier, run_settings *settings) {
    const json_t *budgets = manifest_at(earlier.manifest, "plan.budgets");
    for (size_t i = 0; i < json_array_size(budgets) && i + 1 < MAX_BUDGETS; i++) {
        double budget = json_number_value(json_array_get(budgets, i));
        if (budget >= 1 && budget < (double)settings->limits.bytes) {
            settings->budgets[settings->budget_count++] = (uint64_t)budget;
        }
    }
    settings->budgets[settings->budget_count++] = settings->limits.bytes;
    settings->duration = number_at(earlier, "execution.duration_s", INFINITY);
    const json_t *step = json_array_get(manifest_at(earlier.manifest, "plan.corpora"), 0);
    settings->domain = restore_puzzle(step);
    if (!settings->domain || settings->limits.bytes == 0) {
        die_at(EXIT_USAGE, earlier.folder, 0, "%s holds no step of a puzzle that this build has",
               MANIFEST_FILE);
    }
}

static void restore_allocators(earlier_experiment earlier, text_list *allocators) {
    const json_t *names = manifest_at(earlier.manifest, "plan.allocators");
    for (size_t i = 0; i < json_array_size(names); i++) {
        const char *name = json_string_value(json_array_get(names, i));
        if (name) {
            text_list_add(allocators, name, strlen(name));
        }
    }
}

void restore_options(earlier_experiment earlier, run_settings *settings) {
    restore_limits(earlier, &settings->limits);
    restore_sharing(earlier, settings);
    settings->repeats = (uint32_t)fmax(1, number_at(earlier, "plan.repeats", MAX_RUNS));
    if (!settings->seed_given) {
        settings->seed = (uint64_t)number_at(earlier, "plan.seed", (double)MAX_SEED);
    }
    if (!settings->warmup_given) {
        settings->warmup = (int)number_at(earlier, "execution.warmup", MAX_WARMUP);
        settings->warmup_given = flag_at(earlier, "execution.warm_externals");
    }
    if (settings->allocators.count == 0) {
        restore_allocators(earlier, &settings->allocators);
    }
    settings->isolate |= flag_at(earlier, "plan.isolate");
    settings->pin |= flag_at(earlier, "execution.pin");
    settings->save_moves |= flag_at(earlier, "execution.save_moves");
    settings->keep_output |= flag_at(earlier, "execution.keep_output");
    if (manifest_is_stress(earlier.manifest)) {
        restore_stress(earlier, settings);
    }
}
