// Where each position lies in a key. It takes the bits that its domain needs, within one word.
#ifndef SB_DOMAINS_PSVN_PACKED_LAYOUT_H
#define SB_DOMAINS_PSVN_PACKED_LAYOUT_H

#include "domains/psvn/language/file.h"

enum { PSVN_MAX_WORDS = 64 };

typedef struct psvn_field {
    uint16_t word;
    uint8_t shift;
    uint8_t mask; // Before the shift.
} psvn_field;

typedef struct psvn_layout {
    size_t words;
    psvn_field *fields;
    size_t *order; // The positions as they lie, from the lowest bit of the first word.
} psvn_layout;

bool sb_psvn_lay_out(psvn_arena *arena, const psvn_space *space, psvn_layout *layout);

SB_INLINE uint64_t field_bits(psvn_field field, uint64_t value) {
    return value << field.shift;
}

SB_INLINE uint8_t field_value(psvn_field field, const uint64_t *key) {
    return (uint8_t)(key[field.word] >> field.shift) & field.mask;
}

#endif
