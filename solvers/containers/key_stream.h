// A compressed list of keys, written once and read in order. Sorted keys take about three bytes.
//
// A key is coded against the one before: a mask of the bytes of word 0 that differ, then those
// bytes. A key that also differs in higher words starts with one zero byte for each of them, and
// then has a mask and bytes for every word from the highest down.
#ifndef SB_CONTAINERS_KEY_STREAM_H
#define SB_CONTAINERS_KEY_STREAM_H

#include "base/run.h"
#include "containers/key.h"

#include <string.h>

#ifdef __AVX2__
#include <immintrin.h>
#endif

enum { MOST_BYTES_PER_WORD = 10 };

typedef struct stream_chunk {
    struct stream_chunk *next;
    uint32_t used;
    uint32_t capacity;
    uint8_t bytes[];
} stream_chunk;

typedef struct key_stream {
    stream_chunk *first;
    stream_chunk *last;
    size_t count;
} key_stream;

// A place in a stream. Its user keeps the key that was last read.
typedef struct stream_cursor {
    stream_chunk *chunk;
    const uint8_t *next;
    const uint8_t *end;
} stream_cursor;

// For each mask, the byte shuffles that gather the marked bytes of a word and spread them again.
extern uint8_t sb_gather_bytes[256][8];
extern uint8_t sb_spread_bytes[256][8];

bool sb_stream_add_chunk(sb_run *run, key_stream *stream, size_t words);
// Frees the chunks before `keep`, or all of them if it is NULL.
void sb_stream_free(sb_run *run, key_stream *stream, const stream_chunk *keep);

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

// What a stream's first key is coded against. No stream may start with this key.
SB_INLINE void stream_origin(uint64_t *key, size_t words) {
    for (size_t i = 0; i < words; i++) {
        key[i] = UINT64_MAX;
    }
}

// `last` is the key before, and becomes this one. The two must differ.
SB_INLINE bool stream_write(sb_run *run, key_stream *stream, uint64_t *last, const uint64_t *key,
                            size_t words) {
    if (SB_RARELY(stream->last == NULL ||
                  stream->last->used + words * MOST_BYTES_PER_WORD > stream->last->capacity) &&
        !sb_stream_add_chunk(run, stream, words)) {
        return false;
    }
    stream_chunk *chunk = stream->last;
    chunk->used =
        (uint32_t)(write_coded_key(chunk->bytes + chunk->used, last, key, words) - chunk->bytes);
    key_copy(last, key, words);
    stream->count++;
    return true;
}

SB_INLINE stream_cursor cursor_at(stream_chunk *chunk) {
    return chunk != NULL ? (stream_cursor){chunk, chunk->bytes, chunk->bytes + chunk->used}
                         : (stream_cursor){NULL, NULL, NULL};
}

// Turns `key` into the next one; false at the end, where the cursor's chunk becomes NULL.
SB_INLINE bool stream_read(stream_cursor *cursor, uint64_t *key, size_t words) {
    if (SB_RARELY(cursor->next == cursor->end)) {
        *cursor = cursor_at(cursor->chunk != NULL ? cursor->chunk->next : NULL);
        if (cursor->chunk == NULL) {
            return false;
        }
    }
    cursor->next = read_coded_key(cursor->next, key, words);
    return true;
}

#endif
