#include "domains/psvn/patterns/table.h"

#include <endian.h>

SB_INLINE const void *at(const pattern_set *set, size_t place) {
    return (const char *)set + place;
}

SB_INLINE uint64_t hash_of(const pattern_set *set, const pattern_table *t, const uint64_t *key) {
    return pattern_hash(at(set, t->chunks_at), t->chunk_count, key);
}

SB_INLINE const uint16_t *pilot_of(const pattern_set *set, const pattern_table *t, uint64_t hash) {
    return (const uint16_t *)at(set, t->pilots_at) + scale_hash(hash, t->pilot_count);
}

SB_INLINE size_t first_bit_of(const pattern_set *set, const pattern_table *t, uint64_t hash) {
    return t->slots_at * 8 +
           pattern_slot(hash, *pilot_of(set, t, hash), t->slot_count) * t->slot_bits;
}

SB_INLINE int read_slot(const pattern_set *set, const pattern_table *t, uint64_t hash, size_t bit) {
    uint64_t slot = 0;
    memcpy(&slot, at(set, bit / 8), sizeof slot);
    slot = le64toh(slot) >> bit % 8 & (bit_at(t->slot_bits) - 1);
    bool found = slot != 0 && ((slot ^ hash) & (bit_at(t->check_bits) - 1)) == 0;
    return found ? (int)(slot >> t->check_bits) - 1 : SB_NO_WAY;
}

// Each step is taken for all keys before the next, so that their misses overlap.
void sb_pattern_estimate_all(const pattern_set *set, size_t words, const uint64_t *keys,
                             size_t count, const int *enough, int *estimates) {
    uint8_t open[MOST_SUCCESSORS];
    uint64_t hashes[MOST_SUCCESSORS];
    size_t bits[MOST_SUCCESSORS];
    for (size_t i = 0; i < count; i++) {
        open[i] = (uint8_t)i;
    }
    for (const pattern_table *t = set->tables; t < set->tables + set->count && count > 0; t++) {
        for (size_t i = 0; i < count; i++) {
            hashes[i] = hash_of(set, t, keys + open[i] * words);
            __builtin_prefetch(pilot_of(set, t, hashes[i]));
        }
        for (size_t i = 0; i < count; i++) {
            bits[i] = first_bit_of(set, t, hashes[i]);
            __builtin_prefetch(at(set, bits[i] / 8));
        }
        size_t kept = 0;
        for (size_t i = 0; i < count; i++) {
            uint8_t key = open[kept] = open[i];
            estimates[key] = max_int(estimates[key], read_slot(set, t, hashes[i], bits[i]));
            kept += estimates[key] <= enough[key];
        }
        count = kept;
    }
}
