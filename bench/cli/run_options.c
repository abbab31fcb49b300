#include "cli/run_options.h"

#include "base/memory.h"
#include "cli/arguments.h"
#include "cli/limit_options.h"
#include "cli/puzzle_options.h"
#include "plan/sweeps.h"
#include "process/allocators.h"

#include <string.h>

enum {
    OPTION_OUT = 256,
    OPTION_SOLVERS,
    OPTION_EXTERNAL,
    OPTION_ALLOCATOR,
    OPTION_JOBS,
    OPTION_THREADS,
    OPTION_SEED,
    OPTION_WARMUP,
    OPTION_PIN,
    OPTION_SAVE_MOVES,
    OPTION_SWEEP,
    OPTION_KEEP_OUTPUT,
    OPTION_DESCRIPTION, // And one for each further description_kind.
};

static const struct argp_option options[] = {
    {"out", OPTION_OUT, "DIR", 0, "The result folder; earlier results are never overwritten", 0},
    {"solvers", OPTION_SOLVERS, "A,B", 0,
     "The solvers (default: the standard ones, and those of --plugin and --external)", 0},
    {"sweep", OPTION_SWEEP, "KEY=V1,V2", 0,
     "Each {KEY} in --solvers and in an --external takes each value in turn; several multiply", 0},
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
    {NULL, 0, NULL, 0, "Other programs as solvers; those with a value may be repeated:", 1},
    {"external", OPTION_EXTERNAL, "NAME=COMMAND", 0,
     "A shell command that reads one instance and answers as 'solve' does; NAME:PUZZLE=COMMAND "
     "keeps it to one puzzle",
     1},
    {"answer", OPTION_DESCRIPTION + ANSWER, "NAME=REGEX", 0,
     "Where program NAME's answer stands in its output: the first group of the last match", 1},
    {"bound", OPTION_DESCRIPTION + BOUND, "NAME=W", 0,
     "Program NAME promises at most W times the least cost; inf promises nothing (default: 1)", 1},
    {"counter", OPTION_DESCRIPTION + COUNTER, "NAME=REGEX", 0,
     "A number in the programs' output or errors, for the column counter_NAME; expanded, generated "
     "and stored fill those columns too",
     1},
    {"moves", OPTION_DESCRIPTION + MOVES, "NAME=REGEX", 0,
     "Where its moves stand, written as in the column 'moves'; they are replayed", 1},
    {"persistent", OPTION_DESCRIPTION + PERSISTENT, "NAME", 0,
     "Program NAME stays running. It prints the line 'ready' at its start and after each answer, "
     "and reads the path of each instance as a line",
     1},
    {"keep-output", OPTION_KEEP_OUTPUT, NULL, 0,
     "Keep the input and output of every run, and not only of those that fail", 1},
    {0},
};

run_settings default_settings(const char *command, int argc, char **argv) {
    json_t *words = checked(json_pack("[ss]", "searchbench", command));
    for (int i = 1; i < argc; i++) {
        json_array_append_new(words,
                              *argv[i] && is_utf8(argv[i]) ? json_string(argv[i]) : json_null());
    }
    return (run_settings){.manifest = {.command = words,
                                       .seed = 1,
                                       .repeats = 1,
                                       .shard_index = 1,
                                       .shard_count = 1,
                                       .warmup = 1},
                          .sweeps = checked(json_object()),
                          .sweep_values = checked(json_object()),
                          .families = checked(json_object())};
}

static error_t parse_option(int key, char *text, struct argp_state *state) {
    run_settings *settings = state->input;
    switch (key) {
    case ARGP_KEY_INIT:
        state->child_inputs[0] = settings;
        state->child_inputs[1] = &settings->manifest.limits;
        return 0;
    case OPTION_OUT:
        settings->out = *text ? text : NULL;
        return 0;
    case OPTION_SOLVERS:
        text_list_add(&settings->solvers, text);
        return 0;
    case OPTION_EXTERNAL:
        externals_add_option(&settings->externals, text);
        return 0;
    case OPTION_ALLOCATOR:
        allocators_add(&settings->manifest.allocators, text);
        return 0;
    case OPTION_JOBS:
        settings->jobs = (int)count_argument(state, "--jobs", text, 1, MAX_THREADS);
        return 0;
    case OPTION_THREADS:
        settings->manifest.threads = (int)count_argument(state, "--threads", text, 1, MAX_THREADS);
        return 0;
    case OPTION_SEED:
        settings->manifest.seed = count_argument(state, "--seed", text, 0, MAX_SEED);
        settings->seed_given = true;
        return 0;
    case OPTION_WARMUP:
        settings->manifest.warmup = (int)count_argument(state, "--warmup", text, 0, MAX_WARMUP);
        settings->manifest.warm_externals = true;
        return 0;
    case OPTION_PIN:
        settings->manifest.pin = true;
        return 0;
    case OPTION_SAVE_MOVES:
        settings->manifest.save_moves = true;
        return 0;
    case OPTION_SWEEP:
        sweeps_add_option(settings->sweeps, text);
        return 0;
    case OPTION_KEEP_OUTPUT:
        settings->manifest.keep_output = true;
        return 0;
    case ARGP_KEY_END:
        if (!settings->out && !settings->dry_run) {
            argp_error(state, "name a folder for the results with --out");
        }
        return 0;
    default:
        if (key < OPTION_DESCRIPTION || key >= OPTION_DESCRIPTION + DESCRIPTION_KINDS) {
            return ARGP_ERR_UNKNOWN;
        }
        text_list_add(&settings->descriptions[key - OPTION_DESCRIPTION], text);
        return 0;
    }
}

const struct argp experiment_parser = {
    .options = options,
    .parser = parse_option,
    .children =
        (const struct argp_child[]){{.argp = &puzzle_noting_parser}, {.argp = &disk_parser}, {0}}};
