// searchbench stress: ever harder instances, until each solver gives out.
#include "base/clock.h"
#include "base/memory.h"
#include "base/progress.h"
#include "base/stop.h"
#include "cli/arguments.h"
#include "cli/commands.h"
#include "cli/run_options.h"
#include "results/folder.h"
#include "run/manifest_writing.h"
#include "run/scheduler.h"
#include "stress/standing.h"
#include "stress/steps.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define DEFAULT_BUDGETS "4M,16M,64M"
// The default times suit this budget, and grow in step with a larger one.
#define USUAL_BUDGET 0x1p26
#define USUAL_DURATION_S 120
#define USUAL_TIME_LIMIT_S 10
#define STEPS_FOLDER "steps"

enum { OPTION_MEMORY_LIMIT = FIRST_OWN_OPTION, OPTION_TIME_LIMIT, OPTION_DURATION };

static const struct argp_option options[] = {
    {"memory-limit", OPTION_MEMORY_LIMIT, "SIZE,...", 0,
     "The budgets; runs go under the largest (default: " DEFAULT_BUDGETS ")", 0},
    {"time-limit", OPTION_TIME_LIMIT, "SECONDS", 0,
     "Wall-clock time per run (default: 10 for each 64M of budget)", 0},
    {"duration", OPTION_DURATION, "SECONDS", 0,
     "Start no step after this long (default: 120 for each 64M of budget)", 0},
    {0},
};

typedef struct stress_arguments {
    run_settings settings;
    double duration;
} stress_arguments;

static int by_value(const void *left, const void *right) {
    uint64_t a = *(const uint64_t *)left;
    uint64_t b = *(const uint64_t *)right;
    return (a > b) - (a < b);
}

static void parse_budgets(const struct argp_state *state, const char *text,
                          run_settings *settings) {
    char *copy = checked_strdup(text);
    settings->budget_count = 0;
    for (char *rest = copy; rest;) {
        uint64_t budget = size_argument(state, "--memory-limit", strsep(&rest, ","));
        if (settings->budget_count == MAX_BUDGETS) {
            argp_error(state, "--memory-limit takes at most %d budgets", MAX_BUDGETS);
        } else if (!bsearch(&budget, settings->budgets, settings->budget_count, sizeof budget,
                            by_value)) {
            settings->budgets[settings->budget_count++] = budget;
            qsort(settings->budgets, settings->budget_count, sizeof budget, by_value);
        }
    }
    settings->memory_bytes = settings->budgets[settings->budget_count - 1];
    free(copy);
}

static void finish(const struct argp_state *state, stress_arguments *request) {
    run_settings *settings = &request->settings;
    if (!settings->domain) {
        argp_error(state, "name a puzzle with --domain");
    } else if (!settings->out) {
        argp_error(state, "name a folder for the results with --out");
    }
    double scale = fmax(1, (double)settings->memory_bytes / USUAL_BUDGET);
    settings->seconds = settings->seconds > 0 ? settings->seconds : USUAL_TIME_LIMIT_S * scale;
    request->duration = request->duration > 0 ? request->duration : USUAL_DURATION_S * scale;
}

static error_t parse_option(int key, char *text, struct argp_state *state) {
    stress_arguments *request = state->input;
    switch (key) {
    case ARGP_KEY_INIT:
        state->child_inputs[0] = &request->settings;
        parse_budgets(state, DEFAULT_BUDGETS, &request->settings);
        return 0;
    case OPTION_MEMORY_LIMIT:
        parse_budgets(state, text, &request->settings);
        return 0;
    case OPTION_TIME_LIMIT:
        request->settings.seconds = seconds_argument(state, "--time-limit", text);
        return 0;
    case OPTION_DURATION:
        request->duration = seconds_argument(state, "--duration", text);
        return 0;
    case ARGP_KEY_END:
        finish(state, request);
        return 0;
    default:
        return ARGP_ERR_UNKNOWN;
    }
}

