// The rules and goals of a PSVN file.
#include "domains/psvn/language/parser.h"

typedef struct variable_use {
    name_slot *slot;
    size_t line;
    size_t position;
    size_t count;
    bool bound;
} variable_use;

typedef struct rule_reader {
    psvn_parser *p;
    name_table variables; // Of the current rule; the scope is the domain.
    variable_use *uses;
    size_t successors; // Of all rules so far.
    size_t warned_rules;
} rule_reader;

static bool is_keyword(psvn_word word) {
    return word_is(word, "GOAL") || word_is(word, "LABEL") || word_is(word, "COST");
}

// False for what can only mean that the side has ended early.
static bool take_token(rule_reader *r, psvn_rule *rule, size_t position, psvn_token *token,
                       bool ends_rule) {
    const psvn_file *file = r->p->file;
    psvn_word word = last_word(&r->p->reader);
    bool starred = word.length > 1 && word.text[0] == '*';
    word = (psvn_word){word.text + starred, word.length - starred};
    if (word_is(word, "-")) {
        return true;
    }
    int value = value_named(domain_at(file, position), word);
    if (value >= 0) {
        *token = (psvn_token){TOKEN_VALUE, starred, (uint16_t)value};
        return true;
    }
    name_slot *slot = names_find(r->variables, word, file->domain_of[position]);
    if (slot->word.text == NULL) {
        if (word_is(word, "=>") || (ends_rule && is_keyword(word))) {
            return false;
        }
        *slot = (name_slot){word, file->domain_of[position], rule->variables++};
        r->uses[slot->number] = (variable_use){slot, r->p->reader.line, .position = position};
    }
    r->uses[slot->number].count++;
    r->uses[slot->number].bound |= !ends_rule && !starred;
    *token = (psvn_token){TOKEN_VARIABLE, starred, (uint16_t)slot->number};
    return true;
}

static bool read_side(rule_reader *r, psvn_rule *rule, psvn_token *tokens, const char *side,
                      bool ends_rule) {
    psvn_parser *p = r->p;
    size_t positions = p->file->space.positions;
    for (size_t i = 0; i < positions; i++) {
        size_t line = p->reader.line;
        bool ended = sb_psvn_at_end(p);
        if (!ended && !sb_psvn_word(p, "a value, a variable or -")) {
            return false;
        }
        if (ended || !take_token(r, rule, i, &tokens[i], ends_rule)) {
            return sb_fail(p->error, i > 0 || ended ? line : p->reader.line,
                           "%s ends after %zu of its %zu tokens", side, i, positions);
        }
    }
    return true;
}

static bool read_arrow(psvn_parser *p, const psvn_rule *rule) {
    if (sb_psvn_accept(p, "=>")) {
        return true;
    }
    return sb_fail(p->error, rule->line,
                   "expected GOAL, or a rule with => after its first %zu tokens and spaces around",
                   p->file->space.positions);
}

static bool read_label_and_cost(psvn_parser *p, psvn_rule *rule) {
    for (bool has_cost = false;;) {
        if (rule->label.length == 0 && sb_psvn_accept(p, "LABEL")) {
            if (!sb_psvn_word(p, "the rule's label")) {
                return false;
            }
            rule->label = last_word(&p->reader);
        } else if (!has_cost && sb_psvn_accept(p, "COST")) {
            has_cost = true;
            if (!sb_psvn_number(p, "a cost", 0, PSVN_MAX_COST, &rule->cost)) {
                return false;
            }
        } else {
            return true;
        }
    }
}

static bool count_successors(rule_reader *r, const psvn_rule *rule) {
    const psvn_space *space = &r->p->file->space;
    size_t successors = 1;
    for (size_t i = 0; i < space->positions; i++) {
        if (rule->right[i].kind == TOKEN_VARIABLE && !r->uses[rule->right[i].index].bound) {
            r->uses[rule->right[i].index].bound = true;
            successors *= space->sizes[i];
        }
        if (successors > MOST_SUCCESSORS) {
            return sb_fail(r->p->error, rule->line,
                           "the rule's unbound variables, such as \"%.*s\", give a state more "
                           "successors than the limit of %d",
                           QUOTED_WORD(r->uses[rule->right[i].index].slot->word), MOST_SUCCESSORS);
        }
    }
    r->successors += successors;
    return r->successors <= PSVN_MAX_RULES ||
           sb_fail(r->p->error, rule->line,
                   "more rules than the limit of %d; one with unbound variables counts for each of "
                   "its successors",
                   PSVN_MAX_RULES);
}

// A rule gets one warning, and the last that there is room for counts the rest.
static void warn_of_lone_variable(rule_reader *r, const psvn_rule *rule) {
    psvn_file *file = r->p->file;
    const variable_use *use = r->uses;
    while (use < r->uses + rule->variables && use->count > 1) {
        use++;
    }
    if (use == r->uses + rule->variables) {
        return;
    }
    sb_error *last = &file->warnings[PSVN_MAX_WARNINGS - 1];
    if (++r->warned_rules > PSVN_MAX_WARNINGS) {
        sb_fail(last, last->line,
                "%zu more rules or goals from here have a variable that stands only once",
                r->warned_rules - PSVN_MAX_WARNINGS + 1);
    } else {
        sb_fail(&file->warnings[file->warning_count++], use->line,
                "\"%.*s\" is not a value of position %zu, so it is a variable, but it stands only "
                "once",
                QUOTED_WORD(use->slot->word), use->position + 1);
    }
}

static psvn_rule *add_rule(psvn_parser *p, psvn_rules *rules) {
    size_t positions = p->file->space.positions;
    psvn_token *tokens = ARENA_ARRAY(p->arena, psvn_token, 2 * positions);
    rules->items = sb_arena_extend(p->arena, rules->items, rules->count, sizeof(psvn_rule));
    if (!has_memory(p)) {
        return NULL;
    }
    rules->items[rules->count] =
        (psvn_rule){tokens, tokens + positions, .cost = 1, .line = p->reader.next_line};
    return &rules->items[rules->count++];
}

static bool read_goal(rule_reader *r, psvn_rule *goal) {
    if (r->p->file->space.goals.count > PSVN_MAX_RULES) {
        return sb_fail(r->p->error, goal->line, "more goals than the limit of %d", PSVN_MAX_RULES);
    }
    return read_side(r, goal, goal->left, "the goal", true);
}

static bool read_rule(rule_reader *r, psvn_rule *rule) {
    return read_side(r, rule, rule->left, "the left side", false) && read_arrow(r->p, rule) &&
           read_side(r, rule, rule->right, "the right side", true) &&
           read_label_and_cost(r->p, rule) && count_successors(r, rule);
}

bool sb_psvn_read_rules(psvn_parser *p) {
    psvn_space *space = &p->file->space;
    rule_reader r = {p, names_open(p->arena, 2 * space->positions),
                     .uses = ARENA_ARRAY(p->arena, variable_use, 2 * space->positions)};
    while (!sb_psvn_at_end(p)) {
        bool is_goal = sb_psvn_accept(p, "GOAL");
        psvn_rule *rule = add_rule(p, is_goal ? &space->goals : &space->rules);
        if (rule == NULL || !(is_goal ? read_goal(&r, rule) : read_rule(&r, rule))) {
            return false;
        }
        warn_of_lone_variable(&r, rule);
        for (size_t i = 0; i < rule->variables; i++) {
            *r.uses[i].slot = (name_slot){0};
        }
    }
    return space->goals.count > 0 || sb_fail(p->error, p->reader.line, "the file has no GOAL");
}
