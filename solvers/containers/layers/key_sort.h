// Sorting packed keys as numbers whose last word is the most significant.
//
// Keys crowd together, and wide ones are dear to move. So a range is ordered by a tag for each key:
// the stretch of bits from the highest in which the keys differ, above the key's position. Keys
// whose stretches are equal make a further range.
#ifndef SB_CONTAINERS_LAYERS_KEY_SORT_H
#define SB_CONTAINERS_LAYERS_KEY_SORT_H

#include "containers/key.h"
#include "containers/layers/word_sort.h"

enum { INSERTION_SORT_UP_TO = 6 };

SB_INLINE bool key_less(const uint64_t *a, const uint64_t *b, size_t words) {
    size_t word = words - 1;
    while (word > 0 && a[word] == b[word]) {
        word--;
    }
    return a[word] < b[word];
}

// A stretch of keys that is not yet sorted.
typedef struct key_range {
    uint32_t first;
    uint32_t count;
} key_range;

// A copy of the keys, and for wide ones their tags and the pending ranges.
SB_INLINE size_t sort_scratch_words(size_t count, size_t words) {
    return count * words + (words > 1 ? count + count / INSERTION_SORT_UP_TO : 0) + 2;
}

// Pushes the parts that are too long for insertion, and returns the new top of `pending`.
SB_INLINE key_range *split_range(uint64_t *keys, key_range range, uint64_t *copy, uint64_t *tags,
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
    unsigned top = highest_bit(varying);
    uint64_t positions = bit_at(highest_bit(range.count) + 1) - 1;
    for (size_t i = 0; i < range.count; i++) {
        const uint64_t *at = first + i * words + word;
        tags[i] = ((*at << (63 - top) | (word > 0 ? at[-1] >> 1 >> top : 0)) & ~positions) | i;
    }
    sort_words(tags, range.count, copy);
    for (size_t i = 0, start = 0; i < range.count; i++) {
        key_copy(copy + i * words, first + (tags[i] & positions) * words, words);
        bool ends = i + 1 == range.count || (tags[i] ^ tags[i + 1]) > positions;
        if (SB_RARELY(ends & (i - start >= INSERTION_SORT_UP_TO))) {
            *pending++ = (key_range){(uint32_t)(range.first + start), (uint32_t)(i + 1 - start)};
        }
        start = ends ? i + 1 : start;
    }
    memcpy(first, copy, range.count * words * sizeof *keys);
    return pending;
}

// Drops repeats too, and returns how many keys are left.
SB_INLINE size_t sort_keys(uint64_t *keys, size_t count, uint64_t *scratch, size_t words) {
    if (words == 1) {
        return sort_words(keys, count, scratch);
    }
    uint64_t *tags = scratch + count * words;
    key_range *bottom = (key_range *)(tags + count);
    *bottom = (key_range){0, (uint32_t)count};
    for (key_range *pending = bottom + (count > INSERTION_SORT_UP_TO); pending > bottom;) {
        pending--;
        pending = split_range(keys, *pending, scratch, tags, pending, words);
    }
    for (size_t i = 1; i < count; i++) {
        uint64_t *hole = keys + i * words;
        if (key_less(hole, hole - words, words)) {
            key_copy(scratch, hole, words);
            for (; hole > keys && key_less(scratch, hole - words, words); hole -= words) {
                key_copy(hole, hole - words, words);
            }
            key_copy(hole, scratch, words);
        }
    }
    size_t left = count > 0;
    for (size_t i = 1; i < count; i++) {
        bool same = key_equal(keys + i * words, keys + (left - 1) * words, words);
        key_copy(keys + left * words, keys + i * words, words);
        left += !same;
    }
    return left;
}

#endif
