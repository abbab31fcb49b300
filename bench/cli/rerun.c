// searchbench rerun: an experiment again, from its folder alone.
#include "rerun/rerun.h"
#include "cli/commands.h"
#include "cli/limit_options.h"
#include "cli/run_options.h"

#include <string.h>

enum { OPTION_RESUME = FIRST_OWN_OPTION };

static const struct argp_option options[] = {
    {"resume", OPTION_RESUME, NULL, 0, "Go on with a rerun that was interrupted", 0},
    {0},
};

typedef struct rerun_arguments {
    const char *folder;
    run_settings settings;
} rerun_arguments;

static error_t parse_option(int key, char *text, struct argp_state *state) {
    rerun_arguments *arguments = state->input;
    switch (key) {
    case ARGP_KEY_INIT:
        state->child_inputs[0] = &arguments->settings;
        state->child_inputs[1] = &arguments->settings.manifest.limits;
        return 0;
    case OPTION_RESUME:
        arguments->settings.resume = true;
        return 0;
    case ARGP_KEY_ARG:
        if (arguments->folder) {
            text_list_add(&arguments->settings.corpora, text);
        } else {
            arguments->folder = text;
        }
        return 0;
    case ARGP_KEY_NO_ARGS:
        argp_error(state, "name the result folder to repeat");
        return 0;
    default:
        return ARGP_ERR_UNKNOWN;
    }
}

static const struct argp parser = {
    .options = options,
    .parser = parse_option,
    .args_doc = "FOLDER --out DIR [CORPUS...]",
    .doc = "Repeat the experiment in FOLDER with the instances, answers and plugins that it holds, "
           "and name what cannot be restored. It runs the folder's plugins and commands. Every "
           "option defaults to the experiment's own choice. --plugin or --puzzle replaces the "
           "stored file of "
           "that name, and a CORPUS stands in for one that the folder lacks.\v"
           "Examples:\n"
           "  searchbench rerun first --out again\n"
           "  searchbench rerun first --out edited --plugin ./mine.so --solvers mine",
    .children = (const struct argp_child[]){{.argp = &experiment_parser},
                                            {&limit_parser, 0, "Limits on each run:", 2},
                                            {0}},
};

int rerun_command(int argc, char **argv) {
    rerun_arguments arguments = {.settings = default_settings("rerun", argc, argv)};
    argp_parse(&parser, argc, argv, 0, NULL, &arguments);
    int status = rerun_experiment(arguments.folder, &arguments.settings);
    settings_free(&arguments.settings);
    return status;
}
