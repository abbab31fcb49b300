// The kernel of every PSVN puzzle, which runs its compiled rules. PSVN_IS_NARROW is for keys of one
// word.
#ifndef SB_DOMAINS_PSVN_KERNEL_H
#define SB_DOMAINS_PSVN_KERNEL_H

#include "domains/psvn/packed/batch.h"
#include "domains/psvn/patterns/table.h"
#include "domains/psvn/psvn.h"

#define PUZZLE_DOMAIN (&sb_psvn)
#define PUZZLE_MAX_PREDECESSORS PUZZLE_MAX_MOVES
#define PUZZLE_MOST_PREDECESSORS(p) min_size((p)->reach->backward.rule_count, PUZZLE_MAX_MOVES)
#define PUZZLE_IS_TWO_WAY
#define PUZZLE_VARIES_IN_MOVES
#define PUZZLE_HAS_RULES

#ifdef PSVN_IS_NARROW
enum { PUZZLE_MAX_WORDS = 1, PUZZLE_MAX_MOVES = MOST_SUCCESSORS };
#else
enum { PUZZLE_MAX_WORDS = PSVN_MAX_WORDS, PUZZLE_MAX_MOVES = MOST_SUCCESSORS };
#endif

#ifdef PUZZLE_HAS_COSTS
enum { PSVN_HAS_COSTS = true };
#define PUZZLE_MOST_COST(p) ((p)->machine->most_cost)
#else
enum { PSVN_HAS_COSTS = false };
#endif

typedef struct puzzle {
    const psvn_machine *machine;
    const psvn_reach *reach;
    const pattern_set *patterns; // Or NULL.
    size_t words;
    bool has_one_goal;
    uint64_t goal[PUZZLE_MAX_WORDS];
    uint64_t start[PUZZLE_MAX_WORDS];
} puzzle;

SB_INLINE bool puzzle_accepts(const sb_instance *instance) {
    const psvn_machine *m = &puzzle_of_domain(instance->domain)->machine;
    return m->layout.words <= PUZZLE_MAX_WORDS && m->has_costs == PSVN_HAS_COSTS;
}

SB_INLINE size_t puzzle_words(const puzzle *p) {
    if (p->words == 0 || p->words > PUZZLE_MAX_WORDS) {
        __builtin_unreachable();
    }
    return PUZZLE_MAX_WORDS > 1 ? p->words : 1;
}

SB_INLINE size_t puzzle_most_moves(const puzzle *p) {
    return p->reach->most_moves;
}

SB_OUTLINE void puzzle_open(puzzle *p, const sb_run *run, uint64_t *start) {
    const psvn_machine *m = &puzzle_of_domain(run->instance->domain)->machine;
    bool lawful = sb_psvn_is_lawful(&m->laws, run->instance->cells);
    bool guided = run->heuristic >= 0 && (lawful || !m->laws.trusts_stars);
    *p = (puzzle){m, lawful ? &m->lawful : &m->unlawful,
                  guided ? (const pattern_set *)run->guide.table : NULL, m->layout.words,
                  .has_one_goal = m->has_one_goal};
    key_copy(p->goal, m->goals.tests->wanted, puzzle_words(p));
    for (size_t i = 0; i < run->instance->cell_count; i++) {
        psvn_field field = m->layout.fields[i];
        p->start[field.word] |= field_bits(field, run->instance->cells[i]);
    }
    key_copy(start, p->start, puzzle_words(p));
}

// `moves` and `costs` may be NULL.
SB_OUTLINE size_t list_neighbours(const psvn_program *program, const uint64_t *key, uint64_t *keys,
                                  sb_move *moves, int *costs) {
    uint32_t rules[PUZZLE_MAX_MOVES];
    size_t count = PUZZLE_MAX_WORDS == 1 ? apply_rules(program, 1, key, keys, rules)
                                         : sb_psvn_apply_rules(program, key, keys, rules);
    for (size_t i = 0; moves != NULL && i < count; i++) {
        moves[i] = (sb_move)i;
    }
    for (size_t i = 0; costs != NULL && i < count; i++) {
        costs[i] = program->costs[rules[i]];
    }
    return count;
}