static const struct argp parser = {
    .options = options,
    .parser = parse_option,
    .args_doc = "--domain PUZZLE --out DIR",
    .doc =
        "Give the solvers ever harder instances, each in an isolated run, until they meet the "
        "memory budget. Writes a result folder, with the instances in DIR/" STEPS_FOLDER
        " and memory over time in DIR/" MEMORY_FILE ".\v"
        "Example:\n  searchbench stress --domain slider --out memory --allocator jemalloc,system",
    .children = (const struct argp_child[]){{.argp = &experiment_parser}, {0}},
};

static void update_manifest(const experiment_state *experiment) {
    json_t *manifest = describe_experiment(experiment);
    write_manifest(experiment, manifest);
    json_decref(manifest);
}

static void add_step(experiment_state *experiment, const stress_steps *steps, sb_corpus corpus) {
    const sb_domain *domain = steps->domain;
    size_t step = experiment->plan.corpus_count + 1;
    char *name = checked_format("step-%02zu.%s", step, domain->name);
    output_file saved = output_open(experiment->settings->out, STEPS_FOLDER "/", name);
    domain->write_corpus(saved.stream, corpus.instances, corpus.count);
    output_close(&saved);

    corpus_file file = {.domain = domain, .corpus = corpus};
    plan_add_corpus(&experiment->plan, name, file)->pieces = steps->shape.pieces;
    plan_number_runs(&experiment->plan);
    update_manifest(experiment);
    progress_clear();
    message("step %zu: size %d, and %" PRIu64 " states for the fastest solver", step,
            steps->shape.size, steps->states);
}

// The runs of the latest step, by the solvers that are still going. Returns their number.
static size_t list_runs(const stress_standings *standings, uint32_t *numbers) {
    const run_plan *plan = &standings->experiment->plan;
    size_t count = 0;
    for (size_t i = 0; i < plan->solver_count; i++) {
        if (!has_given_out(&standings->solvers[i])) {
            numbers[count++] = (uint32_t)((i + 1) * plan->corpus_count - 1);
        }
    }
    return count;
}

static void climb_steps(experiment_state *experiment, const stress_standings *standings,
                        double deadline) {
    stress_steps steps = steps_begin(experiment->settings->domain, experiment->settings->seed);
    run_list runs = {.numbers = checked_calloc(experiment->plan.solver_count, sizeof(uint32_t))};
    while (list_runs(standings, runs.numbers) > 0 && !stop_requested()) {
        progress_show("looking for a harder instance");
        sb_corpus corpus;
        if (!steps_next(&steps, deadline, &corpus)) {
            progress_interrupt(stop_requested() ? "stopped"
                                                : "time is up; a longer --duration goes further");
            break;
        }
        add_step(experiment, &steps, corpus);
        runs.count = list_runs(standings, runs.numbers);
        perform_runs(experiment, runs);
    }
    free(runs.numbers);
}

static void begin_folder(experiment_state *experiment) {
    writer_open(&experiment->folder, experiment->settings->out, false);
    update_manifest(experiment);
    writer_begin_runs(&experiment->folder, 0);
    writer_begin_memory(&experiment->folder);
    char *steps = checked_format("%s/" STEPS_FOLDER, experiment->settings->out);
    folder_create(steps);
    free(steps);
}

int stress_command(int argc, char **argv) {
    stress_arguments request = {.settings = default_settings("stress", argc, argv)};
    request.settings.isolate = true;
    argp_parse(&parser, argc, argv, 0, NULL, &request);

    experiment_state experiment;
    experiment_begin(&experiment, &request.settings);
    plan_add_domain(&experiment.plan, request.settings.domain);
    plan_choose_solvers(&experiment.plan, &request.settings, 0);
    experiment.resources = resources_choose(&request.settings, 0);
    experiment.tally = tally_new(&experiment.plan);
    begin_folder(&experiment);

    stress_standings standings;
    standings_begin(&standings, &experiment);
    climb_steps(&experiment, &standings, now() + request.duration);
    standings_print(&standings);
    free(standings.solvers);
    fflush(stdout);
    message("next: searchbench report %s", request.settings.out);

    int status = experiment_end(&experiment);
    settings_free(&request.settings);
    return status;
}
