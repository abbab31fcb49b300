// How the keys of a block are coded after its first.
//
// One word: each gap to the key before has its length in four bits, and those all come first. The
// gaps follow, in as many times four bits. Two words: each word has a mask of the bytes that differ
// from the key before; the masks all come first, and those bytes follow. So neither decoder waits
// for one key to find the next. A wider key starts with a zero byte for each higher word that
// differs, and then has a mask and bytes for every word from the highest of those down.
#ifndef SB_CONTAINERS_LAYERS_KEY_CODES_H
#define SB_CONTAINERS_LAYERS_KEY_CODES_H

#include "containers/key.h"

#include <string.h>

#ifdef __AVX2__
#include <immintrin.h>
#endif

// For each mask, the byte shuffles that gather the marked bytes of a word and spread them again.
extern uint8_t sb_gather_bytes[256][8];
extern uint8_t sb_spread_bytes[256][8];

#ifdef __AVX2__

SB_INLINE uint64_t shuffle_bytes(uint64_t word, const uint8_t *order) {
    return (uint64_t)_mm_cvtsi128_si64(
        _mm_shuffle_epi8(_mm_cvtsi64_si128((long long)word), _mm_loadl_epi64((const void *)order)));
}

#else

SB_INLINE uint64_t shuffle_bytes(uint64_t word, const uint8_t *order) {
    uint64_t shuffled = 0;
    for (size_t i = 0; i < 8; i++) {
        shuffled |= (word >> (order[i] % 8 * 8) & (order[i] < 8 ? 0xFF : 0)) << (8 * i);
    }
    return shuffled;
}

#endif

// Writes the mask of the bytes that are not zero, and those bytes, whose count it returns.
SB_INLINE size_t gather_difference(uint64_t difference, uint8_t *mask, uint8_t *bytes) {
    const uint64_t low_bits = 0x7F7F7F7F7F7F7F7FU;
    uint64_t nonzero = (((difference & low_bits) + low_bits) | difference) & ~low_bits;
    *mask = (uint8_t)(nonzero * 0x0002040810204081U >> 56);
    uint64_t gathered = shuffle_bytes(difference, sb_gather_bytes[*mask]);
    memcpy(bytes, &gathered, sizeof gathered);
    return count_bits(nonzero);
}

SB_INLINE uint64_t spread_difference(uint8_t mask, const uint8_t *bytes) {
    uint64_t gathered = 0;
    memcpy(&gathered, bytes, sizeof gathered);
    return shuffle_bytes(gathered, sb_spread_bytes[mask]);
}

SB_INLINE const uint8_t *read_difference(const uint8_t *in, uint64_t *word) {
    *word ^= spread_difference(*in, in + 1);
    return in + 1 + count_bits(*in);
}

// The key must differ from `last`.
SB_INLINE uint8_t *write_coded_key(uint8_t *out, const uint64_t *last, const uint64_t *key,
                                   size_t words) {
    size_t word = words - 1;
    while (word > 0 && key[word] == last[word]) {
        word--;
    }
    for (size_t i = 0; i < word; i++) {
        *out++ = 0;
    }
    do {
        out += 1 + gather_difference(key[word] ^ last[word], out, out + 1);
    } while (word-- > 0);
    return out;
}

// Turns `key` into the next one.
SB_INLINE const uint8_t *read_coded_key(const uint8_t *in, uint64_t *key, size_t words) {
    size_t word = 0;
    for (; word + 1 < words && *in == 0; in++) {
        word++;
    }
    for (; word > 0; word--) {
        in = read_difference(in, &key[word]);
    }
    return read_difference(in, &key[0]);
}

enum { LONGEST_GAP = 14, WHOLE_WORD = 15 };

typedef struct digit_writer {
    uint8_t *out;
    size_t written;
    uint64_t odd_digit;
} digit_writer;

