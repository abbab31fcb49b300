#include "domains/psvn/packed/laws.h"

#include "domains/psvn/packed/counts.h"
#include "domains/psvn/packed/rewriting.h"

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

static bool find_singles(psvn_arena *arena, psvn_laws *laws) {
    psvn_counts counts;
    if (!sb_psvn_count_values(arena, &laws->space, laws->part_of, &counts)) {
        return false;
    }
    for (size_t part = 0; part < laws->space.positions; part++) {
        for (size_t value = 0; value < PSVN_MAX_VALUES; value++) {
            laws->is_single[part][value] = counts.in_part[part][value] == 1;
        }
    }
    laws->most_states = counts.most_states;
    return true;
}

// It does if that side of the rule has each other value of the domain, which is single, elsewhere.
static bool star_holds(const psvn_laws *laws, const psvn_token *side, size_t position) {
    size_t part = laws->part_of[position];
    bool found[PSVN_MAX_VALUES] = {false};
    size_t others = 0;
    for (size_t i = part; i < laws->space.positions; i++) {
        psvn_token test = side[i];
        if (laws->part_of[i] == part && test.kind == TOKEN_VALUE && !test.starred &&
            test.index != side[position].index && laws->is_single[part][test.index]) {
            others += !found[test.index];
            found[test.index] = true;
        }
    }
    return side[position].kind == TOKEN_VALUE && others + 1 == laws->space.sizes[position];
}

// On the left sides, or on the right. `any` tells whether there are stars.
static bool stars_hold(const psvn_space *written, const psvn_laws *laws, bool left, bool *any) {
    *any = false;
    for (size_t r = 0; r < written->rules.count; r++) {
        const psvn_token *side =
            left ? written->rules.items[r].left : written->rules.items[r].right;
        for (size_t i = 0; i < written->positions; i++) {
            if (side[i].starred && !star_holds(laws, side, i)) {
                return *any = false;
            }
            *any |= side[i].starred;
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
    if (!find_singles(arena, laws)) {
        return false;
    }
    if (stars_hold(&file->space, laws, true, &laws->trusts_stars)) {
        laws->reverses_as_written = stars_hold(&file->space, laws, false, &(bool){false});
        return true;
    }
    return sb_psvn_unstar(arena, &file->space, false, &laws->space) && find_singles(arena, laws);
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
