// Quicksort for keys of one word, with no branch on their order. Unlike a radix sort it does not
// mind that keys crowd together, as a layer's do.
#ifndef SB_CONTAINERS_LAYERS_WORD_SORT_H
#define SB_CONTAINERS_LAYERS_WORD_SORT_H

#include "base/compiler.h"

#include <string.h>

enum { NINTHER_FROM = 512 };

#ifdef __AVX2__

#include <immintrin.h>

enum { VECTOR_KEYS = 4, RANKED_UP_TO = 32 };

// For each set of high lanes, the order of half lanes that puts those last.
// clang-format off
#define ORDER(a, b, c, d) {2 * (a), 2 * (a) + 1, 2 * (b), 2 * (b) + 1, 2 * (c), 2 * (c) + 1, 2 * (d), 2 * (d) + 1}
static _Alignas(32) const int32_t high_lanes_last[16][8] = {
    ORDER(0, 1, 2, 3), ORDER(1, 2, 3, 0), ORDER(0, 2, 3, 1), ORDER(2, 3, 0, 1),
    ORDER(0, 1, 3, 2), ORDER(1, 3, 0, 2), ORDER(0, 3, 1, 2), ORDER(3, 0, 1, 2),
    ORDER(0, 1, 2, 3), ORDER(1, 2, 0, 3), ORDER(0, 2, 1, 3), ORDER(2, 0, 1, 3),
    ORDER(0, 1, 2, 3), ORDER(1, 0, 2, 3), ORDER(0, 1, 2, 3), ORDER(0, 1, 2, 3)};
#undef ORDER
// clang-format on

// AVX2 compares only signed numbers.
SB_INLINE __m256i as_signed(__m256i keys) {
    return _mm256_xor_si256(keys, _mm256_set1_epi64x(INT64_MIN));
}

#else
enum { VECTOR_KEYS = 1, RANKED_UP_TO = 12 };
#endif

// Copies the keys up to the pivot to the front of `to`, and the others to its back. Returns how
// many are in front.
SB_INLINE size_t partition(const uint64_t *from, uint64_t *to, size_t count, uint64_t pivot) {
    uint64_t *low = to;
    uint64_t *high = to + count;
    for (size_t left = VECTOR_KEYS > 1 ? count % VECTOR_KEYS : count; left > 0; left--, from++) {
        uint64_t key = *from;
        *low = high[-1] = key;
        low += key <= pivot;
        high -= key > pivot;
    }
#ifdef __AVX2__
    __m256i bound = as_signed(_mm256_set1_epi64x((long long)pivot));
    for (const uint64_t *end = from + count / VECTOR_KEYS * VECTOR_KEYS; from < end;
         from += VECTOR_KEYS) {
        __m256i keys = _mm256_loadu_si256((const void *)from);
        unsigned above = (unsigned)_mm256_movemask_pd(
            _mm256_castsi256_pd(_mm256_cmpgt_epi64(as_signed(keys), bound)));
        keys = _mm256_permutevar8x32_epi32(keys,
                                           _mm256_load_si256((const void *)high_lanes_last[above]));
        _mm256_storeu_si256((void *)low, keys);
        _mm256_storeu_si256((void *)(high - VECTOR_KEYS), keys);
        low += VECTOR_KEYS - count_bits(above);
        high -= count_bits(above);
    }
#endif
    return (size_t)(low - to);
}

