// The body of a key_work, which KEY_WORK names.
#include "containers/key_stream.h"
#include "containers/layers/key_work.h"

#define BY_WIDTH(loop, ...)                                                                        \
    (words == 1   ? loop(__VA_ARGS__, 1)                                                           \
     : words == 2 ? loop(__VA_ARGS__, 2)                                                           \
                  : loop(__VA_ARGS__, words))

// Keys of one word are coded by their gaps: first each gap's length in four bits, then the gaps in
// as many times four bits. Wider keys are coded as in a key_stream.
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

SB_INLINE size_t encode_loop(const uint64_t *keys, size_t count, uint8_t *out, size_t words) {
    if (words == 1) {
        return encode_gaps(keys, count, out);
    }
    uint8_t *end = out;
    for (size_t i = 1; i < count; i++) {
        end = write_coded_key(end, keys + (i - 1) * words, keys + i * words, words);
    }
    return (size_t)(end - out);
}

SB_INLINE void decode_loop(const uint8_t *in, uint64_t *keys, size_t count, size_t words) {
    if (words == 1) {
        decode_gaps(in, keys, count);
        return;
    }
    for (size_t i = 1; i < count; i++) {
        key_copy(keys + i * words, keys + (i - 1) * words, words);
        in = read_coded_key(in, keys + i * words, words);
    }
}

// Unlike key_copy(), it takes a key onto itself.
SB_INLINE void key_move(uint64_t *to, const uint64_t *from, size_t words) {
    for (size_t i = 0; i < words; i++) {
        to[i] = from[i];
    }
}

SB_INLINE size_t echo_loop(uint64_t *echoes, size_t mask, const uint64_t *keys, size_t count,
                           uint64_t *kept, size_t words) {
    size_t left = 0;
    for (const uint64_t *key = keys; key < keys + count * words; key += words) {
        uint64_t *echo = echoes + (key_hash(key, words) >> 32 & mask) * words;
        bool same = key_equal(echo, key, words);
        key_copy(echo, key, words);
        key_move(kept + left * words, key, words);
        left += !same;
    }
    return left;
}

SB_INLINE size_t sort_loop(uint64_t *keys, size_t count, uint64_t *scratch, size_t words) {
    sort_keys(keys, count, scratch, words);
    size_t left = count > 0;
    for (size_t i = 1; i < count; i++) {
        bool same = key_equal(keys + i * words, keys + (i - 1) * words, words);
        key_move(keys + left * words, keys + i * words, words);
        left += !same;
    }
    return left;
}

// The slot that has the key, or the empty one that would. Only a collision takes a branch.
SB_INLINE size_t find_slot(const key_set *set, const uint64_t *key, size_t words) {
    size_t slot = key_hash(key, words) >> 32 & set->slot_mask;
    while (SB_RARELY(set->slots[slot] *
                         (int)!key_equal(set->keys + set->slots[slot] * words, key, words) !=
                     0)) {
        slot = (slot + 1) & set->slot_mask;
    }
    return slot;
}

SB_INLINE void add_loop(key_set *set, const uint64_t *keys, size_t count, size_t words) {
    key_set s = *set;
    for (const uint64_t *key = keys; key < keys + count * words; key += words) {
        size_t slot = find_slot(&s, key, words);
        size_t is_new = s.slots[slot] == 0;
        key_copy(s.keys + (s.count + 1) * words, key, words);
        s.slot_of[s.count + 1] = (uint16_t)slot;
        s.count += is_new;
        s.slots[slot] |= (uint16_t)(s.count & -is_new);
    }
    set->count = s.count;
}

SB_INLINE void strike_loop(key_set *set, const uint64_t *keys, size_t count, size_t words) {
    key_set s = *set;
    for (const uint64_t *key = keys; key < keys + count * words; key += words) {
        s.struck[s.slots[find_slot(&s, key, words)]] = true;
    }
}

SB_INLINE size_t drain_loop(key_set *set, size_t words) {
    key_set s = *set;
    size_t left = 0;
    for (size_t i = 1; i <= s.count; i++) {
        s.slots[s.slot_of[i]] = 0;
        key_copy(s.keys + left * words, s.keys + i * words, words);
        left += !s.struck[i];
        s.struck[i] = false;
    }
    set->count = 0;
    return left;
}

static size_t encode(const uint64_t *keys, size_t count, uint8_t *out, size_t words) {
    return BY_WIDTH(encode_loop, keys, count, out);
}

static void decode(const uint8_t *in, uint64_t *keys, size_t count, size_t words) {
    BY_WIDTH(decode_loop, in, keys, count);
}

static size_t drop_echoes(uint64_t *echoes, size_t mask, const uint64_t *keys, size_t count,
                          uint64_t *kept, size_t words) {
    return BY_WIDTH(echo_loop, echoes, mask, keys, count, kept);
}

static size_t sort(uint64_t *keys, size_t count, uint64_t *scratch, size_t words) {
    return BY_WIDTH(sort_loop, keys, count, scratch);
}

static void add(key_set *set, const uint64_t *keys, size_t count, size_t words) {
    BY_WIDTH(add_loop, set, keys, count);
}

static void strike(key_set *set, const uint64_t *keys, size_t count, size_t words) {
    BY_WIDTH(strike_loop, set, keys, count);
}

static size_t drain(key_set *set, size_t words) {
    return BY_WIDTH(drain_loop, set);
}

const key_work KEY_WORK = {encode, decode, drop_echoes, sort, add, strike, drain};
