// Stacks of 17 to 64 pancakes, a byte for each and the top one first.
#ifndef SB_DOMAINS_PANCAKE_BYTES_H
#define SB_DOMAINS_PANCAKE_BYTES_H

#define WALK_SIFTS // Few of a tall stack's many children lie within the bound.

#include <string.h>

#ifdef __AVX2__
#include <immintrin.h>
#endif

enum {
    LOWEST_STACK = 17,
    TALLEST_STACK = PANCAKE_MAX_HEIGHT,
    PANCAKE_BITS = 8,
    PUZZLE_MAX_WORDS = TALLEST_STACK / 8
};

SB_INLINE size_t words_for(size_t height) {
    return (height + 7) / 8;
}

SB_INLINE size_t pair_index(size_t place) {
    return place;
}

SB_INLINE int count_gaps(const uint64_t *key, size_t words, const uint64_t *biases) {
    uint64_t gaps = 0;
    uint64_t below = 8 * words;
    for (size_t i = words; i-- > 0; below = key[i]) {
        gaps += find_gaps(key[i], key[i] >> 8 | below << 56, biases[i]);
    }
    return sum_of_bytes(gaps);
}

SB_INLINE uint64_t rename_word(uint64_t sizes, const uint8_t *names) {
#ifdef __AVX2__
    // A shuffle looks among 16 names, and gives 0 where the saturating sum has set the high bit.
    __m256i firsts = _mm256_set_epi64x(EACH_BYTE * 48, EACH_BYTE * 16, EACH_BYTE * 32, 0);
    __m256i places = _mm256_adds_epu8(
        _mm256_xor_si256(_mm256_set1_epi64x((long long)sizes), firsts), _mm256_set1_epi8(0x70));
    __m256i named = _mm256_blend_epi32(
        _mm256_shuffle_epi8(_mm256_loadu_si256((const __m256i *)names), places),
        _mm256_shuffle_epi8(_mm256_loadu_si256((const __m256i *)(names + 32)), places), 0xCC);
    __m128i half = _mm_or_si128(_mm256_castsi256_si128(named), _mm256_extracti128_si256(named, 1));
    return (uint64_t)(_mm_cvtsi128_si64(half) | _mm_extract_epi64(half, 1));
#else
    uint64_t named = 0;
    for (size_t shift = 0; shift < 64; shift += 8) {
        named |= (uint64_t)names[sizes >> shift & 255] << shift;
    }
    return named;
#endif
}

SB_INLINE void rename_pancakes(const uint64_t *key, size_t words, const uint8_t *names,
                               uint64_t *renamed) {
    for (size_t i = 0; i < words; i++) {
        renamed[i] = rename_word(key[i], names);
    }
}

// A stack as a walk holds it. A flip reads a little above the top, and discards what it finds.
typedef struct held_stack {
    uint64_t above[4];
    uint64_t key[PUZZLE_MAX_WORDS];
} held_stack;

SB_INLINE void hold_stack(const uint64_t *key, size_t words, held_stack *stack) {
    *stack = (held_stack){0};
    key_copy(stack->key, key, words);
}

SB_INLINE const uint8_t *top_of(const held_stack *stack) {
    return (const uint8_t *)stack + offsetof(held_stack, key);
}

SB_INLINE size_t held_pancake(const held_stack *stack, size_t place) {
    return top_of(stack)[place];
}

// Writes only the words that the flip changes.
SB_INLINE void flip_words(const held_stack *stack, size_t flip, uint64_t *flipped) {
    for (size_t i = 0; 8 * i < flip; i++) {
        uint64_t source = 0;
        memcpy(&source, top_of(stack) + (flip - 8 * i) - 8, 8);
        uint64_t kept = flip - 8 * i < 8 ? UINT64_MAX << (8 * (flip % 8)) : 0;
        flipped[i] = (stack->key[i] & kept) | (__builtin_bswap64(source) & ~kept);
    }
}

SB_INLINE void flip_held(const held_stack *stack, size_t flip, held_stack *flipped) {
#ifdef __AVX2__
    const __m256i descending = _mm256_set_epi64x(0x0001020304050607, 0x08090A0B0C0D0E0F,
                                                 0x1011121314151617, 0x18191A1B1C1D1E1F);
    __m256i flips = _mm256_set1_epi8((char)flip);
    for (size_t first = 0; first < TALLEST_STACK; first += 32) {
        const uint8_t *source = top_of(stack) + max_size(flip, first) - first - 32;
        __m256i turned = _mm256_shuffle_epi8(
            _mm256_permute4x64_epi64(_mm256_loadu_si256((const __m256i *)source), 0x4E),
            descending);
        __m256i places = _mm256_sub_epi8(_mm256_set1_epi8((char)(first + 31)), descending);
        __m256i kept = _mm256_loadu_si256((const __m256i *)(top_of(stack) + first));
        _mm256_storeu_si256((__m256i *)(flipped->key + first / 8),
                            _mm256_blendv_epi8(kept, turned, _mm256_cmpgt_epi8(flips, places)));
    }
#else
    memcpy(flipped->key, stack->key, sizeof stack->key);
    flip_words(stack, flip, flipped->key);
#endif
}

SB_INLINE void flip_every_way(const uint64_t *key, size_t height, uint64_t *children) {
    size_t words = words_for(height);
    held_stack stack;
    hold_stack(key, words, &stack);
    for (size_t flip = PANCAKE_LEAST_FLIP; flip <= height; flip++, children += words) {
        key_copy(children, stack.key, words);
        flip_words(&stack, flip, children);
    }
}

#endif
