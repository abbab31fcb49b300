// Packed keys. Where `words` is a constant, these loops vanish.
#ifndef SB_CONTAINERS_KEY_H
#define SB_CONTAINERS_KEY_H

#include "base/compiler.h"

#include <stdbool.h>

// Calls an inline function with a last argument `words`, which is a constant for the usual widths.
#define BY_WIDTH(words, loop, ...)                                                                 \
    ((words) == 1   ? loop(__VA_ARGS__, 1)                                                         \
     : (words) == 2 ? loop(__VA_ARGS__, 2)                                                         \
                    : loop(__VA_ARGS__, words))

// It takes a key onto itself too.
SB_INLINE void key_copy(uint64_t *to, const uint64_t *from, size_t words) {
    for (size_t i = 0; i < words; i++) {
        uint64_t word = from[i];
        if (!__builtin_constant_p(words)) {
            __asm__("" : "+r"(word)); // Keeps a few words from becoming a call of memcpy().
        }
        to[i] = word;
    }
}

SB_INLINE bool key_equal(const uint64_t *a, const uint64_t *b, size_t words) {
    uint64_t difference = 0;
    for (size_t i = 0; i < words; i++) {
        difference |= a[i] ^ b[i];
    }
    return difference == 0;
}

// The position of `key` among `count` keys laid end to end, or `count`.
SB_INLINE size_t key_position(const uint64_t *keys, size_t count, const uint64_t *key,
                              size_t words) {
    size_t position = 0;
    while (position < count && !key_equal(keys + position * words, key, words)) {
        position++;
    }
    return position;
}

// A hash only places a key. Equality is always decided by the key itself.
SB_INLINE uint64_t key_hash(const uint64_t *key, size_t words) {
    uint64_t hash = 0x243F6A8885A308D3U;
    for (size_t i = 0; i < words; i++) {
        uint128 product = (uint128)(hash ^ key[i]) * 0x9E3779B97F4A7C15U;
        hash = (uint64_t)product ^ (uint64_t)(product >> 64);
    }
    return hash * 0xD6E8FEB86659FD93U;
}

#endif
