// Pattern databases as they lie in a shared table.
//
// An abstract state is known by a hash of its classes, which a look-up for each byte or so of the
// real key gives. The hash picks a pilot, and the two a slot that no other abstract state has. The
// slot holds the distance and a few bits of the hash. A state that is not in the table cannot reach
// a goal: those bits nearly always tell, and where they do not, any estimate is admissible.
#ifndef SB_DOMAINS_PSVN_PATTERNS_TABLE_H
#define SB_DOMAINS_PSVN_PATTERNS_TABLE_H

#include "domains/psvn/packed/layout.h"

// Neighbouring fields of a key, within 8 bits.
typedef struct pattern_chunk {
    size_t word;
    size_t shift;
    uint64_t hashes[256];
} pattern_chunk;

// Places are bytes from the start of the set.
typedef struct pattern_table {
    size_t chunks_at;
    size_t chunk_count;
    size_t pilots_at;
    size_t pilot_count;
    size_t slots_at;
    size_t slot_count;
    size_t slot_bits; // The check, and above it the distance plus 1.
    size_t check_bits;
} pattern_table;

typedef struct pattern_set {
    size_t count;
    size_t bytes; // In use.
    pattern_table tables[PSVN_MAX_ABSTRACTIONS];
} pattern_set;

// An abstraction with all its states, in rising order of distance.
typedef struct pattern_survey {
    psvn_arena arena;
    psvn_abstraction abstraction;
    psvn_space space;
    uint64_t *hashes;
    uint32_t *distances;
    size_t count;
    size_t hash_capacity;
    size_t distance_capacity;
    double distance_sum;
} pattern_survey;

// Lists the chunks that tell apart the classes of keys with this layout. `class_of` is NULL for
// keys that hold classes already. `chunks` needs room for one a position, or is NULL to count them.
size_t sb_pattern_chunks(const pattern_survey *survey, const psvn_layout *layout,
                         uint8_t (*class_of)[PSVN_MAX_VALUES], pattern_chunk *chunks);

// Adds a table for real keys, if the set can stay within `bytes`.
typedef enum pattern_fit { PATTERN_ADDED, PATTERN_TOO_LARGE, PATTERN_FAILED } pattern_fit;
pattern_fit sb_pattern_add(pattern_set *set, size_t bytes, const pattern_survey *survey,
                           const psvn_layout *layout);

// Raises each of at most MOST_SUCCESSORS estimates to the tables' greatest, which may be SB_NO_WAY.
// One that has passed its entry in `enough` is raised no further.
void sb_pattern_estimate_all(const pattern_set *set, size_t words, const uint64_t *keys,
                             size_t count, const int *enough, int *estimates);

SB_INLINE uint64_t pattern_hash(const pattern_chunk *chunks, size_t count, const uint64_t *key) {
    uint64_t hash = 0;
    for (size_t i = 0; i < count; i++) {
        hash ^= chunks[i].hashes[(uint8_t)(key[chunks[i].word] >> chunks[i].shift)];
    }
    return hash;
}

SB_INLINE size_t scale_hash(uint64_t hash, size_t count) {
    return (size_t)((uint128)hash * count >> 64);
}

SB_INLINE size_t pattern_slot(uint64_t hash, uint16_t pilot, size_t slot_count) {
    return scale_hash((hash ^ pilot * 0x9E3779B97F4A7C15U) * 0xD6E8FEB86659FD93U, slot_count);
}

#endif
