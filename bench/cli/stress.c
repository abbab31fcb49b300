// searchbench stress: ever harder instances, until each solver gives out.
#include "base/memory.h"
#include "cli/arguments.h"
#include "cli/commands.h"
#include "cli/limit_options.h"
#include "cli/run_options.h"
#include "cli/variant_options.h"
#include "stress/stress_test.h"

#include <stdlib.h>
#include <string.h>

#define DEFAULT_BUDGETS "4M,16M,64M"

enum { OPTION_BUDGETS = FIRST_OWN_OPTION, OPTION_DURATION, OPTION_INSTANCES, OPTION_RESUME };

static const struct argp_option options[] = {
    {"memory-limit", OPTION_BUDGETS, "SIZE,...", 0,
     "The budgets, shared tables included; each solver climbs under each (default: " DEFAULT_BUDGETS
     ")",
     0},
    {"duration", OPTION_DURATION, "SECONDS", 0,
     "Stop after this long in all (default: 120 for each 64M of budget)", 0},
    {"instances", OPTION_INSTANCES, "N", 0,
     "Instances a step, of which a solver must finish more than half (default: 3)", 0},
    {"resume", OPTION_RESUME, NULL, 0,
     "Go on with the stress test in --out, for another --duration", 0},
    {0},
};

static int by_value(const void *left, const void *right) {
    uint64_t a = *(const uint64_t *)left;
    uint64_t b = *(const uint64_t *)right;
    return (a > b) - (a < b);
}

static void parse_budgets(const struct argp_state *state, const char *text,
                          run_settings *settings) {
    g_autofree char *copy = checked_strdup(text);
    experiment_manifest *m = &settings->manifest;
    m->budgets.count = 0;
    for (char *rest = copy; rest;) {
        uint64_t budget = size_argument(state, "--memory-limit", strsep(&rest, ","));
        if (m->budgets.count == MAX_BUDGETS) {
            argp_error(state, "--memory-limit takes at most %d budgets", MAX_BUDGETS);
        } else if (m->budgets.count == 0 ||
                   !bsearch(&budget, m->budgets.items, m->budgets.count, sizeof budget, by_value)) {
            *PUSH(m->budgets) = budget;
            qsort(m->budgets.items, m->budgets.count, sizeof budget, by_value);
        }
    }
    m->limits.bytes = m->budgets.items[m->budgets.count - 1];
}

static error_t parse_option(int key, char *text, struct argp_state *state) {
    run_settings *settings = state->input;
    switch (key) {
    case ARGP_KEY_INIT:
        state->child_inputs[0] = settings;
        state->child_inputs[1] = &settings->manifest.limits;
        parse_budgets(state, DEFAULT_BUDGETS, settings);
        return 0;
    case OPTION_BUDGETS:
        parse_budgets(state, text, settings);
        return 0;
    case OPTION_DURATION:
        settings->manifest.duration = seconds_argument(state, "--duration", text);
        return 0;
    case OPTION_INSTANCES:
        settings->manifest.steps.instances =
            (uint32_t)count_argument(state, "--instances", text, 1, MAX_STEP_INSTANCES);
        return 0;
    case OPTION_RESUME:
        settings->resume = true;
        return 0;
    case ARGP_KEY_END:
        if (!settings->domain_name && settings->puzzles.count != 1) {
            argp_error(state, "name a puzzle with --domain or --puzzle");
        }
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
        "Give the solvers ever harder instances, each in an isolated run, and tell how far "
        "each gets within each memory budget. Writes a result folder, with the instances in "
        "DIR/" STEPS_FOLDER " and memory over time in DIR/" MEMORY_FILE ".\v"
        "Example:\n  searchbench stress --domain slider --out memory --allocator jemalloc,system",
    .children =
        (const struct argp_child[]){
            {.argp = &experiment_parser},
            {&time_limit_parser, 0,
             "Limits on each run (default: 10 seconds for each 64M of budget):", 2},
            {.argp = &variant_parser},
            {0}},
};

int stress_command(int argc, char **argv) {
    run_settings settings = default_settings("stress", argc, argv);
    argp_parse(&parser, argc, argv, 0, NULL, &settings);
    settings_load_puzzles(&settings);
    settings.domain = chosen_variant(settings.domain);
    settings.manifest.steps.variant = variant_choices();
    int status = stress_test(&settings);
    settings_free(&settings);
    return status;
}
