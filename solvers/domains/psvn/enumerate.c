// Counts a PSVN puzzle's states by their least cost to a goal.
#include "domains/psvn/packed/explore.h"
#include "domains/psvn/psvn.h"

#include <searchbench/psvn.h>

enum { MOST_LIKELY_STATES = 1 << 26 };

typedef struct tally {
    sb_layer_visitor *visit;
    void *context;
    bool whole_layers; // Without costs, each distance comes in one piece.
    int64_t distance;
    uint64_t states;
} tally;

static void report(tally *t) {
    if (t->states > 0) {
        t->visit(t->distance, t->states, t->context);
    }
    t->states = 0;
}

static bool count_states(void *context, int64_t distance, const uint64_t *keys, size_t count) {
    (void)keys;
    tally *t = context;
    if (distance != t->distance) {
        report(t);
    }
    t->distance = distance;
    t->states += count;
    if (t->whole_layers) {
        report(t);
    }
    return true;
}

sb_status sb_psvn_enumerate(const sb_domain *domain, const sb_limits *limits,
                            sb_layer_visitor *visit, void *context, sb_error *error) {
    const psvn_puzzle *puzzle = puzzle_of_domain(domain);
    double bound = puzzle->machine.laws.most_states;
    tally t = {visit, context, .whole_layers = !puzzle->machine.has_costs};
    exploration order = {.space = &puzzle->file.space,
                         .layout = &puzzle->machine.layout,
                         .most_states = SIZE_MAX,
                         .most_work = UINT64_MAX,
                         .likely_states = bound <= MOST_LIKELY_STATES ? (size_t)bound : 0,
                         .visit = count_states,
                         .context = &t};
    sb_run run;
    sb_run_open(&run, NULL, limits);
    run.deadline = sb_clock_seconds(CLOCK_MONOTONIC) + limits->seconds;
    explore_end end = sb_psvn_explore(&run, &order);
    if (end == EXPLORED) {
        report(&t);
        return SB_SOLVED;
    }
    if (end == EXPLORE_TOO_BRANCHY) {
        sb_fail(error, 0,
                "the rules overwrite so much untested that they give more backward rules than the "
                "limit of %d",
                PSVN_MAX_BACKWARD_RULES);
        return SB_MEMOUT;
    }
    sb_fail(error, 0,
            run.failure == SB_MEMOUT ? "the states do not fit in memory"
                                     : "a limit was reached before the last state");
    return run.failure;
}
