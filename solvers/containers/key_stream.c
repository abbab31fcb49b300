#include "containers/key_stream.h"

uint8_t sb_gather_bytes[256][8];
uint8_t sb_spread_bytes[256][8];

__attribute__((constructor)) static void fill_byte_orders(void) {
    enum { ZERO_BYTE = 0x80 };
    memset(sb_gather_bytes, ZERO_BYTE, sizeof sb_gather_bytes);
    memset(sb_spread_bytes, ZERO_BYTE, sizeof sb_spread_bytes);
    for (unsigned mask = 0; mask < 256; mask++) {
        uint8_t packed = 0;
        for (unsigned rest = mask; rest != 0; rest &= rest - 1) {
            sb_gather_bytes[mask][packed] = (uint8_t)lowest_bit(rest);
            sb_spread_bytes[mask][lowest_bit(rest)] = packed++;
        }
    }
}

bool sb_stream_add_chunk(sb_run *run, key_stream *stream, size_t words) {
    enum { SMALLEST = 128, LARGEST = 4096 };
    // Chunks double, because a small search has many short streams.
    size_t bytes = stream->last != NULL ? 2 * (sizeof *stream->last + stream->last->capacity)
                                        : SMALLEST * words;
    bytes = min_size(bytes, LARGEST);
    // Zeroed, because a reader loads whole words and may look past the last key.
    stream_chunk *chunk = sb_alloc_zeroed(run, bytes);
    if (chunk != NULL) {
        chunk->capacity = (uint32_t)(bytes - sizeof *chunk);
        *(stream->last != NULL ? &stream->last->next : &stream->first) = chunk;
        stream->last = chunk;
    }
    return chunk != NULL;
}

void sb_stream_free(sb_run *run, key_stream *stream, const stream_chunk *keep) {
    while (stream->first != keep) {
        stream_chunk *chunk = stream->first;
        stream->first = chunk->next;
        sb_free(run, chunk, sizeof *chunk + chunk->capacity);
    }
}
