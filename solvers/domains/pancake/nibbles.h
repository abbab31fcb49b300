// Stacks of up to 16 pancakes in one word, a nibble for each and the top one lowest.
#ifndef SB_DOMAINS_PANCAKE_NIBBLES_H
#define SB_DOMAINS_PANCAKE_NIBBLES_H

#ifdef __AVX2__
#include <immintrin.h>
#endif

enum {
    LOWEST_STACK = PANCAKE_MIN_HEIGHT,
    TALLEST_STACK = 16,
    PANCAKE_BITS = 4,
    PUZZLE_MAX_WORDS = 1
};

#define LOW_NIBBLES (EACH_BYTE * 15)

SB_INLINE size_t words_for(size_t height) {
    (void)height;
    return 1;
}

// count_gaps() takes the pairs that start at even places first, then the others.
SB_INLINE size_t pair_index(size_t place) {
    return place % 2 * 8 + place / 2;
}

SB_INLINE int count_gaps(const uint64_t *key, size_t words, const uint64_t *biases) {
    (void)words;
    uint64_t even = *key & LOW_NIBBLES;
    uint64_t odd = *key >> 4 & LOW_NIBBLES;
    uint64_t next_even = even >> 8 | (uint64_t)TALLEST_STACK << 56;
    return sum_of_bytes(find_gaps(even, odd, biases[0]) + find_gaps(odd, next_even, biases[1]));
}

SB_INLINE void rename_pancakes(const uint64_t *key, size_t words, const uint8_t *names,
                               uint64_t *renamed) {
    (void)words;
#ifdef __AVX2__
    __m128i sizes =
        _mm_set_epi64x((long long)(*key >> 4 & LOW_NIBBLES), (long long)(*key & LOW_NIBBLES));
    __m128i named = _mm_shuffle_epi8(_mm_loadu_si128((const __m128i *)names), sizes);
    *renamed = (uint64_t)_mm_cvtsi128_si64(named) | (uint64_t)_mm_extract_epi64(named, 1) << 4;
#else
    *renamed = 0;
    for (size_t shift = 0; shift < 64; shift += 4) {
        *renamed |= (uint64_t)names[*key >> shift & 15] << shift;
    }
#endif
}

// A stack as a walk holds it.
typedef struct held_stack {
    uint64_t key[PUZZLE_MAX_WORDS];
} held_stack;

SB_INLINE void hold_stack(const uint64_t *key, size_t words, held_stack *stack) {
    key_copy(stack->key, key, words);
}

SB_INLINE size_t held_pancake(const held_stack *stack, size_t place) {
    return *stack->key >> (4 * place) & 15;
}

SB_INLINE uint64_t flip_word(uint64_t key, size_t flip) {
    uint64_t mirror = __builtin_bswap64((key & LOW_NIBBLES) << 4 | (key >> 4 & LOW_NIBBLES));
    size_t spare_bits = 64 - 4 * flip;
    return (key & ~(UINT64_MAX >> spare_bits)) | mirror >> spare_bits;
}

SB_INLINE void flip_held(const held_stack *stack, size_t flip, held_stack *flipped) {
    *flipped->key = flip_word(*stack->key, flip);
}

SB_INLINE void flip_every_way(const uint64_t *key, size_t height, uint64_t *children) {
    uint64_t stack = *key;
    for (size_t flip = PANCAKE_LEAST_FLIP; flip <= height; flip++) {
        children[flip - PANCAKE_LEAST_FLIP] = flip_word(stack, flip);
    }
}

#endif
