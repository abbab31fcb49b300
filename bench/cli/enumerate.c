// searchbench enumerate: how many states lie at each distance.
#include "base/corpus.h"
#include "cli/arguments.h"
#include "cli/commands.h"
#include "cli/limit_options.h"
#include "cli/puzzle_options.h"
#include "cli/variant_options.h"
#include "tools/enumeration.h"

enum { OPTION_THREADS = 256, OPTION_PLOT };

static const struct argp_option options[] = {
    {"threads", OPTION_THREADS, "N", 0, "Threads that count (default: the cores available)", 0},
    {"plot", OPTION_PLOT, "DIR", 0, "Draw the layers there, as layers.svg, .png and .pdf", 0},
    {0},
};

static error_t parse_option(int key, char *text, struct argp_state *state) {
    enumeration *wanted = state->input;
    switch (key) {
    case ARGP_KEY_INIT:
        state->child_inputs[0] = &wanted->domain;
        state->child_inputs[1] = &wanted->limits;
        state->child_inputs[2] = &wanted->limits;
        return 0;
    case OPTION_THREADS:
        wanted->threads = (int)count_argument(state, "--threads", text, 1, MAX_THREADS);
        return 0;
    case OPTION_PLOT:
        if (*text == '\0') {
            argp_error(state, "--plot needs a folder");
        }
        wanted->plot = text;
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
    .options = options,
    .parser = parse_option,
    .args_doc = "CORPUS\n--puzzle FILE.psvn",
    .doc = "Print the CSV 'distance,states', counted from the start of the one instance in CORPUS, "
           "which may be - for standard input. For a PSVN puzzle with no corpus, count backwards "
           "from all its goals. Where moves have costs, a distance is the least cost. What does "
           "not fit in memory goes to disk. With --scratch, a count on disk that was killed goes "
           "on from its last whole layer when it is started again. Exit status 1 means that it "
           "met a limit.\v"
           "Examples:\n"
           "  echo 0 1 2 3 4 5 6 7 8 | searchbench enumerate --domain tiles\n"
           "  searchbench enumerate --puzzle hanoi.psvn --memory-limit 1G --scratch /data",
    .children = (const struct argp_child[]){{.argp = &puzzle_parser},
                                            {.argp = &memory_limit_parser},
                                            {.argp = &disk_parser},
                                            {.argp = &variant_parser},
                                            {0}},
};

int enumerate_command(int argc, char **argv) {
    enumeration wanted = {0};
    argp_parse(&parser, argc, argv, 0, NULL, &wanted);
    wanted.domain = chosen_variant(corpus_domain(wanted.path ? wanted.path : "-", wanted.domain));
    return enumerate_states(&wanted);
}
