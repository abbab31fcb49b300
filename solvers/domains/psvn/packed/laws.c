#include "domains/psvn/packed/laws.h"

#include "domains/psvn/packed/rewriting.h"

#include <math.h>

typedef int16_t value_counts[PSVN_MAX_VALUES];

static size_t root_of(size_t *parents, size_t place) {
    while (parents[place] != place) {
        parents[place] = parents[parents[place]];
        place = parents[place];
    }
    return place;
}

// Joins a position with the one that was last met under the same key, which is kept plus 1.
static void join_with_last(size_t *parents, size_t *last, size_t position) {
    if (*last != 0) {
        size_t a = root_of(parents, *last - 1);
        size_t b = root_of(parents, position);
        parents[max_size(a, b)] = min_size(a, b);
    }
    *last = position + 1;
}

static void join_positions(const psvn_file *file, psvn_rules rules, psvn_laws *laws) {
    for (size_t r = 0; r < rules.count; r++) {
        const psvn_rule *rule = &rules.items[r];
        size_t by_domain[PSVN_MAX_DOMAINS] = {0};
        size_t by_variable[PSVN_MAX_VARIABLES];
        memset(by_variable, 0, rule->variables * sizeof *by_variable);
        for (size_t i = 0; i < file->space.positions; i++) {
            if (is_changed(rule, i)) {
                join_with_last(laws->part_of, &by_domain[file->domain_of[i]], i);
            }
            if (rule->left[i].kind == TOKEN_VARIABLE) {
                join_with_last(laws->flow_of, &by_variable[rule->left[i].index], i);
            }
            if (rule->right[i].kind == TOKEN_VARIABLE) {
                join_with_last(laws->flow_of, &by_variable[rule->right[i].index], i);
            }
        }
    }
}

static size_t token_number(psvn_token token) {
    return token.index + (token.kind == TOKEN_VARIABLE ? (size_t)PSVN_MAX_VALUES : 0);
}

// Marks the values whose count in the part the rule may change.
static void weigh_rule(const psvn_laws *laws, const psvn_rule *rule, size_t part, bool *varies) {
    int16_t balance[PSVN_MAX_VALUES + PSVN_MAX_VARIABLES];
    size_t tokens = PSVN_MAX_VALUES + rule->variables;
    memset(balance, 0, tokens * sizeof *balance);
    bool unknown = false;
    for (size_t i = part; i < laws->space.positions; i++) {
        if (laws->part_of[i] == part && is_changed(rule, i)) {
            unknown |= rule->left[i].kind == TOKEN_DASH;
            balance[token_number(rule->left[i])]--;
            balance[token_number(rule->right[i])]++;
        }
    }
    for (size_t variable = PSVN_MAX_VALUES; variable < tokens; variable++) {
        unknown |= balance[variable] != 0;
    }
    for (size_t value = 0; value < PSVN_MAX_VALUES; value++) {
        varies[value] |= unknown || balance[value] != 0;
    }
}

// False if the goal leaves a position of the part open.
static bool count_goal(const psvn_laws *laws, const psvn_rule *goal, size_t part,
                       value_counts counts) {
    memset(counts, 0, sizeof(value_counts));
    for (size_t i = part; i < laws->space.positions; i++) {
        if (laws->part_of[i] == part) {
            if (goal->left[i].kind != TOKEN_VALUE || goal->left[i].starred) {
                return false;
            }
            counts[goal->left[i].index]++;
        }
    }
    return true;
}

static void compare_goals(const psvn_laws *laws, size_t part, value_counts counts, bool *varies) {
    const psvn_rules *goals = &laws->space.goals;
    bool whole = count_goal(laws, goals->items, part, counts);
    for (size_t g = 0; g < goals->count; g++) {
        value_counts other;
        whole &= count_goal(laws, &goals->items[g], part, other);
        for (size_t value = 0; value < laws->space.sizes[part]; value++) {
            varies[value] |= !whole || other[value] != counts[value];
        }
    }
}

// Finds the part's single values, and returns the ways to fill it.
static double study_part(psvn_laws *laws, size_t part, bool *varies) {
    value_counts counts;
    compare_goals(laws, part, counts, varies);
    double open = 0;
    for (size_t i = part; i < laws->space.positions; i++) {
        open += laws->part_of[i] == part;
    }
    double ways = 1;
    double free_values = 0;
    for (size_t value = 0; value < laws->space.sizes[part]; value++) {
        laws->is_single[part][value] = !varies[value] && counts[value] == 1;
        free_values += varies[value];
        for (int placed = 1; !varies[value] && placed <= counts[value]; placed++) {
            ways = ways * open-- / placed;
        }
    }
    return ways * pow(free_values, open);
}

