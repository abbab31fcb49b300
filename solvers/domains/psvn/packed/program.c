#include "domains/psvn/packed/program.h"

#include "domains/psvn/packed/ground.h"

enum { BYTE_VALUES = 256 };

typedef struct compiler {
    psvn_arena *arena;
    size_t positions;
    const psvn_layout *layout;
    ground_cell cells[PSVN_MAX_POSITIONS];
} compiler;

static void *keep(psvn_arena *arena, const void *items, size_t count, size_t item_bytes) {
    void *kept = sb_arena_take(arena, count, item_bytes);
    return kept != NULL ? memcpy(kept, items, count * item_bytes) : NULL;
}

static void compile_test(const compiler *c, psvn_test *test) {
    psvn_field twins[PSVN_MAX_POSITIONS][2];
    for (size_t i = 0; i < c->positions; i++) {
        psvn_field field = c->layout->fields[i];
        if (c->cells[i].wanted != GROUND_NONE) {
            test->mask[field.word] |= field_bits(field, field.mask);
            test->wanted[field.word] |= field_bits(field, (uint64_t)c->cells[i].wanted);
        } else if (c->cells[i].twin != GROUND_NONE) {
            twins[test->twin_count][0] = field;
            twins[test->twin_count++][1] = c->layout->fields[c->cells[i].twin];
        }
    }
    test->twins = keep(c->arena, twins, test->twin_count, sizeof *twins);
}

static size_t add_shift(psvn_shift *shifts, size_t count, psvn_field from, psvn_field to) {
    psvn_shift added = {field_bits(to, to.mask), from.word, (uint32_t)(to.shift - from.shift) & 63};
    for (size_t i = 0; i < count; i++) {
        if (shifts[i].word == added.word && shifts[i].turn == added.turn) {
            shifts[i].mask |= added.mask;
            return count;
        }
    }
    shifts[count] = added;
    return count + 1;
}

static void compile_effects(const compiler *c, psvn_effect *effects) {
    const psvn_layout *layout = c->layout;
    size_t next = 0;
    for (size_t word = 0; word < layout->words; word++) {
        psvn_effect *effect = &effects[word];
        psvn_shift shifts[64];
        size_t count = 0;
        for (; next < c->positions && layout->fields[layout->order[next]].word == word; next++) {
            size_t i = layout->order[next];
            psvn_field field = layout->fields[i];
            if (c->cells[i].source == GROUND_NONE) {
                effect->written |= field_bits(field, (uint64_t)c->cells[i].value);
            } else if ((size_t)c->cells[i].source == i) {
                effect->kept |= field_bits(field, field.mask);
            } else if (field.mask != 0) {
                count = add_shift(shifts, count, layout->fields[c->cells[i].source], field);
            }
        }
        effect->shifts = keep(c->arena, shifts, count, sizeof *shifts);
        effect->shifts_end = effect->shifts != NULL ? effect->shifts + count : NULL;
    }
}

static uint8_t byte_of(const uint64_t *key, size_t byte) {
    return ((const uint8_t *)key)[byte];
}

static psvn_probe make_probe(psvn_arena *arena, const psvn_test *tests, size_t count, size_t byte) {
    uint64_t *fitting = ARENA_ARRAY(arena, uint64_t, BYTE_VALUES);
    for (size_t r = 0; fitting != NULL && r < count; r++) {
        uint8_t mask = byte_of(tests[r].mask, byte);
        uint8_t wanted = byte_of(tests[r].wanted, byte);
        for (size_t value = 0; value < BYTE_VALUES; value++) {
            fitting[value] |= (uint64_t)((value & mask) == wanted) << r;
        }
    }
    return (psvn_probe){byte, fitting};
}

