// The widest vector of bytes that the kernel has, and the few operations that C's operators lack.
#ifndef SB_DOMAINS_GAP_BYTE_VECTORS_H
#define SB_DOMAINS_GAP_BYTE_VECTORS_H

#include "base/compiler.h"

#include <stdbool.h>

#ifdef __x86_64__
#include <immintrin.h>
#elif defined(__aarch64__)
#include <arm_neon.h>
#endif

#define PIECE_BYTES 16
#if defined(__AVX512VBMI__) && GAP_WORDS > 1
#define VECTOR_BYTES 64
#elif defined(__AVX2__)
#define VECTOR_BYTES 32
#else
#define VECTOR_BYTES 16
#endif

typedef uint8_t byte_piece __attribute__((vector_size(PIECE_BYTES)));
typedef uint64_t word_piece __attribute__((vector_size(PIECE_BYTES)));
typedef uint8_t byte_vector __attribute__((vector_size(VECTOR_BYTES), may_alias));
typedef int8_t signed_vector __attribute__((vector_size(VECTOR_BYTES)));
typedef uint64_t word_vector __attribute__((vector_size(VECTOR_BYTES)));

// shuffle_pieces() picks within each piece by the low four bits of an index, or gives 0 for an
// index of 128 or more. top_bits() has the top bit of each byte.

#if VECTOR_BYTES == 64

SB_INLINE byte_vector shuffle_pieces(byte_vector table, byte_vector index) {
    return (byte_vector)_mm512_shuffle_epi8((__m512i)table, (__m512i)index);
}

SB_INLINE byte_vector join_pieces(const byte_piece *pieces) {
    __m256i low = _mm256_set_m128i((__m128i)pieces[1], (__m128i)pieces[0]);
    __m256i high = _mm256_set_m128i((__m128i)pieces[3], (__m128i)pieces[2]);
    return (byte_vector)_mm512_inserti64x4(_mm512_castsi256_si512(low), high, 1);
}

SB_INLINE uint64_t top_bits(byte_vector bytes) {
    return _mm512_movepi8_mask((__m512i)bytes);
}

SB_INLINE bool any_byte(byte_vector bytes) {
    return _mm512_test_epi64_mask((__m512i)bytes, (__m512i)bytes) != 0;
}

#elif VECTOR_BYTES == 32

SB_INLINE byte_vector shuffle_pieces(byte_vector table, byte_vector index) {
    return (byte_vector)_mm256_shuffle_epi8((__m256i)table, (__m256i)index);
}

SB_INLINE byte_vector swap_pieces(byte_vector bytes) {
    return (byte_vector)_mm256_permute2x128_si256((__m256i)bytes, (__m256i)bytes, 1);
}

SB_INLINE byte_vector join_pieces(const byte_piece *pieces) {
    return (byte_vector)_mm256_set_m128i((__m128i)pieces[1], (__m128i)pieces[0]);
}

SB_INLINE uint64_t top_bits(byte_vector bytes) {
    return (uint32_t)_mm256_movemask_epi8((__m256i)bytes);
}

SB_INLINE bool any_byte(byte_vector bytes) {
    return !_mm256_testz_si256((__m256i)bytes, (__m256i)bytes);
}

#else

SB_OUTLINE __attribute__((cold)) byte_vector shuffle_one_by_one(byte_vector table,
                                                                byte_vector index) {
    byte_vector bytes = {0};
    for (size_t i = 0; i < VECTOR_BYTES; i++) {
        bytes[i] = table[index[i] % PIECE_BYTES];
    }
    return bytes & (byte_vector)((signed_vector)index >= 0);
}

SB_INLINE byte_vector shuffle_pieces(byte_vector table, byte_vector index) {
#ifdef __aarch64__
    return (byte_vector)vqtbl1q_u8((uint8x16_t)table, (uint8x16_t)(index & 0x8F));
#elif defined(__x86_64__)
    // Only some virtual machines lack SSSE3, which is not worth a kernel of its own.
    if (SB_RARELY(!__builtin_cpu_supports("ssse3"))) {
        return shuffle_one_by_one(table, index);
    }
    __asm__ volatile("pshufb %1, %0" : "+x"(table) : "x"(index));
    return table;
#else
    return shuffle_one_by_one(table, index);
#endif
}

SB_INLINE byte_vector swap_pieces(byte_vector bytes) {
    return bytes;
}

SB_INLINE byte_vector join_pieces(const byte_piece *pieces) {
    return pieces[0];
}

SB_INLINE uint64_t top_bits(byte_vector bytes) {
#ifdef __x86_64__
    return (uint32_t)_mm_movemask_epi8((__m128i)bytes);
#else
    const uint64_t to_top_byte = 0x0002040810204081U;
    word_vector tops = (word_vector)(bytes & 0x80);
    return tops[0] * to_top_byte >> 56 | tops[1] * to_top_byte >> 56 << 8;
#endif
}

SB_INLINE bool any_byte(byte_vector bytes) {
    return (((word_vector)bytes)[0] | ((word_vector)bytes)[1]) != 0;
}

#endif

#endif
