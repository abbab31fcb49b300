// A program run on many keys at once. The moves are listed first, so that no loop's length depends
// on one state. Where most rules match, as in a permutation puzzle, each is applied to all the keys
// together, in vectors.
#ifndef SB_DOMAINS_PSVN_PACKED_BATCH_H
#define SB_DOMAINS_PSVN_PACKED_BATCH_H

#include "domains/psvn/packed/program.h"
#include "kernel/rules.h"

#ifdef __AVX2__
enum { KEY_LANES = 4 };
#else
enum { KEY_LANES = 2 };
#endif
enum { BATCH_VECTORS = RULE_BATCH / KEY_LANES, MOST_DENSE_RULES = 64, MOST_DENSE_WORDS = 8 };

typedef uint64_t key_vector __attribute__((vector_size(KEY_LANES * sizeof(uint64_t))));

// One word of each key in a batch.
typedef union key_column {
    key_vector vectors[BATCH_VECTORS];
    uint64_t words[RULE_BATCH];
} key_column;

SB_INLINE size_t list_rule_moves(const psvn_program *program, size_t blocks, size_t words,
                                 const uint64_t *keys, size_t count, const uint64_t *sequels,
                                 const rule_move *latest, rule_move *restrict moves) {
    size_t listed = 0;
    for (size_t parent = 0; parent < count; parent++) {
        bool skips = sequels != NULL && latest != NULL && latest[parent] != NO_MOVE;
        for (size_t block = 0; block < blocks; block++) {
            uint64_t left = matching_rules(program, block, keys + parent * words);
            left &= skips ? sequels[rule_of(latest[parent]) * blocks + block] : left;
            do {
                for (int i = 0; i < SPARE_MOVES; i++, left &= left - 1) {
                    size_t rule = block * BLOCK_RULES + lowest_bit(left | bit_at(BLOCK_RULES - 1));
                    moves[listed] = move_by_rule(rule, parent);
                    listed += left != 0;
                }
            } while (left != 0);
        }
    }
    return listed;
}

SB_INLINE void apply_to_column(const psvn_effect *effect, const key_column *restrict parents,
                               size_t word, key_column *restrict child) {
    enum { AT_ONCE = 8 }; // As many as stay in registers.
    for (size_t first = 0; first < BATCH_VECTORS; first += AT_ONCE) {
        key_vector bits[AT_ONCE];
        for (size_t i = 0; i < AT_ONCE; i++) {
            bits[i] = (parents[word].vectors[first + i] & effect->kept) | effect->written;
        }
        for (const psvn_shift *shift = effect->shifts; shift != effect->shifts_end; shift++) {
            for (size_t i = 0; i < AT_ONCE; i++) {
                key_vector source = parents[shift->word].vectors[first + i];
                bits[i] |= (source << shift->turn | source >> (-shift->turn & 63)) & shift->mask;
            }
        }
        for (size_t i = 0; i < AT_ONCE; i++) {
            child->vectors[first + i] = bits[i];
        }
    }
}

SB_INLINE void apply_densely(const psvn_program *program, size_t words, const uint64_t *keys,
                             size_t count, const rule_move *moves, size_t listed,
                             uint64_t *restrict children) {
    key_column parents[MOST_DENSE_WORDS];
    key_column results[MOST_DENSE_RULES];
    for (size_t word = 0; word < words; word++) {
        for (size_t parent = 0; parent < RULE_BATCH; parent++) {
            parents[word].words[parent] = parent < count ? keys[parent * words + word] : 0;
        }
    }
    for (size_t word = 0; word < words; word++) {
        for (size_t rule = 0; rule < program->rule_count; rule++) {
            apply_to_column(&program->effects[rule * words + word], parents, word, &results[rule]);
        }
        for (size_t i = 0; i < listed; i++) {
            children[i * words + word] = results[rule_of(moves[i])].words[parent_of(moves[i])];
        }
    }
}

// As puzzle_expand_after() in kernel/rules.h. `sequels` may be NULL.
SB_INLINE size_t expand_batch(const psvn_program *program, size_t words, const uint64_t *keys,
                              size_t count, const uint64_t *sequels, const rule_move *latest,
                              uint64_t *restrict children, rule_move *restrict moves) {
    size_t blocks = program->block_count;
    size_t listed =
        blocks == 1 ? list_rule_moves(program, 1, words, keys, count, sequels, latest, moves)
                    : list_rule_moves(program, blocks, words, keys, count, sequels, latest, moves);
    if (3 * listed > RULE_BATCH * program->rule_count && words <= MOST_DENSE_WORDS &&
        program->rule_count <= MOST_DENSE_RULES) {
        apply_densely(program, words, keys, count, moves, listed, children);
        return listed;
    }
    for (size_t i = 0; i < listed; i++) {
        apply_rule(program->effects + rule_of(moves[i]) * words, words,
                   keys + parent_of(moves[i]) * words, children + i * words);
    }
    return listed;
}

#endif