// Puts each key at the number of smaller ones, and so leaves a 0 for each repeat.
SB_OUTLINE void place_by_rank(const uint64_t *from, uint64_t *to, size_t count) {
    _Alignas(32) uint64_t keys[RANKED_UP_TO];
    _Alignas(32) uint64_t ranks[RANKED_UP_TO];
#ifdef __AVX2__
    enum { GROUP_VECTORS = 4, GROUP_KEYS = GROUP_VECTORS * VECTOR_KEYS };
    for (size_t first = 0; first < count; first += GROUP_KEYS) {
        __m256i group[GROUP_VECTORS];
        __m256i smaller[GROUP_VECTORS];
        for (size_t v = 0; v < GROUP_VECTORS; v++) {
            size_t at = first + v * VECTOR_KEYS;
            __m256i inside = _mm256_cmpgt_epi64(_mm256_set1_epi64x((long long)(count - at)),
                                                _mm256_set_epi64x(3, 2, 1, 0));
            __m256i loaded =
                _mm256_maskload_epi64((const void *)(from + min_size(at, count)), inside);
            _mm256_store_si256((void *)(keys + at), loaded);
            group[v] = as_signed(loaded);
            smaller[v] = _mm256_setzero_si256();
        }
        for (size_t i = 0; i < count; i++) {
            __m256i other = as_signed(_mm256_set1_epi64x((long long)from[i]));
            for (size_t v = 0; v < GROUP_VECTORS; v++) {
                smaller[v] = _mm256_sub_epi64(smaller[v], _mm256_cmpgt_epi64(group[v], other));
            }
        }
        for (size_t v = 0; v < GROUP_VECTORS; v++) {
            _mm256_store_si256((void *)(ranks + first + v * VECTOR_KEYS), smaller[v]);
        }
    }
#else
    for (size_t i = 0; i < count; i++) {
        keys[i] = from[i];
        ranks[i] = 0;
        for (size_t other = 0; other < count; other++) {
            ranks[i] += from[other] < from[i];
        }
    }
#endif
    memset(to, 0, count * sizeof *to);
    for (size_t i = 0; i < count; i++) {
        to[ranks[i]] = keys[i];
    }
}

SB_INLINE uint64_t median(uint64_t a, uint64_t b, uint64_t c) {
    return max_size(min_size(a, b), min_size(max_size(a, b), c));
}

// From places that vary, so that no order of the keys is slow each time.
SB_INLINE uint64_t sample_median(const uint64_t *keys, size_t count, uint64_t *dice) {
    *dice = *dice * 6364136223846793005U + 1442695040888963407U;
    size_t third = count / 3;
    const uint64_t *first = keys + ((*dice >> 32) * third >> 32);
    return median(first[0], first[third], first[2 * third]);
}

typedef struct unsorted_range {
    uint32_t first;
    uint32_t count;
    uint64_t *home; // Each partition moves it between the keys and the scratch room.
} unsorted_range;

// Drops repeats too, and returns how many keys are left.
SB_OUTLINE size_t sort_words(uint64_t *keys, size_t count, uint64_t *scratch) {
    unsorted_range pending[32]; // The shorter part goes first.
    size_t depth = 0;
    uint64_t dice = count;
    pending[depth++] = (unsorted_range){0, (uint32_t)count, keys};
    while (depth > 0) {
        unsorted_range range = pending[--depth];
        while (range.count > RANKED_UP_TO) {
            const uint64_t *from = range.home + range.first;
            uint64_t *home = range.home == keys ? scratch : keys;
            uint64_t pivot = sample_median(from, range.count, &dice);
            if (range.count >= NINTHER_FROM) {
                uint64_t second = sample_median(from, range.count, &dice);
                pivot = median(pivot, second, sample_median(from, range.count, &dice));
            }
            size_t low = partition(from, home + range.first, range.count, pivot);
            if (SB_RARELY(low == range.count)) {
                // No key is above the pivot, so its copies are in place once they are set apart.
                low = pivot > 0 ? partition(from, home + range.first, range.count, pivot - 1) : 0;
                for (size_t i = low; i < range.count; i++) {
                    keys[range.first + i] = pivot;
                }
                range = (unsorted_range){range.first, (uint32_t)low, home};
                continue;
            }
            unsorted_range parts[] = {
                {range.first, (uint32_t)low, home},
                {range.first + (uint32_t)low, range.count - (uint32_t)low, home}};
            size_t shorter = parts[1].count < parts[0].count;
            pending[depth++] = parts[1 - shorter];
            range = parts[shorter];
        }
        place_by_rank(range.home + range.first, keys + range.first, range.count);
    }
    size_t left = count > 0;
    uint64_t highest = count > 0 ? keys[0] : 0;
    for (size_t i = 1; i < count; i++) {
        uint64_t key = keys[left] = keys[i];
        left += key > highest;
        highest = max_size(highest, key);
    }
    return left;
}

#endif
