// Reading a Gap key, a vector of cards at a time.
#ifndef SB_DOMAINS_GAP_VIEW_H
#define SB_DOMAINS_GAP_VIEW_H

#include "domains/gap/place_bytes.h"

// A card's anchor is the number of zeros below its bit. Each byte of the word adds its share.
SB_INLINE byte_piece suit_anchors(uint32_t word) {
    byte_piece anchors = {0};
    for (unsigned shift = 1; shift < (GAP_WORDS == 1 ? 17 : 25); shift += 8) {
        const uint8_t *row = sb_gap_zeros_below[word >> shift & 0xFF] + GAP_SUIT_UNIT;
        byte_piece shares;
        memcpy(&shares, row - count_bits(word & ((1U << shift) - 1)), sizeof shares);
        anchors += shares;
    }
    return anchors;
}

SB_INLINE byte_piece piece_anchors(const uint64_t *key, size_t piece) {
    if (GAP_WORDS > 1) {
        return suit_anchors(suit_word(key, piece));
    }
    return (byte_piece)(word_piece){((word_piece)suit_anchors(suit_word(key, 2 * piece)))[0],
                                    ((word_piece)suit_anchors(suit_word(key, 2 * piece + 1)))[0]};
}

SB_INLINE void read_key(const puzzle *p, const uint64_t *key, gap_view *view) {
    EACH_VECTOR(v) {
        byte_piece pieces[VECTOR_PIECES];
        for (size_t i = 0; i < VECTOR_PIECES; i++) {
            pieces[i] = piece_anchors(key, v * VECTOR_PIECES + i);
        }
        byte_vector anchors = join_pieces(pieces);
        byte_vector ranks = place_numbers(v) & (STRIDE - 1);
        byte_vector diagonals =
            shuffle_pieces(vector_at(p->diagonals, v), place_numbers(v) - ranks + anchors);
        ((byte_vector *)view->anchors)[v] = anchors;
        ((byte_vector *)view->cells)[v] = (diagonals + ranks) | vector_at(p->padding, v);
    }
}

#ifdef __AVX2__

// GCC has no sound _mm_loadu_si32() before 11.3.
SB_INLINE __m128i load_four(const uint8_t *bytes) {
    int word;
    memcpy(&word, bytes, sizeof word);
    return _mm_cvtsi32_si128(word);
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

#else

SB_INLINE gap_set gaps_of(const puzzle *p, const gap_view *view) {
    gap_set taken = EACH_ROW(1);
    for (size_t rank = 1; rank < p->ranks; rank++) {
        for (size_t suit = 0; suit < GAP_SUITS; suit++) {
            taken |= only(view->cells[suit * STRIDE + rank]);
        }
    }
    return p->board & ~taken;
}

#endif

// The cards that can move into any of the gaps.
SB_INLINE gap_set fillers_of(const puzzle *p, const gap_view *view, gap_set gaps) {
    gap_set before_gap = 0;
    EACH_VECTOR(v) {
        before_gap |= places_where(bytes_of_set(gaps >> 1, vector_at(view->cells, v)), v);
    }
    return (before_gap & p->followed) << 1;
}

// The cards on their final cell, and those in their final row to the left of it.
SB_INLINE void classify_cards(const puzzle *p, const gap_view *view, gap_set *placed,
                              gap_set *early) {
    *placed = 0;
    *early = 0;
    EACH_VECTOR(v) {
        signed_vector cells = (signed_vector)vector_at(view->cells, v);
        signed_vector cards = (signed_vector)place_numbers(v);
        *placed |= places_where((byte_vector)(cells == cards), v);
        *early |= places_where((byte_vector)((cards > cells) & (cells > (cards & -STRIDE))), v);
    }
    *early &= p->cards;
}

#endif