static void find_singles(psvn_laws *laws) {
    const psvn_space *space = &laws->space;
    bool(*varies)[PSVN_MAX_VALUES] = laws->is_single;
    memset(varies, 0, space->positions * sizeof *varies);
    for (size_t r = 0; r < space->rules.count; r++) {
        bool weighed[PSVN_MAX_POSITIONS] = {false};
        for (size_t i = 0; i < space->positions; i++) {
            size_t part = laws->part_of[i];
            if (!weighed[part] && is_changed(&space->rules.items[r], i)) {
                weighed[part] = true;
                weigh_rule(laws, &space->rules.items[r], part, varies[part]);
            }
        }
    }
    laws->most_states = 1;
    for (size_t part = 0; part < space->positions; part++) {
        bool varying[PSVN_MAX_VALUES];
        memcpy(varying, varies[part], sizeof varying);
        memset(laws->is_single[part], 0, sizeof varying);
        laws->most_states *= laws->part_of[part] == part ? study_part(laws, part, varying) : 1;
    }
}

// It does if the rule finds each other value of the domain, which is single, elsewhere.
static bool star_holds(const psvn_laws *laws, const psvn_rule *rule, size_t position) {
    size_t part = laws->part_of[position];
    bool found[PSVN_MAX_VALUES] = {false};
    size_t others = 0;
    for (size_t i = part; i < laws->space.positions; i++) {
        psvn_token test = rule->left[i];
        if (laws->part_of[i] == part && test.kind == TOKEN_VALUE && !test.starred &&
            test.index != rule->left[position].index && laws->is_single[part][test.index]) {
            others += !found[test.index];
            found[test.index] = true;
        }
    }
    return rule->left[position].kind == TOKEN_VALUE && others + 1 == laws->space.sizes[position];
}

static bool stars_hold(const psvn_space *written, psvn_laws *laws) {
    laws->trusts_stars = false;
    for (size_t r = 0; r < written->rules.count; r++) {
        for (size_t i = 0; i < written->positions; i++) {
            if (written->rules.items[r].left[i].starred) {
                laws->trusts_stars = star_holds(laws, &written->rules.items[r], i);
                if (!laws->trusts_stars) {
                    return false;
                }
            }
        }
    }
    return true;
}

// The stars are assumed at first. If each then follows from the laws, they hold by induction.
bool sb_psvn_find_laws(psvn_arena *arena, const psvn_file *file, psvn_laws *laws) {
    size_t positions = file->space.positions;
    *laws =
        (psvn_laws){ARENA_ARRAY(arena, size_t, positions), ARENA_ARRAY(arena, size_t, positions),
                    .is_single = sb_arena_take(arena, positions, PSVN_MAX_VALUES)};
    if (!sb_psvn_unstar(arena, &file->space, true, &laws->space)) {
        return false;
    }
    for (size_t i = 0; i < positions; i++) {
        laws->part_of[i] = laws->flow_of[i] = i;
    }
    join_positions(file, file->space.rules, laws);
    join_positions(file, file->space.goals, laws);
    for (size_t i = 0; i < positions; i++) {
        laws->part_of[i] = root_of(laws->part_of, i);
        laws->flow_of[i] = root_of(laws->flow_of, i);
    }
    find_singles(laws);
    if (!stars_hold(&file->space, laws) &&
        sb_psvn_unstar(arena, &file->space, false, &laws->space)) {
        find_singles(laws);
    }
    return !arena->failed;
}

bool sb_psvn_is_lawful(const psvn_laws *laws, const uint8_t *state) {
    for (size_t part = 0; part < laws->space.positions; part++) {
        if (laws->part_of[part] != part) {
            continue;
        }
        value_counts counts = {0};
        for (size_t i = part; i < laws->space.positions; i++) {
            counts[state[i]] = (int16_t)(counts[state[i]] + (laws->part_of[i] == part));
        }
        for (size_t value = 0; value < laws->space.sizes[part]; value++) {
            if (laws->is_single[part][value] && counts[value] != 1) {
                return false;
            }
        }
    }
    return true;
}
