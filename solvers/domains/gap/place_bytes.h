// A byte for each card, or for each cell, in vectors.
#ifndef SB_DOMAINS_GAP_PLACE_BYTES_H
#define SB_DOMAINS_GAP_PLACE_BYTES_H

#include "domains/gap/byte_vectors.h"
#include "domains/gap/packing.h"

#include <string.h>

enum { VECTORS = PLACES / VECTOR_BYTES, VECTOR_PIECES = VECTOR_BYTES / PIECE_BYTES };
#define UNROLLED _Pragma("GCC unroll 16")
#define EACH_VECTOR(v) UNROLLED for (size_t v = 0; (v) < VECTORS; (v)++)

typedef struct place_bytes {
    byte_vector of[VECTORS];
} place_bytes;

SB_INLINE byte_vector vector_at(const uint8_t *bytes, size_t v) {
    return ((const byte_vector *)bytes)[v];
}

SB_INLINE byte_vector place_numbers(size_t v) {
    static const _Alignas(64) uint8_t numbers[] = {
        0,  1,  2,  3,  4,  5,  6,  7,  8,  9,  10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21,
        22, 23, 24, 25, 26, 27, 28, 29, 30, 31, 32, 33, 34, 35, 36, 37, 38, 39, 40, 41, 42, 43,
        44, 45, 46, 47, 48, 49, 50, 51, 52, 53, 54, 55, 56, 57, 58, 59, 60, 61, 62, 63};
    return vector_at(numbers, v);
}

SB_INLINE gap_set places_where(byte_vector top_bit_is_set, size_t v) {
    return (gap_set)(top_bits(top_bit_is_set) << (v * VECTOR_BYTES));
}

// All ones at the places of a set.
SB_INLINE byte_vector bytes_of_set(gap_set set, byte_vector places) {
    byte_vector bytes = (byte_vector)((word_vector){0} + set);
    byte_vector bit = shuffle_pieces((byte_vector)((word_vector){0} + 0x8040201008040201U), places);
    byte_vector byte = shuffle_pieces(bytes, (byte_vector)((word_vector)places >> 3) & 7);
    return (byte_vector)((byte & bit) == bit);
}

// The byte that lies `steps` places on in the row or suit, or 0 past its end.
SB_INLINE byte_vector later_in_row(byte_vector bytes, uint8_t steps) {
    if (GAP_WORDS == 1) {
        return (byte_vector)((word_vector)bytes >> 8 * steps);
    }
    return shuffle_pieces(bytes, (place_numbers(0) & (STRIDE - 1)) + (uint8_t)(0x70 + steps));
}

SB_INLINE byte_vector previous_in_row(byte_vector bytes) {
    if (GAP_WORDS == 1) {
        return (byte_vector)((word_vector)bytes << 8);
    }
    return shuffle_pieces(bytes, (place_numbers(0) & (STRIDE - 1)) - 1);
}

// For each place, another that gather() is to read. Place PLACES reads either 0 or place 0.
#if VECTOR_BYTES == 64

typedef place_bytes place_index;

SB_INLINE void prepare_index(place_bytes places, place_index *index) {
    *index = places;
}

SB_INLINE place_bytes gather(place_bytes table, const place_index *index) {
    return (place_bytes){
        {(byte_vector)_mm512_permutexvar_epi8((__m512i)index->of[0], (__m512i)table.of[0])}};
}

#else

enum { PIECES = PLACES / PIECE_BYTES };

// A shuffle for each piece that a place may lie in.
typedef struct place_index {
    byte_vector of[VECTORS][PIECES];
} place_index;

SB_INLINE void prepare_index(place_bytes places, place_index *index) {
    EACH_VECTOR(v) {
        byte_vector from_own_piece = places.of[v] ^ (place_numbers(0) & PIECE_BYTES);
        UNROLLED
        for (size_t piece = 0; piece < PIECES; piece++) {
            index->of[v][piece] = (from_own_piece ^ (uint8_t)(piece * PIECE_BYTES)) + 0x70;
        }
    }
}

SB_INLINE place_bytes gather(place_bytes table, const place_index *index) {
    place_bytes found;
    EACH_VECTOR(v) {
        byte_vector parts[PIECES];
        UNROLLED
        for (size_t piece = 0; piece < PIECES; piece++) {
            byte_vector source = table.of[piece / VECTOR_PIECES];
            parts[piece] = shuffle_pieces(piece % VECTOR_PIECES != 0 ? swap_pieces(source) : source,
                                          index->of[v][piece]);
        }
        found.of[v] = (parts[0] | parts[1]) | (parts[PIECES - 2] | parts[PIECES - 1]);
    }
    return found;
}

#endif

#endif
