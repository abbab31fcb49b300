// Sorting packed keys as numbers whose last word is the most significant.
#ifndef SB_CONTAINERS_LAYERS_KEY_SORT_H
#define SB_CONTAINERS_LAYERS_KEY_SORT_H

#include "containers/key.h"

#include <string.h>

enum { SORT_DIGITS = 256, INSERTION_SORT_UP_TO = 24 };

SB_INLINE bool key_less(const uint64_t *a, const uint64_t *b, size_t words) {
    size_t word = words - 1;
    while (word > 0 && a[word] == b[word]) {
        word--;
    }
    return a[word] < b[word];
}

// Quick for keys that are already near their place. `held` has room for one key.
SB_INLINE void insertion_sort(uint64_t *keys, size_t count, uint64_t *held, size_t words) {
    for (size_t i = 1; i < count; i++) {
        uint64_t *hole = keys + i * words;
        key_copy(held, hole, words);
        for (; hole > keys && key_less(held, hole - words, words); hole -= words) {
            key_copy(hole, hole - words, words);
        }
        key_copy(hole, held, words);
    }
}

// A stretch of keys that is not yet sorted.
typedef struct key_range {
    uint32_t first;
    uint32_t count;
} key_range;

// Orders the range by the highest eight bits in which its keys differ, and pushes the parts that
// are too long for insertion. Returns the new top of `pending`.
SB_INLINE key_range *split_range(uint64_t *keys, key_range range, uint64_t *scratch,
                                 key_range *pending, size_t words) {
    uint64_t *first = keys + range.first * words;
    size_t word = words;
    uint64_t varying = 0;
    while (varying == 0 && word-- > 0) {
        for (size_t i = 0; i < range.count; i++) {
            varying |= first[i * words + word] ^ first[word];
        }
    }
    if (varying == 0) {
        return pending;
    }
    // Fewer digits for a short range, where the counts would cost more than the keys.
    unsigned bits = (unsigned)min_size(highest_bit(range.count), 8);
    unsigned shift = highest_bit(varying | bit_at(bits - 1)) + 1 - bits;
    size_t mask = bit_at(bits) - 1;
    uint32_t starts[SORT_DIGITS];
    memset(starts, 0, (mask + 1) * sizeof *starts);
    for (size_t i = 0; i < range.count; i++) {
        starts[first[i * words + word] >> shift & mask]++;
    }
    uint32_t start = 0;
    for (size_t digit = 0; digit <= mask; digit++) {
        *pending = (key_range){range.first + start, starts[digit]};
        starts[digit] = start;
        start += pending->count;
        pending += pending->count > INSERTION_SORT_UP_TO;
    }
    for (size_t i = 0; i < range.count; i++) {
        key_copy(scratch + starts[first[i * words + word] >> shift & mask]++ * words,
                 first + i * words, words);
    }
    memcpy(first, scratch, range.count * words * sizeof *keys);
    return pending;
}

// The words of scratch room that sort_keys() needs: a copy of the keys, and the pending ranges.
SB_INLINE size_t sort_scratch_words(size_t count, size_t words) {
    return count * words + count / INSERTION_SORT_UP_TO + 2;
}

SB_INLINE void sort_keys(uint64_t *keys, size_t count, uint64_t *scratch, size_t words) {
    key_range *bottom = (key_range *)(scratch + count * words);
    key_range *pending = bottom;
    *pending = (key_range){0, (uint32_t)count};
    pending += count > INSERTION_SORT_UP_TO;
    while (pending > bottom) {
        pending--;
        pending = split_range(keys, *pending, scratch, pending, words);
    }
    insertion_sort(keys, count, scratch, words);
}

#endif