SB_INLINE void write_digits(digit_writer *w, uint64_t value, size_t digits) {
    uint64_t bits = w->odd_digit | value << (w->written % 2 * 4);
    memcpy(w->out + w->written / 2, &bits, sizeof bits);
    w->odd_digit = bits >> ((w->written % 2 + digits) / 2 * 8);
    w->written += digits;
}

SB_INLINE uint64_t read_digits(const uint8_t *in, size_t *position, size_t digits) {
    uint64_t bits = 0;
    memcpy(&bits, in + *position / 2, sizeof bits);
    bits >>= *position % 2 * 4;
    *position += digits;
    return bits & (bit_at(4 * digits) - 1);
}

static size_t encode_gaps(const uint64_t *keys, size_t count, uint8_t *out) {
    digit_writer gaps = {.out = out + count / 2};
    size_t lengths = 0;
    for (size_t i = 0; i + 1 < count; i++) {
        uint64_t gap = keys[i + 1] - keys[i];
        size_t length = highest_bit(gap) / 4 + 1;
        if (SB_RARELY(length > LONGEST_GAP)) {
            length = WHOLE_WORD;
            write_digits(&gaps, (uint32_t)gap, 8);
            write_digits(&gaps, gap >> 32, 8);
        } else {
            write_digits(&gaps, gap, length);
        }
        lengths = i % 2 == 0 ? length : lengths | length << 4;
        out[i / 2] = (uint8_t)lengths;
    }
    return count / 2 + (gaps.written + 1) / 2;
}

SB_INLINE uint64_t read_gap(const uint8_t *in, size_t *position, size_t length) {
    if (SB_RARELY(length == WHOLE_WORD)) {
        uint64_t low = read_digits(in, position, 8);
        return low | read_digits(in, position, 8) << 32;
    }
    return read_digits(in, position, length);
}

// With an even count it writes one key more, which repeats the last.
static void decode_gaps(const uint8_t *restrict in, uint64_t *restrict keys, size_t count) {
    size_t position = count / 2 * 2;
    uint64_t key = keys[0];
    for (size_t i = 0; i < count / 2; i++) {
        keys[2 * i + 1] = key += read_gap(in, &position, in[i] % 16);
        keys[2 * i + 2] = key += read_gap(in, &position, in[i] / 16);
    }
}

static size_t encode_pairs(const uint64_t *keys, size_t count, uint8_t *out) {
    uint8_t *end = out + 2 * (count - 1);
    for (size_t i = 0; i < 2 * (count - 1); i++) {
        end += gather_difference(keys[i + 2] ^ keys[i], &out[i], end);
    }
    return (size_t)(end - out);
}

static void decode_pairs(const uint8_t *restrict in, uint64_t *restrict keys, size_t count) {
    const uint8_t *bytes = in + 2 * (count - 1);
    uint64_t key[] = {keys[0], keys[1]};
    for (size_t i = 0; i < 2 * (count - 1); i += 2) {
        for (size_t word = 0; word < 2; word++) {
            keys[i + 2 + word] = key[word] ^= spread_difference(in[i + word], bytes);
            bytes += count_bits(in[i + word]);
        }
    }
}

SB_INLINE size_t encode_loop(const uint64_t *keys, size_t count, uint8_t *out, size_t words) {
    if (words <= 2) {
        return (words == 1 ? encode_gaps : encode_pairs)(keys, count, out);
    }
    uint8_t *end = out;
    for (size_t i = 1; i < count; i++) {
        end = write_coded_key(end, keys + (i - 1) * words, keys + i * words, words);
    }
    return (size_t)(end - out);
}

SB_INLINE void decode_loop(const uint8_t *in, uint64_t *keys, size_t count, size_t words) {
    if (words <= 2) {
        (words == 1 ? decode_gaps : decode_pairs)(in, keys, count);
        return;
    }
    for (size_t i = 1; i < count; i++) {
        key_copy(keys + i * words, keys + (i - 1) * words, words);
        in = read_coded_key(in, keys + i * words, words);
    }
}

#endif
