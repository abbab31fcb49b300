// Rules compiled for packed keys.
//
// An index answers for 64 rules at once: each byte of the key that they test selects the set of
// those that it fits. A successor's word is then the parent's bits that stay, the values that are
// written, and one masked rotation for all the positions that move the same distance.
#ifndef SB_DOMAINS_PSVN_PACKED_PROGRAM_H
#define SB_DOMAINS_PSVN_PACKED_PROGRAM_H

#include "domains/psvn/packed/layout.h"

enum { BLOCK_RULES = 64, BLOCK_PROBES = 8 };

typedef struct psvn_shift {
    uint64_t mask; // After the rotation.
    uint32_t word;
    uint32_t turn;
} psvn_shift;

typedef struct psvn_effect {
    uint64_t kept;
    uint64_t written;
    const psvn_shift *shifts;
    const psvn_shift *shifts_end;
} psvn_effect;

typedef struct psvn_test {
    uint64_t *mask;
    uint64_t *wanted;
    psvn_field (*twins)[2];
    size_t twin_count;
    const psvn_rule *rule;
} psvn_test;

typedef struct psvn_probe {
    size_t byte;
    const uint64_t *fitting;
} psvn_probe;

typedef struct psvn_block {
    uint64_t rules;
    uint64_t unsure; // Those that test more than the probes see.
    size_t probe_count;
    psvn_probe probes[BLOCK_PROBES];
} psvn_block;

typedef struct psvn_program {
    size_t words;
    size_t rule_count;
    size_t block_count;
    psvn_block *blocks;
    psvn_test *tests;
    psvn_effect *effects; // One for each word of each rule.
    int *costs;
} psvn_program;

// The rules must have few enough choices to be listed. False if memory runs out.
bool sb_psvn_compile(psvn_arena *arena, const psvn_space *space, psvn_rules rules,
                     const psvn_layout *layout, psvn_program *program);

// Drops those of a block's rules that are unsure and fail their full test.
uint64_t sb_psvn_test_fully(const psvn_program *program, size_t block, uint64_t rules,
                            const uint64_t *key);

SB_INLINE uint64_t matching_rules(const psvn_program *program, size_t number, const uint64_t *key) {
    const psvn_block *block = &program->blocks[number];
    uint64_t rules = block->rules;
    for (size_t i = 0; i < block->probe_count; i++) {
        rules &= block->probes[i].fitting[((const uint8_t *)key)[block->probes[i].byte]];
    }
    return SB_RARELY((rules & block->unsure) != 0) ? sb_psvn_test_fully(program, number, rules, key)
                                                   : rules;
}

SB_INLINE void apply_rule(const psvn_effect *effects, size_t words, const uint64_t *restrict key,
                          uint64_t *restrict child) {
    for (size_t word = 0; word < words; word++) {
        const psvn_effect *effect = &effects[word];
        uint64_t bits = (key[word] & effect->kept) | effect->written;
        for (const psvn_shift *shift = effect->shifts; shift != effect->shifts_end; shift++) {
            uint64_t source = key[words > 1 ? shift->word : 0];
            bits |= (source << shift->turn | source >> (-shift->turn & 63)) & shift->mask;
        }
        child[word] = bits;
    }
}

// Writes the successors and the numbers of their rules.
SB_INLINE size_t apply_rules(const psvn_program *program, size_t words,
                             const uint64_t *restrict key, uint64_t *restrict children,
                             uint32_t *restrict rules) {
    size_t count = 0;
    for (size_t block = 0; block < program->block_count; block++) {
        for (uint64_t left = matching_rules(program, block, key); left != 0; left &= left - 1) {
            size_t rule = block * BLOCK_RULES + lowest_bit(left);
            apply_rule(program->effects + rule * words, words, key, children + count * words);
            rules[count++] = (uint32_t)rule;
        }
    }
    return count;
}

// The same, with a loop of its own for each usual width.
size_t sb_psvn_apply_rules(const psvn_program *program, const uint64_t *key, uint64_t *children,
                           uint32_t *rules);

#endif
