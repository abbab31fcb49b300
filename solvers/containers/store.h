// The index of an sb_store, for the loops that inline it.
//
// It is open-addressed: each 32-bit slot holds a record's number, and hash bits in the room that is
// left. A bucket is one cache line, searched in one step. The index holds nothing that the records
// do not, so it is never held beside a larger one and the peak never doubles.
//
// In a huge store few bits would be left for the hash, and a look-up would read several records in
// vain. There a slot names only a record's block: the cache line that would be read in any case.
#ifndef SB_CONTAINERS_STORE_H
#define SB_CONTAINERS_STORE_H

#include "base/run.h"
#include "containers/key.h"

#include <searchbench/containers.h>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

enum {
    BUCKET_SLOTS = 16,
    STORE_CACHED_STATES = 1 << 15, // Up to here prefetching costs more than it saves.
    STORE_HUGE_STATES = 1 << 24,
    STORE_BATCH_KEYS = 256,
};

typedef struct store_bucket {
    uint32_t slots[BUCKET_SLOTS]; // Filled from the front; 0 is empty, so numbers are kept plus 1.
} store_bucket;

// With cheap moves, a search keeps a cost in half a word.
SB_INLINE bool has_wide_costs(const sb_problem *problem) {
    return problem->most_cost > 64;
}

SB_INLINE sb_cost cost_limit_of(const sb_problem *problem) {
    return has_wide_costs(problem) ? SB_MOST_COST : INT32_MAX;
}

SB_INLINE bool store_reserve(sb_store *store, size_t extra) {
    return !SB_RARELY(store->count + extra > store->room) || sb_store_reserve(store, extra);
}

SB_INLINE store_bucket *store_home(const sb_store *store, uint64_t hash) {
    return store->buckets + (((hash >> 32) * store->bucket_count) >> 32);
}

SB_INLINE store_bucket *store_next_bucket(const sb_store *store, store_bucket *bucket) {
    return bucket + 1 == store->buckets + store->bucket_count ? store->buckets : bucket + 1;
}

SB_INLINE uint32_t store_tag(const sb_store *store, uint64_t hash) {
    return (uint32_t)hash & ~store->number_mask;
}

typedef struct bucket_scan {
    unsigned used;
    unsigned matches; // A bit for each used slot that has the tag.
} bucket_scan;

#ifdef __SSE2__

// A bit for each slot that is zero under the mask. Saturation keeps the others from turning zero.
SB_INLINE unsigned zero_slots(const store_bucket *bucket, uint32_t flipped, uint32_t mask) {
    __m128i parts[4];
    for (size_t i = 0; i < 4; i++) {
        parts[i] =
            (_mm_loadu_si128((const __m128i *)bucket->slots + i) ^ _mm_set1_epi32((int)flipped)) &
            _mm_set1_epi32((int)mask);
    }
    __m128i bytes =
        _mm_packs_epi16(_mm_packs_epi32(parts[0], parts[1]), _mm_packs_epi32(parts[2], parts[3]));
    return (unsigned)_mm_movemask_epi8(_mm_cmpeq_epi8(bytes, _mm_setzero_si128()));
}

SB_INLINE bucket_scan scan_bucket(const store_bucket *bucket, uint32_t tag, uint32_t number_mask) {
    unsigned empty = zero_slots(bucket, 0, UINT32_MAX);
    return (bucket_scan){lowest_bit(empty | 1U << BUCKET_SLOTS),
                         zero_slots(bucket, tag, ~number_mask) & ~empty};
}

#else

SB_INLINE bucket_scan scan_bucket(const store_bucket *bucket, uint32_t tag, uint32_t number_mask) {
    // Written without branches, so that a compiler can use whatever vectors the machine has.
    static const uint32_t slot_bit[BUCKET_SLOTS] = {1,   2,   4,    8,    16,   32,   64,    128,
                                                    256, 512, 1024, 2048, 4096, 8192, 16384, 32768};
    bucket_scan scan = {0, 0};
    for (unsigned i = 0; i < BUCKET_SLOTS; i++) {
        scan.used += bucket->slots[i] != 0;
        scan.matches |= slot_bit[i] & -(uint32_t)((bucket->slots[i] & ~number_mask) == tag);
    }
    scan.matches &= (1U << scan.used) - 1;
    return scan;
}

#endif

SB_INLINE bucket_scan store_scan(const sb_store *store, const store_bucket *bucket, uint64_t hash) {
    return scan_bucket(bucket, store_tag(store, hash), store->number_mask);
}

SB_INLINE uint32_t store_slot(const sb_store *store, uint64_t hash, size_t number) {
    return store_tag(store, hash) | (uint32_t)((number >> store->block_bits) + 1);
}

