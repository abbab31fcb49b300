// searchbench compare: what changed between two result folders.
#include "cli/arguments.h"
#include "cli/commands.h"
#include "compare/comparison.h"

#include <string.h>

enum { OPTION_THRESHOLD = 256, OPTION_MEMORY_THRESHOLD, OPTION_CPU_TIME };

static const struct argp_option options[] = {
    {"threshold", OPTION_THRESHOLD, "PERCENT", 0,
     "The rise in time or memory that is a regression (default 10)", 0},
    {"memory-threshold", OPTION_MEMORY_THRESHOLD, "PERCENT", 0, "Another threshold for memory", 0},
    {"cpu-time", OPTION_CPU_TIME, NULL, 0, "Judge CPU time alone, as suits a busy machine", 0},
    {0},
};

static double percent_argument(const struct argp_state *state, const char *option, char *text) {
    size_t length = strlen(text);
    if (length > 1 && text[length - 1] == '%') {
        text[length - 1] = '\0';
    }
    return number_argument(state, option, text, 0, 1e6) / 100;
}

static error_t parse_option(int key, char *text, struct argp_state *state) {
    comparison_options *chosen = state->input;
    switch (key) {
    case OPTION_THRESHOLD:
        chosen->threshold = percent_argument(state, "--threshold", text);
        return 0;
    case OPTION_MEMORY_THRESHOLD:
        chosen->memory_threshold = percent_argument(state, "--memory-threshold", text);
        return 0;
    case OPTION_CPU_TIME:
        chosen->cpu_time_only = true;
        return 0;
    case ARGP_KEY_ARG:
        *(state->arg_num == 0 ? &chosen->before : &chosen->after) = text;
        return 0;
    case ARGP_KEY_END:
        if (state->arg_num != 2) {
            argp_error(state, "name two result folders, the old one first");
        }
        if (chosen->memory_threshold < 0) {
            chosen->memory_threshold = chosen->threshold;
        }
        return 0;
    default:
        return ARGP_ERR_UNKNOWN;
    }
}

static const struct argp parser = {
    .options = options,
    .parser = parse_option,
    .args_doc = "OLD NEW",
    .doc = "Say what became faster, slower, larger or wrong between two result folders. Exits 1 on "
           "a regression: a new wrong answer or crash, a changed answer, a lost instance, planned "
           "runs that are missing, or time "
           "or memory that is surely past the threshold.\v"
           "Example:\n  searchbench compare --threshold 15 results/main results/branch",
};

int compare_command(int argc, char **argv) {
    comparison_options chosen = {.threshold = 0.10, .memory_threshold = -1};
    argp_parse(&parser, argc, argv, 0, NULL, &chosen);
    return compare_folders(&chosen);
}
