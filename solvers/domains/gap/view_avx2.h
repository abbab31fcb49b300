// Reading a Gap key, 32 cards at a time. view_portable.h is the plain twin, and says what each
// function gives.
#ifndef SB_DOMAINS_GAP_VIEW_AVX2_H
#define SB_DOMAINS_GAP_VIEW_AVX2_H

#include "domains/gap/packing.h"

#include <immintrin.h>
#include <string.h>

// GCC has no sound _mm_loadu_si32() before 11.3.
SB_INLINE __m128i load_four(const uint8_t *bytes) {
    int word;
    memcpy(&word, bytes, sizeof word);
    return _mm_cvtsi32_si128(word);
}

SB_INLINE __m256i load_cards(const uint8_t *by_card, size_t vector) {
    return _mm256_load_si256((const __m256i *)by_card + vector);
}

SB_INLINE __m256i card_numbers(size_t vector) {
    __m256i first = _mm256_setr_epi64x(0x0706050403020100, 0x0F0E0D0C0B0A0908, 0x1716151413121110,
                                       0x1F1E1D1C1B1A1918);
    return _mm256_add_epi8(first, _mm256_set1_epi8((char)(vector * 32)));
}

SB_INLINE gap_set cards_where(__m256i condition, size_t vector) {
    return (gap_set)(uint32_t)_mm256_movemask_epi8(condition) << (vector * 32);
}

// A card's anchor is the number of zeros below its bit. Each byte of the word adds its share.
SB_INLINE __m128i suit_anchors(uint32_t word) {
    __m128i anchors = _mm_setzero_si128();
    for (unsigned shift = 1; shift < (GAP_WORDS == 1 ? 17 : 25); shift += 8) {
        const uint8_t *shares = sb_gap_zeros_below[word >> shift & 0xFF] + GAP_SUIT_UNIT;
        shares -= count_bits(word & ((1U << shift) - 1));
        anchors = _mm_add_epi8(anchors, _mm_loadu_si128((const __m128i *)shares));
    }
    return anchors;
}

SB_INLINE __m128i lane_anchors(const uint64_t *key, size_t lane) {
    return GAP_WORDS == 1 ? _mm_unpacklo_epi64(suit_anchors(suit_word(key, 2 * lane)),
                                               suit_anchors(suit_word(key, 2 * lane + 1)))
                          : suit_anchors(suit_word(key, lane));
}

SB_INLINE void read_key(const puzzle *p, const uint64_t *key, gap_view *view) {
    for (size_t v = 0; v < GAP_WORDS; v++) {
        __m256i anchors = _mm256_set_m128i(lane_anchors(key, 2 * v + 1), lane_anchors(key, 2 * v));
        __m256i ranks = _mm256_and_si256(card_numbers(v), _mm256_set1_epi8(STRIDE - 1));
        __m256i aces = _mm256_sub_epi8(card_numbers(v), ranks);
        __m256i diagonals =
            _mm256_shuffle_epi8(load_cards(p->diagonals, v), _mm256_add_epi8(aces, anchors));
        __m256i cells =
            _mm256_or_si256(_mm256_add_epi8(diagonals, ranks), load_cards(p->padding, v));
        _mm256_store_si256((__m256i *)view->anchors + v, anchors);
        _mm256_store_si256((__m256i *)view->cells + v, cells);
    }
}

SB_INLINE gap_set gaps_of(const puzzle *p, const gap_view *view) {
    // A shift past the lane's width gives 0, which also drops the padding.
    __m256i taken = _mm256_setzero_si256();
    for (size_t card = 0; card < PLACES; card += 8 / GAP_WORDS) {
        __m256i bits =
            GAP_WORDS == 1
                ? _mm256_sllv_epi32(_mm256_set1_epi32(1), _mm256_cvtepu8_epi32(_mm_loadl_epi64(
                                                              (const void *)(view->cells + card))))
                : _mm256_sllv_epi64(_mm256_set1_epi64x(1),
                                    _mm256_cvtepu8_epi64(load_four(view->cells + card)));
        taken = _mm256_or_si256(taken, bits);
    }
    __m128i half = _mm_or_si128(_mm256_castsi256_si128(taken), _mm256_extracti128_si256(taken, 1));
    uint64_t all = (uint64_t)_mm_cvtsi128_si64(_mm_or_si128(half, _mm_unpackhi_epi64(half, half)));
    return p->board & ~(gap_set)(GAP_WORDS == 1 ? all | all >> 32 : all);
}

SB_INLINE gap_set fillers_of(const puzzle *p, const gap_view *view, gap_set gaps) {
    // Looks up the bit after each card's cell: one shuffle finds the byte and another the bit.
    __m256i bytes = _mm256_set1_epi64x((long long)(gaps >> 1));
    __m256i bits = _mm256_set1_epi64x((long long)0x8040201008040201U);
    gap_set before_gap = 0;
    for (size_t v = 0; v < GAP_WORDS; v++) {
        __m256i cells = load_cards(view->cells, v);
        __m256i byte = _mm256_and_si256(_mm256_srli_epi16(cells, 3), _mm256_set1_epi8(7));
        __m256i bit = _mm256_shuffle_epi8(bits, cells);
        __m256i found = _mm256_and_si256(_mm256_shuffle_epi8(bytes, byte), bit);
        before_gap |= cards_where(_mm256_cmpeq_epi8(found, bit), v);
    }
    return (before_gap & p->followed) << 1;
}

SB_INLINE void classify_cards(const puzzle *p, const gap_view *view, gap_set *placed,
                              gap_set *early) {
    *placed = 0;
    *early = 0;
    for (size_t v = 0; v < GAP_WORDS; v++) {
        __m256i cells = load_cards(view->cells, v);
        __m256i cards = card_numbers(v);
        __m256i aces = _mm256_andnot_si256(_mm256_set1_epi8(STRIDE - 1), cards);
        *placed |= cards_where(_mm256_cmpeq_epi8(cells, cards), v);
        *early |= cards_where(
            _mm256_and_si256(_mm256_cmpgt_epi8(cards, cells), _mm256_cmpgt_epi8(cells, aces)), v);
    }
    *early &= p->cards;
}

#endif