// The record, or the first of the block.
SB_INLINE uint32_t store_first_match(const sb_store *store, const store_bucket *bucket,
                                     unsigned matches) {
    return ((bucket->slots[lowest_bit(matches)] & store->number_mask) - 1) << store->block_bits;
}

// The same without a branch: record 0 stands in when nothing matches.
SB_INLINE uint32_t store_likely_match(const sb_store *store, const store_bucket *bucket,
                                      bucket_scan scan) {
    return store_first_match(store, bucket, scan.matches | 1U << (BUCKET_SLOTS - 1)) &
           -(uint32_t)(scan.matches != 0);
}

// Whether one look at the likely match may not settle it.
SB_INLINE bool is_unsure(bucket_scan scan) {
    return (scan.used == BUCKET_SLOTS) | ((scan.matches & (scan.matches - 1)) != 0);
}

// Whether the key is at `number`, or in the block that starts there; `number` then moves on to it.
SB_INLINE bool store_holds_at(const sb_store *store, const uint64_t *key, uint32_t *number,
                              size_t words) {
    if (!SB_RARELY(words <= 2 && store->block_bits != 0)) {
        return key_equal(sb_store_key(store, *number), key, words);
    }
    size_t block = bit_at(store->block_bits);
    size_t first = min_size(*number, store->count - block); // The last block may not be full.
    size_t found = first + block;
    for (size_t i = first; i < first + block; i++) {
        found = key_equal(sb_store_key(store, i), key, words) ? i : found;
    }
    *number = (uint32_t)min_size(found, first + block - 1);
    return found < first + block;
}

// The key's number, or SB_ABSENT with `vacancy` at the slot where it belongs.
SB_INLINE uint32_t store_probe(const sb_store *store, const uint64_t *key, uint64_t hash,
                               uint32_t **vacancy, size_t words) {
    for (store_bucket *bucket = store_home(store, hash);;
         bucket = store_next_bucket(store, bucket)) {
        bucket_scan scan = store_scan(store, bucket, hash);
        for (; scan.matches != 0; scan.matches &= scan.matches - 1) {
            uint32_t number = store_first_match(store, bucket, scan.matches);
            if (store_holds_at(store, key, &number, words)) {
                return number;
            }
        }
        if (scan.used < BUCKET_SLOTS) {
            *vacancy = &bucket->slots[scan.used];
            return SB_ABSENT;
        }
    }
}

// Fills a vacancy that store_probe() has found, and returns the number. Room must be reserved.
SB_INLINE uint32_t store_append(sb_store *store, const uint64_t *key, uint64_t hash,
                                uint32_t *vacancy, size_t words) {
    size_t number = store->count++;
    *vacancy = store_slot(store, hash, number); // NOLINT(clang-analyzer-core.NullDereference)
    key_copy(sb_store_key(store, number), key, words);
    return (uint32_t)number;
}

// Fetches what a look-up in this bucket will read next. True if that includes the next bucket.
SB_INLINE bool store_prefetch_matches(const sb_store *store, const store_bucket *bucket,
                                      uint64_t hash) {
    bucket_scan scan = store_scan(store, bucket, hash);
    __builtin_prefetch(sb_store_key(store, store_likely_match(store, bucket, scan)));
    __builtin_prefetch(bucket + (scan.used == BUCKET_SLOTS));
    while (SB_RARELY((scan.matches &= scan.matches - 1) != 0)) {
        __builtin_prefetch(sb_store_key(store, store_first_match(store, bucket, scan.matches)));
    }
    return scan.used == BUCKET_SLOTS;
}

// Hashes up to STORE_BATCH_KEYS keys and starts to load all that their look-ups will touch, so that
// the misses overlap.
SB_INLINE void store_prefetch(const sb_store *store, const uint64_t *keys, size_t count,
                              uint64_t *hashes, size_t words) {
    for (size_t i = 0; i < count; i++) {
        hashes[i] = key_hash(keys + i * words, words);
        __builtin_prefetch(store_home(store, hashes[i]));
    }
    if (store->count < STORE_CACHED_STATES) {
        return;
    }
    uint64_t overflowing[STORE_BATCH_KEYS];
    size_t overflows = 0;
    for (size_t i = 0; i < count; i++) {
        overflowing[overflows] = hashes[i];
        overflows += store_prefetch_matches(store, store_home(store, hashes[i]), hashes[i]);
    }
    for (size_t i = 0; store->count >= STORE_HUGE_STATES && i < overflows; i++) {
        store_bucket *next = store_next_bucket(store, store_home(store, overflowing[i]));
        store_prefetch_matches(store, next, overflowing[i]);
    }
}

#endif
