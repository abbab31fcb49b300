// Counts a PSVN puzzle's states by their least cost to a goal.
#include "domains/psvn/enumerate.h"

#include "base/text.h"
#include "containers/layered.h"
#include "domains/psvn/packed/explore.h"
#include "domains/psvn/packed/rewriting.h"

typedef struct tally {
    sb_run *run;
    const psvn_puzzle *puzzle;
    const sb_enumeration *wanted;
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
    if (!t->puzzle->machine.has_costs) {
        report(t);
    }
    return true;
}

static void tell_progress(double share, void *context) {
    const tally *t = context;
    t->wanted->progress(t->distance, share, t->wanted->context);
}

// The numbers of the rules go into the spare room.
static size_t list_predecessors(const void *context, const uint64_t *keys, size_t count,
                                uint64_t *parents) {
    const psvn_program *program = context;
    size_t words = program->words;
    uint32_t *rules = (uint32_t *)(parents + count * program->rule_count * words);
    size_t made = 0;
    for (size_t i = 0; i < count; i++) {
        made += sb_psvn_apply_rules(program, keys + i * words, parents + made * words, rules);
    }
    return made;
}

static bool count_by_layers(void *context, int64_t distance, const uint64_t *goals, size_t count) {
    (void)distance;
    tally *t = context;
    const psvn_puzzle *puzzle = t->puzzle;
    psvn_arena arena = {.run = t->run};
    psvn_space backward;
    psvn_program program;
    bool counted = false;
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
        counted = sb_layered_count(t->run, &space, t->wanted);
    }
    sb_arena_free(&arena);
    return counted;
}

bool sb_psvn_count(sb_run *run, const psvn_puzzle *puzzle, const sb_enumeration *wanted) {
    const psvn_laws *laws = &puzzle->machine.laws;
    tally t = {.run = run, .puzzle = puzzle, .wanted = wanted};
    exploration order = {.space = laws->reverses_as_written ? &laws->space : &puzzle->file.space,
                         .layout = &puzzle->machine.layout,
                         .part_of = laws->part_of,
                         .most_states = SIZE_MAX,
                         .most_work = UINT64_MAX,
                         .aim = COUNTS_ALONE,
                         .visit = count_states,
                         .context = &t,
                         .watcher = {wanted->progress != NULL ? tell_progress : NULL, &t}};
    explore_end end = sb_psvn_explore(run, &order);
    if (end == EXPLORE_NOT_DENSE) {
        order.aim = GOALS_ALONE;
        order.visit = count_by_layers;
        end = sb_psvn_explore(run, &order);
    }
    if (end == EXPLORED) {
        report(&t);
    } else if (end == EXPLORE_TOO_BRANCHY) {
        sb_fail(&run->trouble, 0,
                "the rules overwrite so much untested that they give more backward rules than the "
                "limit of %d",
                PSVN_MAX_BACKWARD_RULES);
    }
    return end == EXPLORED;
}
