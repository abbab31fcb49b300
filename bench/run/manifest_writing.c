#include "run/manifest_writing.h"

#include "base/build_info.h"
#include "base/machine.h"
#include "base/memory.h"
#include "process/exchange.h"

#include <stdlib.h>
#include <string.h>
#include <sys/utsname.h>

// JSON cannot hold text that is not UTF-8.
static json_t *text_or_null(const char *text) {
    json_t *value = text && *text ? json_string(text) : NULL;
    return value ? value : json_null();
}

static json_t *count_or_null(uint64_t count) {
    return count ? json_integer((json_int_t)count) : json_null();
}

// To the 15 digits that the file keeps, so that a manifest equals itself once read back.
static double as_written(double number) {
    char text[32];
    snprintf(text, sizeof text, "%.15g", number);
    return strtod(text, NULL);
}

static json_t *describe_command(char **arguments) {
    json_t *command = json_pack("[s]", "searchbench");
    for (; *arguments; arguments++) {
        json_array_append_new(command, text_or_null(*arguments));
    }
    return command;
}

static json_t *describe_corpora(const run_plan *plan) {
    json_t *corpora = json_array();
    for (size_t i = 0; i < plan->corpus_count; i++) {
        const plan_corpus *corpus = &plan->corpora[i];
        json_array_append_new(corpora,
                              json_pack("{ss ss sI sb ss ss}", "name", corpus->name, "domain",
                                        corpus->file.domain->name, "instances",
                                        (json_int_t)corpus->file.corpus.count, "answers",
                                        corpus->file.lengths != NULL, "digest", corpus->digest.text,
                                        "instances_digest", corpus->instances_digest.text));
    }
    return corpora;
}

static json_t *describe_solver(const plan_solver *solver) {
    json_t *domains = json_array();
    for (size_t i = 0; sb_domain_at(i); i++) {
        if (solver->serves[i]) {
            json_array_append_new(domains, json_string(sb_domain_at(i)->name));
        }
    }
    bool labelled = strcmp(solver->label, solver->name) != 0;
    return json_pack("{ss so ss* ss*}", "name", solver->label, "domains", domains, "solver",
                     labelled ? solver->name : NULL, "external", solver->command);
}

static json_t *describe_plugins(const experiment_state *experiment) {
    json_t *plugins = json_array();
    for (size_t i = 0; i < experiment->settings->plugins.count; i++) {
        const char *name = basename(experiment->settings->plugins.items[i]);
        json_array_append_new(plugins, json_pack("{so ss}", "name", text_or_null(name), "digest",
                                                 experiment->plugin_digests[i].text));
    }
    return plugins;
}

static json_t *describe_plan(const experiment_state *experiment) {
    const run_settings *settings = experiment->settings;
    json_t *allocators = json_array();
    for (size_t i = 0; i < settings->allocators.count; i++) {
        json_array_append_new(allocators, json_string(settings->allocators.items[i]));
    }
    json_t *solvers = json_array();
    for (size_t i = 0; i < experiment->plan.solver_count; i++) {
        json_array_append_new(solvers, describe_solver(&experiment->plan.solvers[i]));
    }
    json_t *budgets = settings->budget_count ? json_array() : NULL;
    for (size_t i = 0; i < settings->budget_count; i++) {
        json_array_append_new(budgets, count_or_null(settings->budgets[i]));
    }
    // clang-format off
    return json_pack("{so so so sI sI s{sf so so} so sb so so*}",
        "corpora", describe_corpora(&experiment->plan),
        "allocators", allocators,
        "solvers", solvers,
        "repeats", (json_int_t)experiment->plan.repeats,
        "seed", (json_int_t)settings->seed,
        "limits",
            "time_s", as_written(settings->seconds),
            "nodes", count_or_null(settings->nodes),
            "memory_bytes", count_or_null(settings->memory_bytes),
        "threads", count_or_null((uint64_t)settings->threads),
        "isolate", settings->isolate,
        "plugins", describe_plugins(experiment),
        "budgets", budgets);
    // clang-format on
}

static json_t *describe_cpu(void) {
    FILE *in = fopen("/proc/cpuinfo", "re");
    char line[256];
    char model[256] = "";
    while (in && fgets(line, sizeof line, in) &&
           sscanf(line, "model name : %255[^\n]", model) < 1) {
    }
    if (in) {
        fclose(in);
    }
    return text_or_null(model);
}

static json_t *describe_machine(void) {
    struct utsname system;
    uname(&system);
    struct timespec resolution;
    clock_getres(CLOCK_THREAD_CPUTIME_ID, &resolution);
    // clang-format off
    return json_pack("{so si sI ss++++ ss sf}",
        "cpu", describe_cpu(),
        "cores", available_cores(),
        "memory_bytes", (json_int_t)available_memory(),
        "system", system.sysname, " ", system.release, " ", system.machine,
        "kernel", sb_kernel_name(),
        "clock_resolution_s", (double)resolution.tv_nsec * 1e-9);
    // clang-format on
}

json_t *describe_experiment(const experiment_state *experiment) {
    const run_settings *settings = experiment->settings;
    char started[32];
    strftime(started, sizeof started, "%FT%TZ", gmtime(&experiment->started));
    digest program = digest_of_file(THIS_PROGRAM);
    // clang-format off
    return checked(json_pack(
        "{si ss ss so ss so s{si si} s{so ss so so} so s{ss so so} s{si si sI sb si sb}}",
        "format", RESULT_FORMAT_VERSION,
        "kind", settings->budget_count ? "stress" : "run",
        "version", sb_version(),
        "command", describe_command(settings->command),
        "started", started,
        "plan", describe_plan(experiment),
        "shard",
            "index", (int)settings->shard_index,
            "count", (int)settings->shard_count,
        "build",
            "commit", text_or_null(build_commit),
            "compiler", build_compiler,
            "flags", text_or_null(build_flags),
            "digest", text_or_null(program.text),
        "machine", describe_machine(),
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
            "save_moves", settings->save_moves));
    // clang-format on
}

void write_manifest(const experiment_state *experiment, const json_t *manifest) {
    char *json = checked(json_dumps(manifest, JSON_INDENT(2) | JSON_REAL_PRECISION(15)));
    char *text = checked_format("%s\n", json);
    writer_replace_file(&experiment->folder, MANIFEST_FILE, text);
    free(text);
    free(json);
}
