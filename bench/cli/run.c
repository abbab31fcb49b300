// searchbench run: solvers x instances x repeats, into a result folder.
#include "base/memory.h"
#include "base/stop.h"
#include "cli/arguments.h"
#include "cli/commands.h"
#include "cli/run_options.h"
#include "results/manifest.h"
#include "run/manifest_writing.h"
#include "run/resume.h"
#include "run/scheduler.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#define DEFAULT_SECONDS 300
#define MAX_SHARDS 1000000

enum {
    OPTION_REPEATS = FIRST_OWN_OPTION,
    OPTION_TIME_LIMIT,
    OPTION_MEMORY_LIMIT,
    OPTION_NODE_LIMIT,
    OPTION_ISOLATE,
    OPTION_RESUME,
    OPTION_SHARD,
    OPTION_DRY_RUN,
};

static const struct argp_option options[] = {
    {"repeats", OPTION_REPEATS, "K", 0, "Runs of each solver on each instance (default: 1)", 0},
    {"time-limit", OPTION_TIME_LIMIT, "SECONDS", 0, "Wall-clock time per run (default: 300)", 0},
    {"memory-limit", OPTION_MEMORY_LIMIT, "SIZE", 0,
     "Memory per run, such as 512M (default: what keeps all jobs within the machine)", 0},
    {"node-limit", OPTION_NODE_LIMIT, "N", 0, "Expansions per run; ends in 'timeout'", 0},
    {"isolate", OPTION_ISOLATE, NULL, 0, "Give each run a process, and record its peak RSS", 0},
    {"resume", OPTION_RESUME, NULL, 0,
     "Run only what the folder lacks; may add solvers or repeats, or start the folder", 0},
    {"shard", OPTION_SHARD, "I/N", 0, "Run part I of N, for 'merge' to join", 0},
    {"dry-run", OPTION_DRY_RUN, NULL, 0,
     "Check the input, print the number of runs and the limits, and write nothing", 0},
    {0},
};

typedef struct run_arguments {
    run_settings settings;
    text_list corpora;
    bool resume;
    bool dry_run;
} run_arguments;

static void parse_shard(const struct argp_state *state, const char *text, run_settings *settings) {
    const char *slash = strchr(text, '/');
    if (!slash) {
        argp_error(state, "--shard takes I/N, such as 2/8, not '%s'", text);
        return;
    }
    settings->shard_count =
        (uint32_t)count_argument(state, "the N of --shard I/N", slash + 1, 1, MAX_SHARDS);
    char *index = checked(strndup(text, (size_t)(slash - text)));
    settings->shard_index =
        (uint32_t)count_argument(state, "the I of --shard I/N", index, 1, settings->shard_count);
    free(index);
}

