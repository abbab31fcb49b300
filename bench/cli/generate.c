// searchbench generate: a seeded corpus on standard output.
#include "base/messages.h"
#include "cli/arguments.h"
#include "cli/commands.h"
#include "tools/size_filter.h"

#include <inttypes.h>

#define MAX_COUNT 10000000
// No format spends more than four bytes on a cell, so the result is a file that we can read.
#define MAX_CELLS_IN_ALL (SB_MAX_FILE_BYTES / 4)

enum {
    OPTION_DOMAIN = 256,
    OPTION_SIZE,
    OPTION_COUNT,
    OPTION_SEED,
    OPTION_PIECES,
    OPTION_MIN_STATES,
    OPTION_MAX_STATES,
    OPTION_SOLVABLE,
    OPTION_CLIMB,
    OPTION_ATTEMPTS,
    OPTION_SOLVER,
};

static const struct argp_option options[] = {
    {"domain", OPTION_DOMAIN, "PUZZLE", 0, "The puzzle; see 'searchbench list'", 0},
    {"size", OPTION_SIZE, "N", 0, "Ranks, or the board's side", 0},
    {"count", OPTION_COUNT, "K", 0, "How many instances (default: 1)", 0},
    {"seed", OPTION_SEED, "S", 0, "A whole number (default: 1)", 0},
    {"pieces", OPTION_PIECES, "N", 0,
     "Sliders on a board, or moves of a random walk from the goal, as the puzzle has it (default: "
     "random)",
     0},
    {NULL, 0, NULL, 0,
     "Choosing by the size of the search, in states stored or expanded, whichever is more:", 1},
    {"min-states", OPTION_MIN_STATES, "N", 0, "Keep instances of at least this size", 1},
    {"max-states", OPTION_MAX_STATES, "N", 0, "Keep instances of at most this size", 1},
    {"solvable", OPTION_SOLVABLE, NULL, 0, "Keep instances that have a solution", 1},
    {"climb", OPTION_CLIMB, "STEPS", 0,
     "Try this many small changes to each instance, keeping those that do not shrink its search; "
     "stop early at --min-states",
     1},
    {"attempts", OPTION_ATTEMPTS, "N", 0,
     "Give up after this many draws in a row fail (default: 10000)", 1},
    {"solver", OPTION_SOLVER, "NAME", 0, "Whose search counts (default: auto, the fastest)", 1},
    {0},
};

typedef struct request {
    const sb_domain *domain;
    sb_shape shape;
    uint64_t count;
    uint64_t seed;
    const char *solver;
    size_filter filter;
} request;

static void check_request(const struct argp_state *state, const request *wanted) {
    const sb_domain *domain = wanted->domain;
    const size_filter *filter = &wanted->filter;
    int size = wanted->shape.size;
    if (!domain || size < 0) {
        argp_error(state, "%s is required", domain ? "--size" : "--domain");
    } else if (size < domain->min_size || size > domain->max_size) {
        argp_error(state, "--size of %s is from %d to %d (%s), not %d", domain->name,
                   domain->min_size, domain->max_size, domain->size_unit, size);
    } else if (wanted->shape.pieces >= 0 && !domain->max_pieces) {
        argp_error(state, "--pieces does not apply to %s, whose size fixes its pieces",
                   domain->name);
    } else if (wanted->count > MAX_CELLS_IN_ALL / domain->cell_count(size)) {
        argp_error(state, "--count at this size is at most %zu, for a file that can be read back",
                   MAX_CELLS_IN_ALL / domain->cell_count(size));
    } else if (filter->max_states && filter->min_states > filter->max_states) {
        argp_error(state, "--min-states is above --max-states");
    }
}

static error_t parse_option(int key, char *text, struct argp_state *state) {
    request *wanted = state->input;
    size_filter *filter = &wanted->filter;
    switch (key) {
    case OPTION_DOMAIN:
        wanted->domain = domain_argument(state, text);
        return 0;
    case OPTION_SIZE:
        wanted->shape.size = (int)count_argument(state, "--size", text, 0, INT32_MAX);
        return 0;
    case OPTION_COUNT:
        wanted->count = count_argument(state, "--count", text, 1, MAX_COUNT);
        return 0;
    case OPTION_SEED:
        wanted->seed = count_argument(state, "--seed", text, 0, UINT64_MAX);
        return 0;
    case OPTION_PIECES:
        wanted->shape.pieces = (int)count_argument(state, "--pieces", text, 0, SB_MAX_CELLS);
        return 0;
    case OPTION_MIN_STATES:
        filter->min_states = count_argument(state, "--min-states", text, 1, INT64_MAX);
        return 0;
    case OPTION_MAX_STATES:
        filter->max_states = count_argument(state, "--max-states", text, 1, INT64_MAX);
        return 0;
    case OPTION_SOLVABLE:
        filter->solvable = true;
        return 0;
    case OPTION_CLIMB:
        filter->climb_steps = count_argument(state, "--climb", text, 0, INT64_MAX);
        return 0;
    case OPTION_ATTEMPTS:
        filter->attempts = count_argument(state, "--attempts", text, 1, INT64_MAX);
        return 0;
    case OPTION_SOLVER:
        wanted->solver = text;
        return 0;
    case ARGP_KEY_END:
        check_request(state, wanted);
        return 0;
    default:
        return ARGP_ERR_UNKNOWN;
    }
}

static const struct argp parser = {
    .options = options,
    .parser = parse_option,
    .doc = "Write random instances to standard output. The same options give the same corpus on "
           "every machine.\v"
           "Examples:\n"
           "  searchbench generate --domain gap --size 7 --count 1000 --seed 1 > deals.gap\n"
           "  searchbench generate --domain slider --size 15 --pieces 8 --count 3 \\\n"
           "    --solver packed-bfs --min-states 100000 --max-states 1000000 --climb 500",
};

// Returns how many of the corpus's instances passed; only the last can have failed.
static size_t fill_corpus(const request *wanted, sb_corpus *corpus) {
    sb_random random = {wanted->seed};
    for (size_t i = 0; i < wanted->count; i++) {
        sb_error error = {0};
        if (!sb_corpus_generate(wanted->domain, &random, wanted->shape, corpus, &error)) {
            die(EXIT_USAGE, "%s", error.cause);
        }
        if (!size_filter_is_set(&wanted->filter)) {
            continue;
        }
        search_size size;
        if (!size_filter_apply(&wanted->filter, &random, wanted->shape, &corpus->instances[i],
                               &size)) {
            return i;
        }
        message("instance %zu: %s%" PRIu64 " states", i + 1, size.cut_short ? "at least " : "",
                size.states);
    }
    return corpus->count;
}

int generate_command(int argc, char **argv) {
    request wanted = {.shape = {.size = -1, .pieces = -1},
                      .count = 1,
                      .seed = 1,
                      .solver = "auto",
                      .filter.attempts = 10000};
    argp_parse(&parser, argc, argv, 0, NULL, &wanted);
    wanted.filter.solver = find_solver(wanted.solver, wanted.domain);

    sb_corpus corpus = {0};
    size_t found = fill_corpus(&wanted, &corpus);
    if (found > 0) {
        wanted.domain->write_corpus(stdout, corpus.instances, found);
    }
    sb_corpus_free(&corpus);
    if (found < wanted.count) {
        die(EXIT_FAILED,
            "found %zu of %" PRIu64 " instances, then %" PRIu64 " draws in a row failed; "
            "change --size, or raise --climb or --attempts",
            found, wanted.count, wanted.filter.attempts);
    }
    return EXIT_DONE;
}
