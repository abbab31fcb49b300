// Arithmetic on a vector of bytes. Sums stop at 255, and differences at 0.
#ifndef SB_BASE_BYTE_LANES_H
#define SB_BASE_BYTE_LANES_H

#include "base/compiler.h"

#include <stdbool.h>

#ifdef __AVX2__
#include <immintrin.h>
enum { LANE_COUNT = 32 };
#define LANE_OPERATION(x86, arm, plain) (lanes) _mm256_##x86##_epu8((__m256i)a, (__m256i)b)
#elif defined(__x86_64__)
#include <emmintrin.h>
enum { LANE_COUNT = 16 };
#define LANE_OPERATION(x86, arm, plain) (lanes) _mm_##x86##_epu8((__m128i)a, (__m128i)b)
#elif defined(__aarch64__)
#include <arm_neon.h>
enum { LANE_COUNT = 16 };
#define LANE_OPERATION(x86, arm, plain) (lanes) v##arm##q_u8((uint8x16_t)a, (uint8x16_t)b)
#else
enum { LANE_COUNT = 16 };
#define LANE_OPERATION(x86, arm, plain) (plain)
#endif

typedef uint8_t lanes __attribute__((vector_size(LANE_COUNT), may_alias));
typedef int8_t signed_lanes __attribute__((vector_size(LANE_COUNT)));

SB_INLINE lanes all_lanes(int value) {
    return (lanes){0} + (uint8_t)value;
}

// A condition is 255 in the lanes where it holds, and 0 in the others.
SB_INLINE lanes equal(lanes a, lanes b) {
    return (lanes)(a == b);
}

// For values below 128.
SB_INLINE lanes above(lanes a, lanes b) {
    return (lanes)((signed_lanes)a > (signed_lanes)b);
}

SB_INLINE lanes choose(lanes condition, lanes then, lanes otherwise) {
    return otherwise ^ (condition & (then ^ otherwise));
}

SB_INLINE bool any_lane(lanes a) {
    typedef uint64_t words __attribute__((vector_size(LANE_COUNT)));
    uint64_t any = 0;
    for (size_t i = 0; i < LANE_COUNT / sizeof any; i++) {
        any |= ((words)a)[i];
    }
    return any != 0;
}

SB_INLINE lanes least(lanes a, lanes b) {
    return LANE_OPERATION(min, min, choose((lanes)(a < b), a, b));
}

SB_INLINE lanes most(lanes a, lanes b) {
    return LANE_OPERATION(max, max, choose((lanes)(a < b), b, a));
}

SB_INLINE lanes plus(lanes a, lanes b) {
    return LANE_OPERATION(adds, qadd, a + least(b, ~a));
}

SB_INLINE lanes minus(lanes a, lanes b) {
    return LANE_OPERATION(subs, qsub, most(a, b) - b);
}

// Rounded up.
SB_INLINE lanes mean(lanes a, lanes b) {
    return LANE_OPERATION(avg, rhadd, (a | b) - ((a ^ b) >> 1));
}

SB_INLINE lanes apart(lanes a, lanes b) {
    return minus(a, b) | minus(b, a);
}

#endif