#ifdef PUZZLE_HAS_COSTS

SB_INLINE int puzzle_least_cost(const puzzle *p) {
    return p->machine->least_cost;
}

SB_INLINE size_t puzzle_expand(const puzzle *p, const uint64_t *key, uint64_t *children,
                               sb_move *moves, int *costs) {
    return list_neighbours(&p->machine->forward, key, children, moves, costs);
}

SB_INLINE size_t puzzle_predecessors(const puzzle *p, const uint64_t *key, uint64_t *parents,
                                     int *costs) {
    return list_neighbours(&p->reach->backward, key, parents, NULL, costs);
}

#else

SB_INLINE size_t puzzle_expand(const puzzle *p, const uint64_t *key, uint64_t *children,
                               sb_move *moves) {
    return list_neighbours(&p->machine->forward, key, children, moves, NULL);
}

SB_INLINE size_t puzzle_predecessors(const puzzle *p, const uint64_t *key, uint64_t *parents) {
    return list_neighbours(&p->reach->backward, key, parents, NULL, NULL);
}

#endif

SB_OUTLINE size_t puzzle_expand_after(const puzzle *p, const uint64_t *keys, size_t count,
                                      const rule_move *latest, uint64_t *children,
                                      rule_move *moves) {
    const psvn_machine *m = p->machine;
    return expand_batch(&m->forward, puzzle_words(p), keys, count, m->sequels, latest, children,
                        moves);
}

SB_INLINE int puzzle_rule_cost(const puzzle *p, uint32_t rule) {
    return p->machine->forward.costs[rule];
}

SB_INLINE bool puzzle_is_goal(const puzzle *p, const uint64_t *key) {
    if (p->has_one_goal) {
        return key[0] == p->goal[0] && key_equal(key, p->goal, puzzle_words(p));
    }
    uint64_t goals = 0;
    for (size_t block = 0; goals == 0 && block < p->machine->goals.block_count; block++) {
        goals = matching_rules(&p->machine->goals, block, key);
    }
    return goals != 0;
}

SB_INLINE void puzzle_estimate_all(const puzzle *p, int heuristic, const uint64_t *keys,
                                   size_t count, const int *enough, int *estimates) {
    (void)heuristic;
    for (size_t i = 0; i < count; i++) {
        estimates[i] = 0;
    }
    size_t words = puzzle_words(p);
    for (size_t i = 0; p->patterns != NULL && i < count; i += MOST_SUCCESSORS) {
        sb_pattern_estimate_all(p->patterns, words, keys + i * words,
                                min_size(count - i, MOST_SUCCESSORS), enough + i, estimates + i);
    }
}

SB_INLINE void puzzle_unpack(const puzzle *p, const uint64_t *key, uint8_t *board) {
    for (size_t i = 0; i < p->machine->laws.space.positions; i++) {
        board[i] = field_value(p->machine->layout.fields[i], key);
    }
}

SB_INLINE void puzzle_goal(const puzzle *p, uint64_t *key) {
    key_copy(key, p->goal, puzzle_words(p));
}

SB_INLINE void puzzle_aim_at_start(puzzle *p, int heuristic, const uint64_t *start) {
    (void)heuristic;
    key_copy(p->start, start, puzzle_words(p));
}

// The positions that differ from the start, over the most that one rule changes.
SB_INLINE int puzzle_estimate_to_start(const puzzle *p, int heuristic, const uint64_t *key) {
    (void)heuristic;
    const psvn_machine *m = p->machine;
    unsigned changed = 0;
    for (size_t i = 0; i < puzzle_words(p); i++) {
        uint64_t bits = key[i] ^ p->start[i];
        changed += count_bits((bits | ((bits & m->low_bits[i]) + m->low_bits[i])) & m->top_bits[i]);
    }
    sb_cost moves = (changed + m->most_changes - 1) / m->most_changes;
    return (int)min_cost(moves * m->least_cost, SB_NO_WAY - 1);
}

#endif