static error_t parse_option(int key, char *text, struct argp_state *state) {
    run_arguments *request = state->input;
    run_settings *settings = &request->settings;
    switch (key) {
    case ARGP_KEY_INIT:
        state->child_inputs[0] = settings;
        return 0;
    case OPTION_REPEATS:
        settings->repeats = (uint32_t)count_argument(state, "--repeats", text, 1, MAX_RUNS);
        return 0;
    case OPTION_TIME_LIMIT:
        settings->seconds = seconds_argument(state, "--time-limit", text);
        return 0;
    case OPTION_MEMORY_LIMIT:
        settings->memory_bytes = size_argument(state, "--memory-limit", text);
        return 0;
    case OPTION_NODE_LIMIT:
        settings->nodes = count_argument(state, "--node-limit", text, 1, INT64_MAX);
        return 0;
    case OPTION_ISOLATE:
        settings->isolate = true;
        return 0;
    case OPTION_RESUME:
        request->resume = true;
        return 0;
    case OPTION_SHARD:
        parse_shard(state, text, settings);
        return 0;
    case OPTION_DRY_RUN:
        request->dry_run = true;
        return 0;
    case ARGP_KEY_ARG:
        text_list_add(&request->corpora, text, strlen(text));
        return 0;
    case ARGP_KEY_END:
        if (request->corpora.count == 0) {
            argp_error(state, "name a corpus: a file of instances, or a folder of such files");
        } else if (!settings->out && !request->dry_run) {
            argp_error(state, "name a folder for the results with --out");
        }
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
    .children = (const struct argp_child[]){{.argp = &experiment_parser}, {0}},
};

// The manifest of the experiment to continue, or NULL. Unless this is a dry run, it takes the
// folder's lock first.
static json_t *find_earlier(experiment_state *experiment, const run_arguments *request) {
    const char *out = request->settings.out;
    if (!out || !(request->resume || request->dry_run) || !folder_has_results(out)) {
        return NULL;
    }
    if (!request->dry_run) {
        writer_open(&experiment->folder, out, true);
    }
    json_t *earlier = manifest_load(out);
    if (!earlier && folder_has_rows(out)) {
        die_at(EXIT_USAGE, out, 0, "cannot resume without %s", MANIFEST_FILE);
    }
    return earlier;
}

static void complete_plan(experiment_state *experiment, const json_t *earlier) {
    if (earlier) {
        resume_plan(experiment, earlier);
    }
    plan_choose_solvers(&experiment->plan, experiment->settings,
                        json_array_size(manifest_at(earlier, "plan.plugins")));
    plan_number_runs(&experiment->plan);
    double limit = manifest_number(earlier, "execution.memory_limit_bytes");
    experiment->resources = resources_choose(experiment->settings, limit > 0 ? (uint64_t)limit : 0);
    experiment->tally = tally_new(&experiment->plan);
}

static void print_dry_run(const experiment_state *experiment, size_t missing) {
    const run_settings *settings = experiment->settings;
    uint32_t runs = (experiment->plan.run_count + settings->shard_count - settings->shard_index) /
                    settings->shard_count;
    printf("runs %" PRIu32 "\nmissing %zu\ntime_limit_s %.9g\nmemory_limit_bytes %" PRIu64
           "\njobs %d\nthreads %d\n",
           runs, missing, settings->seconds, experiment->resources.memory_limit,
           experiment->resources.jobs, experiment->resources.threads);
}

static void perform(experiment_state *experiment, const json_t *manifest, size_t kept_bytes,
                    run_list missing) {
    const char *out = experiment->settings->out;
    if (!experiment->folder.path) {
        writer_open(&experiment->folder, out, false);
    }
    write_manifest(experiment, manifest);
    writer_begin_runs(&experiment->folder, kept_bytes);
    perform_runs(experiment, missing);
    if (stop_requested()) {
        message("stopped; what had finished is in %s, and the same command with --resume does the "
                "rest",
                out);
        return;
    }
    tally_print(&experiment->tally);
    fflush(stdout);
    message("next: searchbench %s %s",
            experiment->settings->shard_count > 1 ? "merge --out ALL" : "report", out);
}

int run_command(int argc, char **argv) {
    run_arguments request = {.settings = default_settings("run", argc, argv)};
    request.settings.seconds = DEFAULT_SECONDS;
    argp_parse(&parser, argc, argv, 0, NULL, &request);

    experiment_state experiment;
    experiment_begin(&experiment, &request.settings);
    plan_load_corpora(&experiment.plan, &request.corpora, request.settings.domain);
    json_t *earlier = find_earlier(&experiment, &request);
    complete_plan(&experiment, earlier);
    json_t *present = describe_experiment(&experiment);

    bool *done = checked_calloc(experiment.plan.run_count + 1, sizeof *done);
    size_t kept_bytes = 0;
    if (earlier) {
        resume_manifest(&experiment, earlier, present);
        kept_bytes = resume_rows(&experiment, present, done);
    }
    run_list missing = plan_schedule(&experiment.plan, &request.settings, done);
    free(done);
    if (earlier) {
        resume_check_solvers(&experiment.plan, &missing);
    }
    if (request.dry_run) {
        print_dry_run(&experiment, missing.count);
    } else {
        perform(&experiment, earlier ? earlier : present, kept_bytes, missing);
    }

    int status = experiment_end(&experiment);
    free(missing.numbers);
    json_decref(present);
    json_decref(earlier);
    text_list_free(&request.corpora);
    settings_free(&request.settings);
    return request.dry_run ? EXIT_DONE : status;
}
