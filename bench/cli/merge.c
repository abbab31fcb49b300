// searchbench merge: joins the shards of one experiment.
#include "results/merge.h"
#include "cli/commands.h"

#include <argp.h>

enum { OPTION_OUT = 256 };

static const struct argp_option options[] = {
    {"out", OPTION_OUT, "DIR", 0, "The result folder to make; it must be new or empty", 0},
    {0},
};

typedef struct merge_arguments {
    const char *out;
    char **shards;
    size_t shard_count;
} merge_arguments;

static error_t parse_option(int key, char *text, struct argp_state *state) {
    merge_arguments *arguments = state->input;
    switch (key) {
    case OPTION_OUT:
        arguments->out = text;
        return 0;
    case ARGP_KEY_ARGS:
        arguments->shards = state->argv + state->next;
        arguments->shard_count = (size_t)(state->argc - state->next);
        return 0;
    case ARGP_KEY_END:
        if (arguments->out == NULL || *arguments->out == '\0' || arguments->shard_count == 0) {
            argp_error(state, "name a folder with --out, and at least one shard");
        }
        return 0;
    default:
        return ARGP_ERR_UNKNOWN;
    }
}

static const struct argp parser = {
    .options = options,
    .parser = parse_option,
    .args_doc = "--out DIR SHARD...",
    .doc = "Join the result folders of 'run --shard' into one, and name any run that is missing or "
           "doubled. Exits 1 if runs are missing, wrong, crashed or in disagreement; the folder is "
           "still written, and can be reported or resumed.\v"
           "Example:\n  searchbench merge --out whole shard-1 shard-2 shard-3",
};

int merge_command(int argc, char **argv) {
    merge_arguments arguments = {0};
    argp_parse(&parser, argc, argv, 0, NULL, &arguments);
    return merge_shards(arguments.out, arguments.shards, arguments.shard_count);
}
