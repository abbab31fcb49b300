// searchbench run: solvers x instances x repeats, into a result folder.
#include "base/memory.h"
#include "cli/arguments.h"
#include "cli/commands.h"
#include "cli/limit_options.h"
#include "cli/run_options.h"
#include "cli/variant_options.h"
#include "run/experiment.h"

#include <stdlib.h>
#include <string.h>

enum {
    OPTION_REPEATS = FIRST_OWN_OPTION,
    OPTION_ISOLATE,
    OPTION_RESUME,
    OPTION_SHARD,
    OPTION_DRY_RUN
};

static const struct argp_option options[] = {
    {"repeats", OPTION_REPEATS, "K", 0, "Runs of each solver on each instance (default: 1)", 0},
    {"isolate", OPTION_ISOLATE, NULL, 0, "Give each run a process, and record its peak RSS", 0},
    {"resume", OPTION_RESUME, NULL, 0,
     "Run only what the folder lacks; may add solvers or repeats, or start the folder", 0},
    {"shard", OPTION_SHARD, "I/N", 0, "Run part I of N, for 'merge' to join", 0},
    {"dry-run", OPTION_DRY_RUN, NULL, 0,
     "Check the input, print the number of runs and the limits, and write nothing", 0},
    {0},
};

static void parse_shard(const struct argp_state *state, const char *text, run_settings *settings) {
    const char *slash = strchr(text, '/');
    if (!slash) {
        argp_error(state, "--shard takes I/N, such as 2/8, not '%s'", text);
        return;
    }
    settings->manifest.shard_count =
        (uint32_t)count_argument(state, "the N of --shard I/N", slash + 1, 1, MAX_SHARDS);
    g_autofree char *index = checked(strndup(text, (size_t)(slash - text)));
    settings->manifest.shard_index = (uint32_t)count_argument(state, "the I of --shard I/N", index,
                                                              1, settings->manifest.shard_count);
}

static error_t parse_option(int key, char *text, struct argp_state *state) {
    run_settings *settings = state->input;
    switch (key) {
    case ARGP_KEY_INIT:
        state->child_inputs[0] = settings;
        state->child_inputs[1] = &settings->manifest.limits;
        return 0;
    case OPTION_REPEATS:
        settings->manifest.repeats =
            (uint32_t)count_argument(state, "--repeats", text, 1, MAX_RUNS);
        return 0;
    case OPTION_ISOLATE:
        settings->manifest.isolate = true;
        return 0;
    case OPTION_RESUME:
        settings->resume = true;
        return 0;
    case OPTION_SHARD:
        parse_shard(state, text, settings);
        return 0;
    case OPTION_DRY_RUN:
        settings->dry_run = true;
        return 0;
    case ARGP_KEY_ARG:
        text_list_add(&settings->corpora, text);
        return 0;
    case ARGP_KEY_NO_ARGS:
        argp_error(state, "name a corpus: a file of instances, or a folder of such files");
        return 0;
    default:
        return ARGP_ERR_UNKNOWN;
    }
}

static const struct argp parser = {
    .options = options,
    .parser = parse_option,
    .args_doc = "--out DIR CORPUS...",
    .doc = "Run solvers x instances x repeats, check every answer, and write DIR/runs.csv and "
           "DIR/manifest.json. A corpus is a file or a folder of them; NAME.ans beside a corpus "
           "holds its known answers.\v"
           "Example:\n  searchbench run --out first --repeats 3 --time-limit 10 deals.gap",
    .children = (const struct argp_child[]){{.argp = &experiment_parser},
                                            {&limit_parser, 0,
                                             "Limits on each run (default: 300 seconds, and the "
                                             "memory that keeps all jobs within the machine):",
                                             2},
                                            {.argp = &variant_parser},
                                            {0}},
};

int run_command(int argc, char **argv) {
    run_settings settings = default_settings("run", argc, argv);
    argp_parse(&parser, argc, argv, 0, NULL, &settings);
    settings_load_puzzles(&settings);
    settings.vary = chosen_variant;
    int status = run_experiment(&settings);
    settings_free(&settings);
    return status;
}
