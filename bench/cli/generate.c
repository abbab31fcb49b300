// searchbench generate: a seeded corpus on standard output.
#include "base/memory.h"
#include "cli/arguments.h"
#include "cli/commands.h"
#include "cli/puzzle_options.h"
#include "cli/variant_options.h"
#include "tools/generation.h"

#include <stdlib.h>
#include <string.h>

#define MAX_COUNT 10000000

enum {
    OPTION_SIZE = 256,
    OPTION_OUT,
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
    {"size", OPTION_SIZE, "N", 0,
     "Ranks, or the board's side; also a list or range: 4,6 or 4-8 or 4-20:2", 0},
    {"out", OPTION_OUT, "DIR", 0, "Write a file for each size here, and not to standard output", 0},
    {"count", OPTION_COUNT, "K", 0, "How many instances of each size (default: 1)", 0},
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

typedef struct generate_arguments {
    generation wanted;
    const char *sizes;
} generate_arguments;

static int size_in_range(const struct argp_state *state, const sb_domain *domain,
                         const char *text) {
    int size = (int)count_argument(state, "--size", text, 0, INT32_MAX);
    if (size != domain->min_size && domain->min_size == domain->max_size) {
        argp_error(state, "--size %d contradicts the puzzle's own, %d (%s); leave it out", size,
                   domain->min_size, domain->size_unit);
    } else if (size < domain->min_size || size > domain->max_size) {
        argp_error(state, "--size of %s is from %d to %d (%s), not %d", domain->name,
                   domain->min_size, domain->max_size, domain->size_unit, size);
    }
    return size;
}

static void add_size(generation *wanted, int size) {
    for (size_t i = 0; i < wanted->size_count; i++) {
        if (wanted->sizes[i] == size) {
            return;
        }
    }
    *APPEND(wanted->sizes, wanted->size_count) = size;
}

// N, or FIRST-LAST[:STEP], where ".." may stand for the dash.
static void add_range(const struct argp_state *state, generation *wanted, char *text) {
    char *step_text = text;
    strsep(&step_text, ":");
    char *mark = text + strspn(text, "0123456789");
    size_t mark_length = mark == text ? 0 : strncmp(mark, "..", 2) == 0 ? 2 : *mark == '-';
    memset(mark, 0, mark_length);
    int first = size_in_range(state, wanted->domain, text);
    int last = mark_length ? size_in_range(state, wanted->domain, mark + mark_length) : first;
    if (last < first || (step_text && !mark_length)) {
        argp_error(state, "a range in --size rises, as in 4-8 or 4-20:2");
    }
    int step = step_text
                   ? (int)count_argument(state, "the step of --size", step_text, 1, SB_MAX_CELLS)
                   : 1;
    for (int size = first; size <= last; size += step) {
        add_size(wanted, size);
    }
}

static void finish(const struct argp_state *state, generate_arguments *arguments) {
    generation *wanted = &arguments->wanted;
    const size_filter *filter = &wanted->filter;
    const sb_domain *domain = wanted->domain =
        wanted->domain ? chosen_variant(wanted->domain) : NULL;
    if (!domain || (!arguments->sizes && domain->min_size != domain->max_size)) {
        argp_error(state, "%s is required", domain ? "--size" : "--domain");
        return;
    }
    g_autofree char *list = arguments->sizes ? checked_strdup(arguments->sizes)
                                             : checked_format("%d", domain->min_size);
    for (char *rest = list; rest;) {
        add_range(state, wanted, strsep(&rest, ","));
    }
    if (wanted->pieces >= 0 && !wanted->domain->max_pieces) {
        argp_error(state, "--pieces does not apply to %s, whose size fixes its pieces",
                   wanted->domain->name);
    } else if (filter->max_states && filter->min_states > filter->max_states) {
        argp_error(state, "--min-states is above --max-states");
    }
}

static error_t parse_option(int key, char *text, struct argp_state *state) {
    generate_arguments *arguments = state->input;
    generation *wanted = &arguments->wanted;
    size_filter *filter = &wanted->filter;
    switch (key) {
    case ARGP_KEY_INIT:
        state->child_inputs[0] = &wanted->domain;
        return 0;
    case OPTION_SIZE:
        arguments->sizes = text;
        return 0;
    case OPTION_OUT:
        wanted->out = *text ? text : ".";
        return 0;
    case OPTION_COUNT:
        wanted->count = count_argument(state, "--count", text, 1, MAX_COUNT);
        return 0;
    case OPTION_SEED:
        wanted->seed = count_argument(state, "--seed", text, 0, UINT64_MAX);
        return 0;
    case OPTION_PIECES:
        wanted->pieces = (int)count_argument(state, "--pieces", text, 0, SB_MAX_CELLS);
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
        finish(state, arguments);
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
           "  searchbench generate --domain gap --size 4-10 --count 100 --out ladder\n"
           "  searchbench generate --domain slider --size 15 --pieces 8 --count 3 \\\n"
           "    --solver packed-bfs --min-states 100000 --max-states 1000000 --climb 500",
    .children =
        (const struct argp_child[]){{.argp = &puzzle_parser}, {.argp = &variant_parser}, {0}},
};

int generate_command(int argc, char **argv) {
    generate_arguments arguments = {.wanted = {.pieces = -1,
                                               .count = 1,
                                               .seed = 1,
                                               .solver = SB_DEFAULT_SOLVER,
                                               .filter.attempts = 10000}};
    argp_parse(&parser, argc, argv, 0, NULL, &arguments);
    int status = generate_corpora(&arguments.wanted);
    free(arguments.wanted.sizes);
    return status;
}
