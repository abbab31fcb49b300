#include "domains/psvn/language/plain.h"

enum { UNBOUND = -1, TRIES_PER_STEP = 64 };

typedef struct bindings {
    int16_t values[PSVN_MAX_VARIABLES];
} bindings;

static void unbind(bindings *b, const psvn_rule *rule) {
    for (size_t i = 0; i < rule->variables; i++) {
        b->values[i] = UNBOUND;
    }
}

static bool unify(bindings *b, psvn_token token, uint8_t value) {
    if (token.kind != TOKEN_VARIABLE) {
        return token.kind == TOKEN_DASH || token.index == value;
    }
    if (b->values[token.index] == UNBOUND) {
        b->values[token.index] = value;
    }
    return b->values[token.index] == value;
}

static bool matches(const psvn_space *space, const psvn_rule *rule, const uint8_t *state,
                    bindings *b) {
    unbind(b, rule);
    for (size_t i = 0; i < space->positions; i++) {
        if (is_tested(rule->left[i]) && !unify(b, rule->left[i], state[i])) {
            return false;
        }
    }
    return true;
}

// Writes the successor with this number, and returns how many the rule has.
static size_t apply(const psvn_space *space, const psvn_rule *rule, const uint8_t *state,
                    size_t choice, uint8_t *successor) {
    bindings b;
    if (!matches(space, rule, state, &b)) {
        return 0;
    }
    size_t count = 1;
    for (size_t i = 0; i < space->positions; i++) {
        psvn_token token = rule->right[i];
        if (token.kind == TOKEN_VARIABLE && b.values[token.index] == UNBOUND) {
            b.values[token.index] = (int16_t)(choice / count % space->sizes[i]);
            count *= space->sizes[i];
        }
        successor[i] = (uint8_t)(token.kind == TOKEN_DASH    ? state[i]
                                 : token.kind == TOKEN_VALUE ? token.index
                                                             : b.values[token.index]);
    }
    return count;
}

bool sb_psvn_is_goal(const psvn_space *space, const uint8_t *state) {
    bindings b;
    bool found = false;
    for (size_t i = 0; !found && i < space->goals.count; i++) {
        found = matches(space, &space->goals.items[i], state, &b);
    }
    return found;
}

size_t sb_psvn_count_moves(const psvn_space *space, const uint8_t *state) {
    uint8_t successor[PSVN_MAX_POSITIONS];
    size_t count = 0;
    for (size_t i = 0; i < space->rules.count; i++) {
        count += apply(space, &space->rules.items[i], state, 0, successor);
    }
    return count;
}

const psvn_rule *sb_psvn_move(const psvn_space *space, const uint8_t *state, size_t move,
                              uint8_t *successor) {
    for (size_t i = 0; i < space->rules.count; i++) {
        size_t count = apply(space, &space->rules.items[i], state, move, successor);
        if (move < count) {
            return &space->rules.items[i];
        }
        move -= count;
    }
    return NULL;
}

// A value that fits the token, which is left to chance where the token leaves it open.
static uint8_t draw_value(bindings *b, psvn_token token, size_t size, sb_random *random) {
    if (token.kind == TOKEN_VALUE) {
        return (uint8_t)token.index;
    }
    uint8_t value = (uint8_t)sb_random_below(random, size);
    return unify(b, token, value) ? value : (uint8_t)b->values[token.index];
}

void sb_psvn_draw_goal(const psvn_space *space, sb_random *random, uint8_t *state) {
    const psvn_rule *goal = &space->goals.items[sb_random_below(random, space->goals.count)];
    bindings b;
    unbind(&b, goal);
    for (size_t i = 0; i < space->positions; i++) {
        state[i] = draw_value(&b, goal->left[i], space->sizes[i], random);
    }
}

// Stars are tested too, so that the rule surely leads from the predecessor to this state.
static bool could_follow(const psvn_space *space, const psvn_rule *rule, const uint8_t *state,
                         bindings *b) {
    unbind(b, rule);
    for (size_t i = 0; i < space->positions; i++) {
        bool kept = rule->right[i].kind == TOKEN_DASH;
        if (!unify(b, kept ? rule->left[i] : rule->right[i], state[i])) {
            return false;
        }
    }
    return true;
}

static bool draw_predecessor(const psvn_space *space, sb_random *random, const uint8_t *state,
                             uint8_t *predecessor) {
    bindings b;
    const psvn_rule *rule = NULL;
    for (size_t i = 0, seen = 0; i < space->rules.count; i++) {
        if (could_follow(space, &space->rules.items[i], state, &b) &&
            sb_random_below(random, ++seen) == 0) {
            rule = &space->rules.items[i];
        }
    }
    if (rule == NULL || !could_follow(space, rule, state, &b)) {
        return false;
    }
    for (size_t i = 0; i < space->positions; i++) {
        predecessor[i] = rule->right[i].kind == TOKEN_DASH
                             ? state[i]
                             : draw_value(&b, rule->left[i], space->sizes[i], random);
    }
    return true;
}

void sb_psvn_walk_back(const psvn_space *space, sb_random *random, uint8_t *state, int steps) {
    uint8_t last[PSVN_MAX_POSITIONS];
    uint8_t next[PSVN_MAX_POSITIONS];
    memcpy(last, state, space->positions);
    // A step returns to the state before only when no other turns up.
    for (int tries = 1; steps > 0 && draw_predecessor(space, random, state, next); tries++) {
        if (memcmp(next, last, space->positions) != 0 || tries == TRIES_PER_STEP) {
            memcpy(last, state, space->positions);
            memcpy(state, next, space->positions);
            steps--;
            tries = 0;
        }
    }
}
