// A PSVN file as it was written. A value is its place in its domain, from 0.
#ifndef SB_DOMAINS_PSVN_LANGUAGE_FILE_H
#define SB_DOMAINS_PSVN_LANGUAGE_FILE_H

#include "domains/psvn/language/names.h"

enum {
    PSVN_MAX_BYTES = 64 << 20,
    PSVN_MAX_POSITIONS = 1024,
    PSVN_MAX_DOMAINS = 2 * PSVN_MAX_POSITIONS,
    PSVN_MAX_VALUES = 256,
    PSVN_MAX_RULES = 1 << 15, // Also of goals. A rule counts once for each of its successors.
    PSVN_MAX_COST = 1000000,
    PSVN_MAX_VARIABLES = 3 * PSVN_MAX_POSITIONS, // Two sides, and what a reversal adds.
    PSVN_MAX_WARNINGS = 5,
    PSVN_MAX_ABSTRACTIONS = 8,
};

enum { TOKEN_DASH, TOKEN_VALUE, TOKEN_VARIABLE };

typedef struct psvn_token {
    uint8_t kind;
    bool starred;
    uint16_t index; // The value, or the variable's number in its rule.
} psvn_token;

typedef struct psvn_rule {
    psvn_token *left;
    psvn_token *right; // All dashes in a goal.
    size_t variables;
    int cost;
    psvn_word label; // Empty if it has none.
    size_t line;
} psvn_rule;

typedef struct psvn_rules {
    psvn_rule *items;
    size_t count;
} psvn_rules;

// All that defines a graph of states.
typedef struct psvn_space {
    size_t positions;
    const size_t *sizes;
    psvn_rules rules;
    psvn_rules goals;
} psvn_space;

typedef struct psvn_domain {
    size_t size;
    psvn_word *values;
    name_table numbers;
} psvn_domain;

// What each value of each position becomes. A position that has one class is dropped.
typedef struct psvn_abstraction {
    uint8_t (*class_of)[PSVN_MAX_VALUES];
} psvn_abstraction;

typedef struct psvn_file {
    psvn_space space;
    psvn_domain *domains;
    name_table domain_numbers;
    size_t *domain_of;
    psvn_abstraction abstractions[PSVN_MAX_ABSTRACTIONS];
    size_t abstraction_count;
    sb_error warnings[PSVN_MAX_WARNINGS];
    size_t warning_count;
} psvn_file;

// The file points into `text`.
bool sb_psvn_parse(psvn_arena *arena, const char *text, size_t length, psvn_file *file,
                   sb_error *error);

static inline const psvn_domain *domain_at(const psvn_file *file, size_t position) {
    return &file->domains[file->domain_of[position]];
}

// -1 for a word that is not one of the domain's values.
static inline int value_named(const psvn_domain *domain, psvn_word word) {
    const name_slot *slot = names_find(domain->numbers, word, 0);
    return slot->word.text != NULL ? (int)slot->number : -1;
}

static inline bool is_tested(psvn_token token) {
    return token.kind != TOKEN_DASH && !token.starred;
}

// Whether the rule may write another value than the position holds.
static inline bool is_changed(const psvn_rule *rule, size_t position) {
    psvn_token before = rule->left[position];
    psvn_token after = rule->right[position];
    bool same = is_tested(before) && before.kind == after.kind && before.index == after.index;
    return after.kind != TOKEN_DASH && !same;
}

static inline bool has_costed_rule(const psvn_space *space) {
    for (size_t r = 0; r < space->rules.count; r++) {
        if (space->rules.items[r].cost != 1) {
            return true;
        }
    }
    return false;
}

#endif
