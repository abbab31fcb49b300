#include "cli/run_options.h"

#include "base/memory.h"
#include "base/strings.h"
#include "cli/arguments.h"
#include "plan/plan.h"
#include "process/allocators.h"

#include <stdlib.h>
#include <string.h>

#define MAX_WARMUP 1000
#define MAX_SEED ((uint64_t)1 << 53) // Any JSON reader keeps it exact.

enum {
    OPTION_OUT = 256,
    OPTION_DOMAIN,
    OPTION_SOLVERS,
    OPTION_PLUGIN,
    OPTION_EXTERNAL,
    OPTION_ALLOCATOR,
    OPTION_JOBS,
    OPTION_THREADS,
    OPTION_SEED,
    OPTION_WARMUP,
    OPTION_PIN,
    OPTION_SAVE_MOVES,
};

static const struct argp_option options[] = {
    {"out", OPTION_OUT, "DIR", 0, "The result folder; earlier results are never overwritten", 0},
    {"domain", OPTION_DOMAIN, "PUZZLE", 0, "The puzzle, where no file extension tells it", 0},
    {"solvers", OPTION_SOLVERS, "A,B", 0,
     "The solvers (default: the standard ones, and those of --plugin and --external)", 0},
    {"plugin", OPTION_PLUGIN, "LIBRARY", 0, "Load solvers and heuristics; may be repeated", 0},
    {"external", OPTION_EXTERNAL, "NAME=COMMAND", 0,
     "A shell command that reads one instance and answers as 'solve' does; NAME:PUZZLE=COMMAND "
     "keeps it to one puzzle; may be repeated",
     0},
    {"allocator", OPTION_ALLOCATOR, "A,B", 0,
     "jemalloc (default), system, or jemalloc:KEY:VALUE[,KEY:VALUE]...; several are compared, in "
     "isolated runs",
     0},
    {"jobs", OPTION_JOBS, "N", 0, "Runs at once (default: the cores available)", 0},
    {"threads", OPTION_THREADS, "N", 0,
     "Threads of one parallel solver (default: all, one such run at a time)", 0},
    {"seed", OPTION_SEED, "N", 0, "Seed of all that is drawn at random (default: 1)", 0},
    {"warmup", OPTION_WARMUP, "N", 0,
     "Short unrecorded runs of each solver first (default: 1, and none of an external one)", 0},
    {"pin", OPTION_PIN, NULL, 0, "Hold each job to a core of its own", 0},
    {"save-moves", OPTION_SAVE_MOVES, NULL, 0, "Put each solution in the column 'moves'", 0},
    {0},
};

run_settings default_settings(const char *command, int argc, char **argv) {
    run_settings settings = {.command = checked_calloc((size_t)argc + 1, sizeof *argv),
                             .seed = 1,
                             .repeats = 1,
                             .shard_index = 1,
                             .shard_count = 1,
                             .warmup = 1};
    memcpy(settings.command, argv, (size_t)argc * sizeof *argv);
    settings.command[0] = (char *)command;
    return settings;
}

static void add_external(const struct argp_state *state, run_settings *settings, const char *text) {
    const char *equals = strchr(text + (*text != '\0'), '='); // A name may start with one.
    if (!equals || equals[1 + strspn(equals + 1, " \t")] == '\0') {
        argp_error(state, "--external takes NAME=COMMAND, not '%s'", text);
        return;
    }
    external_solver external = {.name = checked(strndup(text, (size_t)(equals - text))),
                                .command = equals + 1};
    char *colon = strrchr(external.name, ':');
    external.domain = colon ? sb_domain_named(colon + 1) : NULL;
    if (colon && external.domain) {
        *colon = '\0';
    }
    if (!is_printable_name(external.name) || !is_utf8(external.command)) {
        argp_error(state, "--external takes UTF-8, and a name without control characters");
    }
    if (settings_external(settings, external.name)) {
        argp_error(state, "--external names %s twice", external.name);
    }
    settings->externals =
        checked_realloc(settings->externals, settings->external_count + 1, sizeof external);
    settings->externals[settings->external_count++] = external;
}

// An external solver's name may hold commas.
static size_t first_name_length(const run_settings *settings, const char *list) {
    size_t length = strcspn(list, ",");
    for (size_t i = 0; i < settings->external_count; i++) {
        size_t whole = strlen(settings->externals[i].name);
        if (whole > length && strncmp(list, settings->externals[i].name, whole) == 0 &&
            (list[whole] == ',' || list[whole] == '\0')) {
            length = whole;
        }
    }
    return length;
}

static void split_solver_lists(const struct argp_state *state, run_settings *settings) {
    text_list lists = settings->solvers;
    settings->solvers = (text_list){0};
    for (size_t i = 0; i < lists.count; i++) {
        const char *rest = lists.items[i];
        do {
            rest += strspn(rest, " ");
            size_t length = first_name_length(settings, rest);
            if (length == 0) {
                argp_error(state, "--solvers has an empty name in '%s'", lists.items[i]);
            }
            text_list_add(&settings->solvers, rest, length);
            rest += length;
        } while (*rest++ == ',');
    }
    text_list_free(&lists);
}

static void finish(const struct argp_state *state, run_settings *settings) {
    split_solver_lists(state, settings);
    if (settings->allocators.count == 0) {
        allocators_add(&settings->allocators, sb_allocator_name());
    }
    settings->isolate |= allocators_need_processes(&settings->allocators);
}

static error_t parse_option(int key, char *text, struct argp_state *state) {
    run_settings *settings = state->input;
    switch (key) {
    case OPTION_OUT:
        settings->out = *text ? text : NULL;
        return 0;
    case OPTION_DOMAIN:
        settings->domain = domain_argument(state, text);
        return 0;
    case OPTION_SOLVERS:
        text_list_add(&settings->solvers, text, strlen(text));
        return 0;
    case OPTION_PLUGIN:
        text_list_add(&settings->plugins, text, strlen(text));
        return 0;
    case OPTION_EXTERNAL:
        add_external(state, settings, text);
        return 0;
    case OPTION_ALLOCATOR:
        allocators_add(&settings->allocators, text);
        return 0;
    case OPTION_JOBS:
        settings->jobs = (int)count_argument(state, "--jobs", text, 1, MAX_THREADS);
        return 0;
    case OPTION_THREADS:
        settings->threads = (int)count_argument(state, "--threads", text, 1, MAX_THREADS);
        return 0;
    case OPTION_SEED:
        settings->seed = count_argument(state, "--seed", text, 0, MAX_SEED);
        return 0;
    case OPTION_WARMUP:
        settings->warmup = (int)count_argument(state, "--warmup", text, 0, MAX_WARMUP);
        settings->warm_externals = true;
        return 0;
    case OPTION_PIN:
        settings->pin = true;
        return 0;
    case OPTION_SAVE_MOVES:
        settings->save_moves = true;
        return 0;
    case ARGP_KEY_END:
        finish(state, settings);
        return 0;
    default:
        return ARGP_ERR_UNKNOWN;
    }
}

const struct argp experiment_parser = {.options = options, .parser = parse_option};
