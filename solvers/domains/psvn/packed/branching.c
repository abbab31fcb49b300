// A bound on a state's successors: rules go into groups whose members exclude each other, so that
// at most one of each group matches.
#include "domains/psvn/packed/laws.h"

typedef struct member {
    const psvn_test *test;
    const struct member *next;
    // The first single value that it wants, numbered from 1 over all parts, and where.
    size_t single;
    size_t position;
} member;

static void find_single(member *m, const psvn_laws *laws) {
    for (size_t i = 0; m->single == 0 && i < laws->space.positions; i++) {
        psvn_token test = m->test->rule->left[i];
        size_t part = laws->part_of[i];
        if (is_tested(test) && test.kind == TOKEN_VALUE && laws->is_single[part][test.index]) {
            m->single = 1 + part * PSVN_MAX_VALUES + test.index;
            m->position = i;
        }
    }
}

static bool excludes(const member *a, const member *b, size_t words) {
    bool found = a->single != 0 && a->single == b->single && a->position != b->position;
    for (size_t i = 0; !found && i < words; i++) {
        found =
            (a->test->mask[i] & b->test->mask[i] & (a->test->wanted[i] ^ b->test->wanted[i])) != 0;
    }
    return found;
}

static bool excludes_all(const member *m, const member *group, size_t words) {
    while (group != NULL && excludes(m, group, words)) {
        group = group->next;
    }
    return group == NULL;
}

size_t sb_psvn_most_successors(psvn_arena *arena, const psvn_program *program,
                               const psvn_laws *laws, const psvn_rule **culprit) {
    member *members = ARENA_ARRAY(arena, member, program->rule_count);
    const member *groups[MOST_SUCCESSORS + 1] = {NULL};
    size_t count = 1;
    for (size_t r = 0; members != NULL && r < program->rule_count && count <= MOST_SUCCESSORS;
         r++) {
        member *m = &members[r];
        m->test = &program->tests[r];
        if (laws != NULL) {
            find_single(m, laws);
        }
        size_t group = 0;
        while (!excludes_all(m, groups[group], program->words)) {
            group++;
        }
        m->next = groups[group];
        groups[group] = m;
        count = max_size(count, group + 1);
        *culprit = m->test->rule;
    }
    return count;
}
