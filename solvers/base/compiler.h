// Hints to the compiler, under readable names.
#ifndef SB_BASE_COMPILER_H
#define SB_BASE_COMPILER_H

#include <stddef.h>
#include <stdint.h>

// For hot code that must see its caller's constants, above all the width of a key.
#ifdef SB_QUICK_TO_COMPILE
#define SB_INLINE static inline __attribute__((unused))
#else
#define SB_INLINE static inline __attribute__((always_inline))
#endif
// For rare work in a header: built with the kernel's instruction set, but kept out of its loop.
#define SB_OUTLINE static __attribute__((noinline, unused))
#define SB_RARELY(condition) __builtin_expect(!!(condition), 0)
#define SB_COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

__extension__ typedef unsigned __int128 uint128;

SB_INLINE unsigned lowest_bit(uint64_t bits) {
    return (unsigned)__builtin_ctzll(bits);
}

SB_INLINE unsigned highest_bit(uint64_t bits) {
    return 63U - (unsigned)__builtin_clzll(bits);
}

SB_INLINE unsigned count_bits(uint64_t bits) {
#if defined(__x86_64__) && !defined(__POPCNT__) // The built-in would be a call.
    bits -= bits >> 1 & 0x5555555555555555U;
    bits = (bits & 0x3333333333333333U) + (bits >> 2 & 0x3333333333333333U);
    return (unsigned)(((bits + (bits >> 4)) & 0x0F0F0F0F0F0F0F0FU) * 0x0101010101010101U >> 56);
#else
    return (unsigned)__builtin_popcountll(bits);
#endif
}

SB_INLINE uint64_t bit_at(size_t position) {
    return (uint64_t)1 << position;
}

SB_INLINE size_t min_size(size_t a, size_t b) {
    return a < b ? a : b;
}

SB_INLINE size_t max_size(size_t a, size_t b) {
    return a > b ? a : b;
}

SB_INLINE int64_t min_cost(int64_t a, int64_t b) {
    return a < b ? a : b;
}

SB_INLINE int64_t max_cost(int64_t a, int64_t b) {
    return a > b ? a : b;
}

SB_INLINE int min_int(int a, int b) {
    return a < b ? a : b;
}

SB_INLINE int max_int(int a, int b) {
    return a > b ? a : b;
}

#endif
