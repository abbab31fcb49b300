#include "domains/psvn/packed/sequels.h"

#include "domains/psvn/packed/ground.h"

enum { MOST_CELL_PAIRS = 1 << 25 };

typedef struct known_rule {
    ground_cell *cells;
    size_t first_change;
    bool has_twins; // Such tests are not followed, so the rule stands in for no other.
} known_rule;

typedef struct analysis {
    size_t positions;
    const psvn_program *program;
    known_rule *rules;
} analysis;

// What a cell's position comes to hold, in states that pass the tests of `known`: a value, or the
// position that it is copied from, after all values.
static int outcome(ground_cell cell, const ground_cell *known) {
    if (cell.source == GROUND_NONE) {
        return cell.value;
    }
    int wanted = known[cell.source].wanted;
    return wanted != GROUND_NONE ? wanted : PSVN_MAX_VALUES + cell.source;
}

static size_t first_change(size_t positions, const ground_cell *cells) {
    size_t i = 0;
    while (i < positions &&
           outcome(cells[i], cells) == outcome((ground_cell){.source = (int16_t)i}, cells)) {
        i++;
    }
    return i;
}

// Two rules as one. False if the second never matches after the first.
static bool compose(size_t positions, const ground_cell *first, const ground_cell *second,
                    ground_cell *both) {
    for (size_t i = 0; i < positions; i++) {
        both[i] = second[i].source != GROUND_NONE ? first[second[i].source] : second[i];
        both[i].wanted = first[i].wanted;
    }
    for (size_t i = 0; i < positions; i++) {
        if (second[i].wanted == GROUND_NONE) {
            continue;
        }
        int held = outcome(first[i], both);
        if (held >= PSVN_MAX_VALUES) {
            both[first[i].source].wanted = second[i].wanted;
        } else if (held != second[i].wanted) {
            return false;
        }
    }
    return true;
}

static bool stands_in_for(size_t positions, const ground_cell *other, const ground_cell *pair) {
    for (size_t i = 0; i < positions; i++) {
        if ((other[i].wanted != GROUND_NONE && other[i].wanted != pair[i].wanted) ||
            outcome(other[i], pair) != outcome(pair[i], pair)) {
            return false;
        }
    }
    return true;
}

static bool is_needless(const analysis *a, size_t first, size_t second) {
    const known_rule *rules = a->rules;
    const int *costs = a->program->costs;
    ground_cell pair[PSVN_MAX_POSITIONS];
    ground_cell swapped[PSVN_MAX_POSITIONS];
    if (!compose(a->positions, rules[first].cells, rules[second].cells, pair)) {
        return true;
    }
    size_t change = first_change(a->positions, pair);
    bool needless = change == a->positions;
    if (!needless && second < first && !rules[first].has_twins && !rules[second].has_twins) {
        needless = compose(a->positions, rules[second].cells, rules[first].cells, swapped) &&
                   stands_in_for(a->positions, swapped, pair);
    }
    for (size_t one = 0; !needless && one < a->program->rule_count; one++) {
        needless = rules[one].first_change == change && !rules[one].has_twins &&
                   costs[one] < costs[first] + costs[second] + (one < first) &&
                   stands_in_for(a->positions, rules[one].cells, pair);
    }
    return needless;
}

const uint64_t *sb_psvn_find_sequels(psvn_arena *arena, const psvn_space *space,
                                     const psvn_program *program) {
    size_t count = program->rule_count;
    if (count * count * (space->positions + count / 8) > MOST_CELL_PAIRS) {
        return NULL;
    }
    analysis a = {space->positions, program, ARENA_ARRAY(arena, known_rule, count)};
    ground_cell *cells = ARENA_ARRAY(arena, ground_cell, count * a.positions);
    uint64_t *sequels = ARENA_ARRAY(arena, uint64_t, count * program->block_count);
    if (arena->failed) {
        return NULL;
    }
    for (size_t r = 0, choice = 0; r < count; r++, cells += a.positions) {
        const psvn_test *test = &program->tests[r];
        choice = (choice + 1) % sb_psvn_ground(space, test->rule, choice, cells);
        a.rules[r] = (known_rule){cells, first_change(a.positions, cells), test->twin_count > 0};
    }
    for (size_t first = 0; first < count; first++) {
        for (size_t second = 0; second < count; second++) {
            sequels[first * program->block_count + second / BLOCK_RULES] |=
                (uint64_t)!is_needless(&a, first, second) << second % BLOCK_RULES;
        }
    }
    return sequels;
}
