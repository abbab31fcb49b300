// The body of a key_work, which KEY_WORK names.
#include "containers/layers/key_codes.h"
#include "containers/layers/key_work.h"

// Cheaper than key_hash(), and good only in its highest bits.
SB_INLINE size_t short_hash(const uint64_t *key, size_t words, uint64_t factor) {
    uint64_t hash = 0;
    for (size_t i = 0; i < words; i++) {
        hash = ((hash << 29 | hash >> 35) ^ key[i]) * factor;
    }
    return hash >> 48;
}

SB_INLINE size_t slot_hash(const uint64_t *key, size_t words, size_t mask) {
    return short_hash(key, words, 0x9E3779B97F4A7C15U) * (mask + 1) >> 16;
}

SB_INLINE size_t mark_hash(const key_set *set, const uint64_t *key, size_t words) {
    return short_hash(key, words, 0xD6E8FEB86659FD93U) & set->mark_mask;
}

SB_INLINE size_t echo_loop(uint64_t *echoes, size_t mask, const uint64_t *keys, size_t count,
                           uint64_t *kept, size_t words) {
    size_t left = 0;
    for (const uint64_t *key = keys; key < keys + count * words; key += words) {
        uint64_t *echo = echoes + slot_hash(key, words, mask) * words;
        bool same = key_equal(echo, key, words);
        key_copy(echo, key, words);
        key_copy(kept + left * words, key, words);
        left += !same;
    }
    return left;
}

// The slot that has the key, or the empty one that would. Only a collision takes a branch.
SB_INLINE size_t find_slot(const key_set *set, const uint64_t *key, size_t words) {
    size_t slot = slot_hash(key, words, set->slot_mask);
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

// Most keys are not in the set, and a bit for each hash tells so without a branch.
SB_INLINE void strike_loop(key_set *set, const uint64_t *keys, size_t count, size_t words) {
    for (; set->marked < set->count; set->marked++) {
        size_t hash = mark_hash(set, set->keys + (set->marked + 1) * words, words);
        set->marks[hash / 64] |= bit_at(hash % 64);
    }
    key_set s = *set;
    const uint64_t *suspects[MOST_STRUCK];
    const uint64_t **end = suspects;
    for (const uint64_t *key = keys; key < keys + count * words; key += words) {
        size_t hash = mark_hash(&s, key, words);
        *end = key;
        end += s.marks[hash / 64] >> (hash % 64) & 1;
    }
    for (const uint64_t **suspect = suspects; suspect < end; suspect++) {
        s.struck[s.slots[find_slot(&s, *suspect, words)]] = true;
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
    memset(s.marks, 0, s.mark_mask / 8 + 1);
    set->count = set->marked = 0;
    return left;
}

static size_t encode(const uint64_t *keys, size_t count, uint8_t *out, size_t words) {
    return BY_WIDTH(words, encode_loop, keys, count, out);
}

static void decode(const uint8_t *in, uint64_t *keys, size_t count, size_t words) {
    BY_WIDTH(words, decode_loop, in, keys, count);
}

static size_t drop_echoes(uint64_t *echoes, size_t mask, const uint64_t *keys, size_t count,
                          uint64_t *kept, size_t words) {
    return BY_WIDTH(words, echo_loop, echoes, mask, keys, count, kept);
}

static size_t sort(uint64_t *keys, size_t count, uint64_t *scratch, size_t words) {
    return BY_WIDTH(words, sort_keys, keys, count, scratch);
}

static void add(key_set *set, const uint64_t *keys, size_t count, size_t words) {
    BY_WIDTH(words, add_loop, set, keys, count);
}

static void strike(key_set *set, const uint64_t *keys, size_t count, size_t words) {
    BY_WIDTH(words, strike_loop, set, keys, count);
}

static size_t drain(key_set *set, size_t words) {
    return BY_WIDTH(words, drain_loop, set);
}

const key_work KEY_WORK = {encode, decode, drop_echoes, sort, add, strike, drain};
