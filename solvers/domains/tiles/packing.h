// A sliding-tile key: a field for each cell that holds its tile's code, of four bits in a key of
// one word and five in a key of two. A field that is no cell holds its own number for ever.
#ifndef SB_DOMAINS_TILES_PACKING_H
#define SB_DOMAINS_TILES_PACKING_H

#include "domains/tiles/views.h"

#include <string.h>

#if TILES_WORDS == 1

typedef uint64_t tile_bits;
enum { FIELD_BITS = 4, FIELDS = NARROW_CELLS };
#define GOAL_BITS ((tile_bits)0xFEDCBA9876543210U)

SB_INLINE tile_bits load_bits(const uint64_t *words) {
    return *words;
}

SB_INLINE void store_bits(uint64_t *words, tile_bits bits) {
    *words = bits;
}

SB_INLINE size_t read_bits(const tile_bits *bits, size_t shift, size_t mask) {
    return *bits >> shift & mask;
}

SB_INLINE size_t lowest_of(tile_bits bits) {
    return lowest_bit(bits);
}

SB_INLINE tile_bits view_term(const tile_views *views, size_t field, size_t tile, size_t view) {
    return views->terms.narrow[field][tile][view];
}

#else

typedef uint128 tile_bits;
enum { FIELD_BITS = 5, FIELDS = PACKED_CELLS };
#define GOAL_BITS ((tile_bits)0x18BDAB49CA307B9AU << 64 | 0xC5A928398A418820U)

SB_INLINE tile_bits load_bits(const uint64_t *words) {
    return (tile_bits)words[1] << 64 | words[0];
}

SB_INLINE void store_bits(uint64_t *words, tile_bits bits) {
    words[0] = (uint64_t)bits;
    words[1] = (uint64_t)(bits >> 64);
}

// At most 32 bits. Loading the right eight bytes is far cheaper than shifting sixteen.
_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "the low bits must come first");
SB_INLINE size_t read_bits(const tile_bits *bits, size_t shift, size_t mask) {
    size_t skipped = min_size(shift / 32, 2) * 32;
    uint64_t window = 0;
    memcpy(&window, (const char *)bits + skipped / 8, sizeof window);
    return window >> (shift - skipped) & mask;
}

SB_INLINE size_t lowest_of(tile_bits bits) {
    return (uint64_t)bits != 0 ? lowest_bit((uint64_t)bits)
                               : 64 + lowest_bit((uint64_t)(bits >> 64));
}

SB_INLINE tile_bits view_term(const tile_views *views, size_t field, size_t tile, size_t view) {
    return load_bits(views->terms.wide[field][tile][view].words);
}

#endif

enum { FIELD_MASK = (1 << FIELD_BITS) - 1 };
// The lowest bit of every field.
#define EACH_FIELD ((~(tile_bits)0 >> (64 * TILES_WORDS - FIELDS * FIELD_BITS)) / FIELD_MASK)

SB_INLINE size_t tile_at(tile_bits tiles, size_t field) {
    return (size_t)(tiles >> (FIELD_BITS * field)) & FIELD_MASK;
}

SB_INLINE size_t blank_of(tile_bits tiles) {
    return lowest_of((tiles - EACH_FIELD) & ~tiles & EACH_FIELD << (FIELD_BITS - 1)) / FIELD_BITS;
}

#endif
