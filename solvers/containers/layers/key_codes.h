// How the keys of a block are coded after its first.
//
// One word: each gap to the key before has its length in four bits, and those all come first. The
// gaps follow, in as many times four bits. Two words: as in a key_stream, but with every word's
// mask, and those first. So neither decoder waits for one key to find the next. Wider keys are
// coded as in a key_stream.
#ifndef SB_CONTAINERS_LAYERS_KEY_CODES_H
#define SB_CONTAINERS_LAYERS_KEY_CODES_H

#include "containers/key_stream.h"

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
