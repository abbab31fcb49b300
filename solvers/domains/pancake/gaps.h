// Finds the gaps among eight pairs of neighbours at once, a byte for each pancake.
#ifndef SB_DOMAINS_PANCAKE_GAPS_H
#define SB_DOMAINS_PANCAKE_GAPS_H

#include "base/compiler.h"

#define EACH_BYTE 0x0101010101010101U

// Added to a size, this sets the byte's high bit unless the size is one of the `ignored` smallest.
SB_INLINE uint8_t counting_bias(size_t ignored) {
    return (uint8_t)(0x80 - ignored);
}

// 1 in each byte whose pair is a gap that counts. No size is above 64, so no byte carries.
SB_INLINE uint64_t find_gaps(uint64_t upper, uint64_t lower, uint64_t biases) {
    const uint64_t two_short = EACH_BYTE * (0x80 - 2);
    uint64_t apart = (upper + two_short - lower) | (lower + two_short - upper);
    return (apart & (upper + biases) & (lower + biases)) >> 7 & EACH_BYTE;
}

// Gathers bytes of 0 or 1 into eight bits.
SB_INLINE uint64_t bits_of_bytes(uint64_t bytes) {
    return bytes * 0x0102040810204080U >> 56;
}

SB_INLINE int sum_of_bytes(uint64_t bytes) {
    return (int)(bytes * EACH_BYTE >> 56);
}

#endif
