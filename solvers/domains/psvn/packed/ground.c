#include "domains/psvn/packed/ground.h"

static const ground_cell open_cell = {GROUND_NONE, GROUND_NONE, GROUND_NONE, GROUND_NONE};

size_t sb_psvn_ground(const psvn_space *space, const psvn_rule *rule, size_t choice,
                      ground_cell *cells) {
    ground_cell origins[PSVN_MAX_VARIABLES];
    for (size_t v = 0; v < rule->variables; v++) {
        origins[v] = open_cell;
    }
    for (size_t i = 0; i < space->positions; i++) {
        psvn_token test = rule->left[i];
        cells[i] = open_cell;
        if (is_tested(test) && test.kind == TOKEN_VALUE) {
            cells[i].wanted = (int16_t)test.index;
        } else if (is_tested(test) && origins[test.index].source != GROUND_NONE) {
            cells[i].twin = origins[test.index].source;
        } else if (is_tested(test)) {
            origins[test.index].source = (int16_t)i;
        }
    }
    size_t choices = 1;
    for (size_t i = 0; i < space->positions; i++) {
        psvn_token action = rule->right[i];
        if (!is_changed(rule, i)) {
            cells[i].source = (int16_t)i;
        } else if (action.kind == TOKEN_VALUE) {
            cells[i].value = (int16_t)action.index;
        } else {
            ground_cell *origin = &origins[action.index];
            if (origin->source == GROUND_NONE && origin->value == GROUND_NONE) {
                origin->value = (int16_t)(choice % space->sizes[i]);
                choice /= space->sizes[i];
                choices = min_size(choices * space->sizes[i], UINT32_MAX);
            }
            cells[i].source = origin->source;
            cells[i].value = origin->value;
        }
    }
    return choices;
}

size_t sb_psvn_ground_count(const psvn_space *space, psvn_rules rules) {
    ground_cell cells[PSVN_MAX_POSITIONS];
    size_t count = 0;
    for (size_t r = 0; r < rules.count; r++) {
        count += sb_psvn_ground(space, &rules.items[r], 0, cells);
    }
    return count;
}
