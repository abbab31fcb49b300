// searchbench enumerate: how many states lie at each distance.
#include "base/corpus.h"
#include "cli/commands.h"
#include "cli/limit_options.h"
#include "cli/puzzle_options.h"
#include "cli/variant_options.h"
#include "tools/enumeration.h"

static error_t parse_option(int key, char *text, struct argp_state *state) {
    enumeration *wanted = state->input;
    switch (key) {
    case ARGP_KEY_INIT:
        state->child_inputs[0] = &wanted->domain;
        state->child_inputs[1] = &wanted->limits;
        return 0;
    case ARGP_KEY_ARG:
        if (state->arg_num > 0) {
            return ARGP_ERR_UNKNOWN;
        }
        wanted->path = text;
        return 0;
    case ARGP_KEY_END:
        if (!wanted->path && !wanted->domain) {
            argp_error(state, "name a corpus of one instance, or a PSVN file with --puzzle");
        }
        return 0;
    default:
        return ARGP_ERR_UNKNOWN;
    }
}

static const struct argp parser = {
    .parser = parse_option,
    .args_doc = "CORPUS\n--puzzle FILE.psvn",
    .doc = "Print the CSV 'distance,states', counted from the start of the one instance in CORPUS, "
           "which may be - for standard input. For a PSVN puzzle with no corpus, count backwards "
           "from all its goals. Where moves have costs, a distance is the least cost. Every state "
           "is held in memory; exit status 1 means that they did not fit.\v"
           "Examples:\n"
           "  echo 0 1 2 3 4 5 6 7 8 | searchbench enumerate --domain tiles\n"
           "  searchbench enumerate --puzzle hanoi.psvn",
    .children = (const struct argp_child[]){{.argp = &puzzle_parser},
                                            {.argp = &memory_limit_parser},
                                            {.argp = &variant_parser},
                                            {0}},
};

int enumerate_command(int argc, char **argv) {
    enumeration wanted = {0};
    argp_parse(&parser, argc, argv, 0, NULL, &wanted);
    wanted.domain = chosen_variant(corpus_domain(wanted.path ? wanted.path : "-", wanted.domain));
    return enumerate_states(&wanted);
}