// Probes the bytes that most rules test.
static psvn_block make_block(psvn_arena *arena, const psvn_test *tests, size_t count,
                             size_t bytes) {
    psvn_block block = {.rules = UINT64_MAX >> (BLOCK_RULES - count)};
    uint64_t testers[(PSVN_MAX_WORDS + 1) * sizeof(uint64_t)] = {0};
    for (size_t r = 0; r < count; r++) {
        block.unsure |= (uint64_t)(tests[r].twin_count > 0) << r;
        for (size_t byte = 0; byte < bytes; byte++) {
            testers[byte] |= (uint64_t)(byte_of(tests[r].mask, byte) != 0) << r;
        }
    }
    while (block.probe_count < BLOCK_PROBES) {
        size_t best = 0;
        for (size_t byte = 1; byte < bytes; byte++) {
            best = count_bits(testers[byte]) > count_bits(testers[best]) ? byte : best;
        }
        if (testers[best] == 0) {
            break;
        }
        block.probes[block.probe_count++] = make_probe(arena, tests, count, best);
        testers[best] = 0;
    }
    for (size_t byte = 0; byte < bytes; byte++) {
        block.unsure |= testers[byte];
    }
    return block;
}

bool sb_psvn_compile(psvn_arena *arena, const psvn_space *space, psvn_rules rules,
                     const psvn_layout *layout, psvn_program *program) {
    size_t count = sb_psvn_ground_count(space, rules);
    size_t words = layout->words;
    size_t blocks = (count + BLOCK_RULES - 1) / BLOCK_RULES;
    *program = (psvn_program){.words = words,
                              .rule_count = count,
                              .block_count = blocks,
                              .blocks = ARENA_ARRAY(arena, psvn_block, blocks),
                              .tests = ARENA_ARRAY(arena, psvn_test, count),
                              .effects = ARENA_ARRAY(arena, psvn_effect, count * words),
                              .costs = ARENA_ARRAY(arena, int, count)};
    uint64_t *bits = ARENA_ARRAY(arena, uint64_t, 2 * count * words);
    compiler c = {arena, space->positions, .layout = layout};
    for (size_t r = 0, choice = 0, next = 0; !arena->failed && next < count; next++) {
        const psvn_rule *rule = &rules.items[r];
        choice = (choice + 1) % sb_psvn_ground(space, rule, choice, c.cells);
        r += choice == 0;
        program->tests[next] =
            (psvn_test){bits + 2 * next * words, bits + (2 * next + 1) * words, .rule = rule};
        program->costs[next] = rule->cost;
        compile_test(&c, &program->tests[next]);
        compile_effects(&c, program->effects + next * words);
    }
    for (size_t b = 0; !arena->failed && b < blocks; b++) {
        program->blocks[b] =
            make_block(arena, program->tests + b * BLOCK_RULES,
                       min_size(BLOCK_RULES, count - b * BLOCK_RULES), words * sizeof(uint64_t));
    }
    return !arena->failed;
}

static bool passes(const psvn_test *test, size_t words, const uint64_t *key) {
    bool passed = true;
    for (size_t word = 0; passed && word < words; word++) {
        passed = (key[word] & test->mask[word]) == test->wanted[word];
    }
    for (size_t i = 0; passed && i < test->twin_count; i++) {
        passed = field_value(test->twins[i][0], key) == field_value(test->twins[i][1], key);
    }
    return passed;
}

uint64_t sb_psvn_test_fully(const psvn_program *program, size_t block, uint64_t rules,
                            const uint64_t *key) {
    const psvn_test *tests = program->tests + block * BLOCK_RULES;
    for (uint64_t left = rules & program->blocks[block].unsure; left != 0; left &= left - 1) {
        rules ^= (uint64_t)!passes(&tests[lowest_bit(left)], program->words, key)
                 << lowest_bit(left);
    }
    return rules;
}

size_t sb_psvn_apply_rules(const psvn_program *program, const uint64_t *key, uint64_t *children,
                           uint32_t *rules) {
    switch (program->words) {
    case 1:
        return apply_rules(program, 1, key, children, rules);
    case 2:
        return apply_rules(program, 2, key, children, rules);
    case 3:
        return apply_rules(program, 3, key, children, rules);
    default:
        return apply_rules(program, program->words, key, children, rules);
    }
}
