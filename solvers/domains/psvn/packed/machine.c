#include "domains/psvn/packed/machine.h"

#include "domains/psvn/packed/ground.h"
#include "domains/psvn/packed/rewriting.h"
#include "domains/psvn/packed/sequels.h"

static bool lay_out(psvn_arena *arena, psvn_machine *m, sb_error *error) {
    if (!sb_psvn_lay_out(arena, &m->laws.space, &m->layout)) {
        return false;
    }
    if (m->layout.words > PSVN_MAX_WORDS) {
        return sb_fail(error, 0, "a state takes %zu words of 64 bits, and the limit is %d",
                       m->layout.words, PSVN_MAX_WORDS);
    }
    for (size_t i = 0; i < m->laws.space.positions; i++) {
        psvn_field field = m->layout.fields[i];
        m->low_bits[field.word] |= field_bits(field, field.mask >> 1);
        m->top_bits[field.word] |= field_bits(field, field.mask ^ field.mask >> 1);
    }
    return true;
}

static bool bound_moves(psvn_arena *arena, psvn_machine *m, sb_error *error) {
    const psvn_rule *culprit = NULL;
    m->unlawful.most_moves = sb_psvn_most_successors(arena, &m->forward, NULL, &culprit);
    m->lawful.most_moves = min_size(
        m->unlawful.most_moves, sb_psvn_most_successors(arena, &m->forward, &m->laws, &culprit));
    m->needs_lawful = m->unlawful.most_moves > MOST_SUCCESSORS;
    return m->lawful.most_moves <= MOST_SUCCESSORS ||
           sb_fail(error, culprit->line,
                   "with this rule, a state may have more successors than the limit of %d",
                   MOST_SUCCESSORS);
}

static void survey_rules(const psvn_space *space, psvn_machine *m) {
    m->has_costs = has_costed_rule(space);
    m->least_cost = m->has_costs ? PSVN_MAX_COST : 1;
    m->most_changes = 1;
    for (size_t r = 0; r < space->rules.count; r++) {
        unsigned changes = 0;
        for (size_t i = 0; i < space->positions; i++) {
            changes += is_changed(&space->rules.items[r], i);
        }
        m->most_changes = (unsigned)max_size(m->most_changes, changes);
        m->least_cost = min_int(m->least_cost, space->rules.items[r].cost);
        m->most_cost = max_int(m->most_cost, space->rules.items[r].cost);
    }
    m->has_one_goal = space->goals.count == 1;
    for (size_t i = 0; i < space->positions; i++) {
        psvn_token test = space->goals.items->left[i];
        m->has_one_goal &= space->sizes[i] == 1 || (is_tested(test) && test.kind == TOKEN_VALUE);
    }
}

// False if a state may have too many predecessors.
static bool compile_backward(psvn_arena *arena, const psvn_machine *m, const psvn_space *space,
                             const psvn_laws *laws, psvn_program *program) {
    psvn_space backward;
    return sb_psvn_reverse(arena, space, &backward) &&
           sb_psvn_ground_count(&backward, backward.rules) <= PSVN_MAX_RULES &&
           sb_psvn_compile(arena, &backward, backward.rules, &m->layout, program) &&
           sb_psvn_most_successors(arena, program, laws, &(const psvn_rule *){NULL}) <=
               MOST_SUCCESSORS;
}

static bool compile_both_backward(psvn_arena *arena, const psvn_file *file, psvn_machine *m) {
    psvn_space untrusting;
    return compile_backward(arena, m, &m->laws.space, &m->laws, &m->lawful.backward) &&
           (m->needs_lawful ||
            (sb_psvn_unstar(arena, &file->space, false, &untrusting) &&
             compile_backward(arena, m, &untrusting, NULL, &m->unlawful.backward)));
}

static bool build(psvn_arena *arena, const psvn_file *file, psvn_machine *m, sb_error *error) {
    const psvn_space *space = &file->space;
    if (!sb_psvn_find_laws(arena, file, &m->laws) || !lay_out(arena, m, error) ||
        !sb_psvn_compile(arena, space, space->rules, &m->layout, &m->forward) ||
        !sb_psvn_compile(arena, space, space->goals, &m->layout, &m->goals) ||
        !bound_moves(arena, m, error)) {
        return false;
    }
    survey_rules(space, m);
    m->is_two_way = m->has_one_goal && compile_both_backward(arena, file, m);
    m->sequels = m->least_cost > 0 ? sb_psvn_find_sequels(arena, space, &m->forward) : NULL;
    return true;
}

bool sb_psvn_build_machine(psvn_arena *arena, const psvn_file *file, psvn_machine *machine,
                           sb_error *error) {
    *machine = (psvn_machine){0};
    bool built = build(arena, file, machine, error);
    return arena->failed ? sb_fail(error, 0, "out of memory") : built;
}
