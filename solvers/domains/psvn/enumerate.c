// Counts a PSVN puzzle's states by their least cost to a goal.
#include "domains/psvn/enumerate.h"

#include "base/text.h"
#include "containers/layered.h"
#include "domains/psvn/packed/explore.h"
#include "domains/psvn/packed/rewriting.h"

enum { MOST_LIKELY_STATES = 1 << 26 };

typedef struct tally {
    sb_run *run;
    const psvn_puzzle *puzzle;
    const sb_enumeration *wanted;
    bool counted; // By layers.
    int64_t distance;
    uint64_t states;
} tally;

static void report(tally *t) {
    if (t->states > 0) {
        t->wanted->visit(t->distance, t->states, t->wanted->context);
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
    return true;
}

// The numbers of the rules go into the spare room.
static size_t list_predecessors(const void *context, const uint64_t *keys, size_t count,
                                uint64_t *parents) {
    const psvn_program *program = context;
    size_t words = program->words;
    uint32_t *rules = (uint32_t *)(parents + count * program->rule_count * words);
    size_t made = 0;
    for (size_t i = 0; i < count; i++) {
        made += sb_psvn_apply_rules(program, keys + i * words, NULL, parents + made * words, rules);
    }
    return made;
}

// Takes the goal states from the explorer, which has no more to do.
static bool count_by_layers(void *context, int64_t distance, const uint64_t *goals, size_t count) {
    (void)distance;
    tally *t = context;
    const psvn_puzzle *puzzle = t->puzzle;
    psvn_arena arena = {.run = t->run};
    psvn_space backward;
    psvn_program program;
    if (sb_psvn_reverse(&arena, &puzzle->file.space, &backward) &&
        sb_psvn_compile(&arena, &backward, backward.rules, &puzzle->machine.layout, &program)) {
        layered_space space = {.key_words = program.words,
                               .most_children = program.rule_count,
                               .spare_words = program.rule_count,
                               .starts = goals,
                               .start_count = count,
                               .context = &program,
                               .expand = list_predecessors,
                               .identity = puzzle->digest[0]};
        t->counted = sb_layered_count(t->run, &space, t->wanted);
    }
    sb_arena_free(&arena);
    return false;
}

bool sb_psvn_count(sb_run *run, const psvn_puzzle *puzzle, const sb_enumeration *wanted) {
    double bound = puzzle->machine.laws.most_states;
    bool has_costs = puzzle->machine.has_costs;
    tally t = {.run = run, .puzzle = puzzle, .wanted = wanted};
    exploration order = {.space = &puzzle->file.space,
                         .layout = &puzzle->machine.layout,
                         .most_states = SIZE_MAX,
                         .most_work = UINT64_MAX,
                         .likely_states =
                             has_costs && bound <= MOST_LIKELY_STATES ? (size_t)bound : 0,
                         .visit = has_costs ? count_states : count_by_layers,
                         .context = &t};
    explore_end end = sb_psvn_explore(run, &order);
    if (end == EXPLORED) {
        report(&t);
    } else if (end == EXPLORE_TOO_BRANCHY) {
        sb_fail(&run->trouble, 0,
                "the rules overwrite so much untested that they give more backward rules than the "
                "limit of %d",
                PSVN_MAX_BACKWARD_RULES);
    }
    return end == EXPLORED || t.counted;
}
