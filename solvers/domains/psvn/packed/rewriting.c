#include "domains/psvn/packed/rewriting.h"

static bool copy_rules(psvn_arena *arena, size_t positions, psvn_rules *rules) {
    psvn_rule *items = ARENA_ARRAY(arena, psvn_rule, rules->count);
    psvn_token *tokens = ARENA_ARRAY(arena, psvn_token, rules->count * 2 * positions);
    for (size_t i = 0; !arena->failed && i < rules->count; i++, tokens += 2 * positions) {
        items[i] = rules->items[i];
        items[i].left = memcpy(tokens, items[i].left, positions * sizeof *tokens);
        items[i].right = memcpy(tokens + positions, items[i].right, positions * sizeof *tokens);
    }
    rules->items = items;
    return !arena->failed;
}

static psvn_token without_star(psvn_token token) {
    token.starred = false;
    return token;
}

static psvn_token as_test(psvn_token token) {
    return token.starred ? (psvn_token){0} : token;
}

bool sb_psvn_unstar(psvn_arena *arena, const psvn_space *space, bool tested,
                    psvn_space *unstarred) {
    *unstarred = *space;
    bool copied = copy_rules(arena, space->positions, &unstarred->rules);
    for (size_t r = 0; copied && r < space->rules.count; r++) {
        const psvn_rule *rule = &unstarred->rules.items[r];
        for (size_t i = 0; i < space->positions; i++) {
            rule->left[i] = tested ? without_star(rule->left[i]) : as_test(rule->left[i]);
            rule->right[i] = without_star(rule->right[i]);
        }
    }
    return copied;
}

bool sb_psvn_reverse(psvn_arena *arena, const psvn_space *space, psvn_space *reversed) {
    *reversed = *space;
    bool copied = copy_rules(arena, space->positions, &reversed->rules);
    for (size_t r = 0; copied && r < space->rules.count; r++) {
        psvn_rule *rule = &reversed->rules.items[r];
        for (size_t i = 0; i < space->positions; i++) {
            psvn_token before = without_star(rule->left[i]);
            if (rule->right[i].kind == TOKEN_DASH) {
                rule->left[i] = before;
                continue;
            }
            rule->left[i] = as_test(rule->right[i]);
            rule->right[i] = before.kind != TOKEN_DASH
                                 ? before
                                 : (psvn_token){TOKEN_VARIABLE, false, (uint16_t)rule->variables++};
        }
    }
    return copied;
}

static size_t number_classes(uint8_t *class_of, size_t size) {
    size_t numbers[PSVN_MAX_VALUES] = {0}; // Plus 1.
    size_t count = 0;
    for (size_t value = 0; value < size; value++) {
        size_t *number = &numbers[class_of[value]];
        *number = *number != 0 ? *number : ++count;
        class_of[value] = (uint8_t)(*number - 1);
    }
    return count;
}

static void abstract_side(const psvn_space *abstract, psvn_abstraction abstraction,
                          psvn_token *tokens) {
    for (size_t i = 0; i < abstract->positions; i++) {
        if (abstract->sizes[i] == 1) {
            tokens[i] = (psvn_token){0};
        } else if (tokens[i].kind == TOKEN_VALUE) {
            tokens[i].index = abstraction.class_of[i][tokens[i].index];
        }
    }
}

static bool changes_something(const psvn_rule *rule, size_t positions) {
    for (size_t i = 0; i < positions; i++) {
        if (is_changed(rule, i)) {
            return true;
        }
    }
    return false;
}

bool sb_psvn_abstract(psvn_arena *arena, const psvn_space *space, psvn_abstraction abstraction,
                      psvn_space *abstract) {
    size_t *sizes = ARENA_ARRAY(arena, size_t, space->positions);
    *abstract = (psvn_space){space->positions, sizes, space->rules, space->goals};
    if (!copy_rules(arena, space->positions, &abstract->rules) ||
        !copy_rules(arena, space->positions, &abstract->goals)) {
        return false;
    }
    for (size_t i = 0; i < space->positions; i++) {
        sizes[i] = number_classes(abstraction.class_of[i], space->sizes[i]);
    }
    abstract->rules.count = 0;
    for (size_t r = 0; r < space->rules.count; r++) {
        psvn_rule rule = abstract->rules.items[r];
        abstract_side(abstract, abstraction, rule.left);
        abstract_side(abstract, abstraction, rule.right);
        if (changes_something(&rule, space->positions)) {
            abstract->rules.items[abstract->rules.count++] = rule;
        }
    }
    for (size_t g = 0; g < space->goals.count; g++) {
        abstract_side(abstract, abstraction, abstract->goals.items[g].left);
    }
    return true;
}
