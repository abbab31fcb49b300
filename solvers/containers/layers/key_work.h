// The loops that touch every key. key_loops.h has them for each instruction set and usual width.
#ifndef SB_CONTAINERS_LAYERS_KEY_WORK_H
#define SB_CONTAINERS_LAYERS_KEY_WORK_H

#include "containers/layers/key_sort.h"

enum { MOST_MARKS = 1 << 16, MOST_STRUCK = 256 }; // The second is for one call.

// A set small enough for the cache, in which a stretch of a merge loses its repeats. Its keys are
// numbered from 1, and 0 marks an empty slot.
typedef struct key_set {
    size_t count;
    size_t slot_mask;
    uint64_t *keys;
    uint16_t *slots;
    uint16_t *slot_of;
    bool *struck;
    uint64_t *marks; // A bit for each hash of the first `marked` keys.
    size_t mark_mask;
    size_t marked;
} key_set;

typedef struct key_work {
    // Codes rising keys after the first, and returns the bytes. Both may touch 8 bytes more.
    size_t (*encode)(const uint64_t *keys, size_t count, uint8_t *out, size_t words);
    void (*decode)(const uint8_t *in, uint64_t *keys, size_t count, size_t words);
    // `echoes` holds the last key that came by with each hash. Copies the others to `kept`, which
    // may be `keys`, and returns how many they are.
    size_t (*drop_echoes)(uint64_t *echoes, size_t mask, const uint64_t *keys, size_t count,
                          uint64_t *kept, size_t words);
    // Drops repeats too, and returns how many keys are left.
    size_t (*sort)(uint64_t *keys, size_t count, uint64_t *scratch, size_t words);
    void (*add)(key_set *set, const uint64_t *keys, size_t count, size_t words);
    void (*strike)(key_set *set, const uint64_t *keys, size_t count, size_t words);
    // Empties the set. The keys that were not struck, whose count it returns, stay at its front.
    size_t (*drain)(key_set *set, size_t words);
} key_work;

extern const key_work sb_key_work_portable;
extern const key_work sb_key_work_avx2;

#endif
