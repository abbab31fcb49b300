// A bound on a state's successors: rules go into groups whose members exclude each other, so that
// at most one of each group matches. A rule is held against 64 others at a time.
#include "domains/psvn/packed/laws.h"

typedef struct member {
    size_t group;
    // The first single value that it wants, numbered from 1 over all parts, and where.
    size_t single;
    size_t position;
} member;

static void find_single(member *m, const psvn_rule *rule, const psvn_laws *laws) {
    for (size_t i = 0; m->single == 0 && i < laws->space.positions; i++) {
        psvn_token test = rule->left[i];
        size_t part = laws->part_of[i];
        if (is_tested(test) && test.kind == TOKEN_VALUE && laws->is_single[part][test.index]) {
            m->single = 1 + part * PSVN_MAX_VALUES + test.index;
            m->position = i;
        }
    }
}

// A demand is twice the number of a bit of the key, plus the value that a rule wants there.
static size_t list_demands(const psvn_test *test, size_t words, uint16_t *demands) {
    size_t count = 0;
    for (size_t word = 0; word < words; word++) {
        for (uint64_t bits = test->mask[word]; bits != 0; bits &= bits - 1) {
            size_t bit = lowest_bit(bits);
            demands[count++] = (uint16_t)(2 * (64 * word + bit) + (test->wanted[word] >> bit & 1));
        }
    }
    return count;
}

size_t sb_psvn_most_successors(psvn_arena *arena, const psvn_program *program,
                               const psvn_laws *laws, const psvn_rule **culprit) {
    psvn_arena scratch = {.run = arena->run};
    size_t kinds = 2 * 64 * program->words;
    member *members = ARENA_ARRAY(&scratch, member, program->rule_count);
    uint64_t *demanders = ARENA_ARRAY(&scratch, uint64_t, program->block_count * kinds);
    size_t count = 1;
    for (size_t r = 0; !scratch.failed && r < program->rule_count && count <= MOST_SUCCESSORS;
         r++) {
        member *m = &members[r];
        *culprit = program->tests[r].rule;
        if (laws != NULL) {
            find_single(m, *culprit, laws);
        }
        uint16_t demands[64 * PSVN_MAX_WORDS];
        size_t demand_count = list_demands(&program->tests[r], program->words, demands);
        bool is_barred[MOST_SUCCESSORS + 1] = {false};
        for (size_t block = 0; block <= r / 64; block++) {
            uint64_t rivals = block < r / 64 ? UINT64_MAX : bit_at(r % 64) - 1;
            for (size_t i = 0; i < demand_count && rivals != 0; i++) {
                rivals &= ~demanders[block * kinds + (demands[i] ^ 1)];
            }
            for (; rivals != 0; rivals &= rivals - 1) {
                const member *rival = &members[64 * block + lowest_bit(rivals)];
                is_barred[rival->group] |=
                    m->single == 0 || m->single != rival->single || m->position == rival->position;
            }
        }
        for (size_t i = 0; i < demand_count; i++) {
            demanders[r / 64 * kinds + demands[i]] |= bit_at(r % 64);
        }
        while (is_barred[m->group]) {
            m->group++;
        }
        count = max_size(count, m->group + 1);
    }
    arena->failed |= scratch.failed;
    sb_arena_free(&scratch);
    return count;
}
