#include "domains/psvn/packed/counts.h"

#include <math.h>

static size_t token_number(psvn_token token) {
    return token.index + (token.kind == TOKEN_VARIABLE ? (size_t)PSVN_MAX_VALUES : 0);
}

static void weigh_rule(const psvn_counts *c, const psvn_rule *rule, size_t part) {
    int16_t balance[PSVN_MAX_VALUES + PSVN_MAX_VARIABLES];
    size_t tokens = PSVN_MAX_VALUES + rule->variables;
    memset(balance, 0, tokens * sizeof *balance);
    bool unknown = false;
    for (size_t i = part; i < c->space->positions; i++) {
        if (is_counted_in(c, part, i) && is_changed(rule, i)) {
            unknown |= rule->left[i].kind == TOKEN_DASH;
            balance[token_number(rule->left[i])]--;
            balance[token_number(rule->right[i])]++;
        }
    }
    for (size_t variable = PSVN_MAX_VALUES; variable < tokens; variable++) {
        unknown |= balance[variable] != 0;
    }
    for (size_t value = 0; value < PSVN_MAX_VALUES; value++) {
        if (unknown || balance[value] != 0) {
            c->in_part[part][value] = COUNT_VARIES;
        }
    }
}

// False if the goal leaves a position of the part open.
static bool count_goal(const psvn_counts *c, const psvn_rule *goal, size_t part,
                       value_counts counts) {
    memset(counts, 0, sizeof(value_counts));
    for (size_t i = part; i < c->space->positions; i++) {
        if (is_counted_in(c, part, i)) {
            if (goal->left[i].kind != TOKEN_VALUE || goal->left[i].starred) {
                return false;
            }
            counts[goal->left[i].index]++;
        }
    }
    return true;
}

static void compare_goals(const psvn_counts *c, size_t part) {
    const psvn_rules *goals = &c->space->goals;
    count_goal(c, goals->items, part, c->in_part[part]);
    for (size_t g = 0; g < goals->count; g++) {
        value_counts other;
        bool whole = count_goal(c, &goals->items[g], part, other);
        for (size_t value = 0; value < PSVN_MAX_VALUES; value++) {
            if (!whole || other[value] != c->in_part[part][value]) {
                c->in_part[part][value] = COUNT_VARIES;
            }
        }
    }
}

static double ways_to_fill(const psvn_counts *c, size_t part) {
    double open = 0;
    size_t values = 0;
    for (size_t i = part; i < c->space->positions; i++) {
        open += is_counted_in(c, part, i);
        values = max_size(values, is_counted_in(c, part, i) ? c->space->sizes[i] : 0);
    }
    double ways = 1;
    double free_values = 0;
    for (size_t value = 0; value < values; value++) {
        free_values += c->in_part[part][value] == COUNT_VARIES;
        for (int placed = 1; placed <= c->in_part[part][value]; placed++) {
            ways = ways * open-- / placed;
        }
    }
    return ways * pow(free_values, open);
}

bool sb_psvn_count_values(psvn_arena *arena, const psvn_space *space, const size_t *part_of,
                          psvn_counts *counts) {
    *counts = (psvn_counts){space, part_of, ARENA_ARRAY(arena, value_counts, space->positions), 1};
    for (size_t part = 0; counts->in_part != NULL && part < space->positions; part++) {
        if (part_of[part] == part) {
            compare_goals(counts, part);
        }
    }
    for (size_t r = 0; counts->in_part != NULL && r < space->rules.count; r++) {
        bool weighed[PSVN_MAX_POSITIONS] = {false};
        for (size_t i = 0; i < space->positions; i++) {
            if (!weighed[part_of[i]] && is_changed(&space->rules.items[r], i)) {
                weighed[part_of[i]] = true;
                weigh_rule(counts, &space->rules.items[r], part_of[i]);
            }
        }
    }
    for (size_t part = 0; counts->in_part != NULL && part < space->positions; part++) {
        counts->most_states *= part_of[part] == part ? ways_to_fill(counts, part) : 1;
    }
    return counts->in_part != NULL;
}
