// A set of exact keys that numbers them in order of arrival.
//
// Records (a key, then the algorithm's own words) lie in one array, which is also a BFS queue. An
// open-addressing index finds them: each 32-bit slot holds a record's number, and hash bits in the
// room that is left. A bucket is one cache line, searched in one step. The index holds nothing
// that the records do not, so it is never held beside a larger one and the peak never doubles.
//
// In a huge store few bits would be left for the hash, and a look-up would read several records in
// vain. There a slot names only a record's block: the cache line that would be read in any case.
#ifndef SB_CONTAINERS_STATE_STORE_H
#define SB_CONTAINERS_STATE_STORE_H

#include "base/run.h"
#include "containers/key.h"

#include <string.h>

#ifdef __AVX2__
#include <immintrin.h>
#endif

#define STORE_ABSENT UINT32_MAX

enum {
    BUCKET_SLOTS = 16,
    STORE_CACHED_STATES = 1 << 15, // Up to here prefetching costs more than it saves.
    STORE_HUGE_STATES = 1 << 24,
    STORE_BATCH_KEYS = 256,
};

typedef struct store_bucket {
    uint32_t slots[BUCKET_SLOTS]; // Filled from the front; 0 is empty, so numbers are kept plus 1.
} store_bucket;

// Passed by value to every inline function, where it folds to constants.
typedef struct store_layout {
    size_t key_words;
    size_t record_words;
} store_layout;

typedef struct state_store {
    uint64_t *records;
    store_bucket *buckets;
    size_t count;
    size_t room; // The count that both the records and the index can take.
    size_t bucket_count;
    uint32_t number_mask;
    unsigned block_bits; // 0, or huge_block_bits().

    size_t huge_from;
    size_t record_capacity;
    size_t index_capacity;
    size_t indexed;     // Less than `count` only between sb_store_resize() and store_reindex().
    size_t stale_bytes; // At the start of the index, until then.
    size_t record_bytes;
    size_t siblings; // Stores that share the budget and grow together, this one included.
    sb_run *run;
} state_store;

// A key and one word of the algorithm's own.
SB_INLINE store_layout noted_layout(size_t key_words) {
    return (store_layout){key_words, key_words + 1};
}

SB_INLINE state_store store_open(sb_run *run, store_layout layout) {
    return (state_store){.run = run,
                         .record_bytes = layout.record_words * sizeof(uint64_t),
                         .siblings = 1,
                         .huge_from = STORE_HUGE_STATES};
}

SB_INLINE unsigned huge_block_bits(size_t record_words) {
    return record_words == 1 ? 3 : record_words == 2 ? 2 : 0;
}

void sb_store_close(state_store *store);
// Makes room for `needed` records. The index may come back empty: call store_reindex() next.
bool sb_store_resize(state_store *store, size_t needed);

SB_INLINE uint64_t *store_record(const state_store *store, store_layout layout, size_t number) {
    return store->records + number * layout.record_words;
}

SB_INLINE store_bucket *store_home(const state_store *store, uint64_t hash) {
    return store->buckets + (((hash >> 32) * store->bucket_count) >> 32);
}

SB_INLINE store_bucket *store_next_bucket(const state_store *store, store_bucket *bucket) {
    return bucket + 1 == store->buckets + store->bucket_count ? store->buckets : bucket + 1;
}

SB_INLINE uint32_t store_tag(const state_store *store, uint64_t hash) {
    return (uint32_t)hash & ~store->number_mask;
}

typedef struct bucket_scan {
    unsigned used;
    unsigned matches; // A bit for each used slot that has the tag.
} bucket_scan;

#ifdef __AVX2__

SB_INLINE unsigned lanes_equal(__m256i low, __m256i high, __m256i wanted) {
    int first = _mm256_movemask_ps(_mm256_castsi256_ps(_mm256_cmpeq_epi32(low, wanted)));
    int second = _mm256_movemask_ps(_mm256_castsi256_ps(_mm256_cmpeq_epi32(high, wanted)));
    return (unsigned)(first | second << 8);
}

SB_INLINE bucket_scan scan_bucket(const store_bucket *bucket, uint32_t tag, uint32_t number_mask) {
    __m256i low = _mm256_loadu_si256((const __m256i *)bucket->slots);
    __m256i high = _mm256_loadu_si256((const __m256i *)bucket->slots + 1);
    __m256i numbers = _mm256_set1_epi32((int)number_mask);
    unsigned empty = lanes_equal(low, high, _mm256_setzero_si256());
    unsigned tagged = lanes_equal(_mm256_andnot_si256(numbers, low),
                                  _mm256_andnot_si256(numbers, high), _mm256_set1_epi32((int)tag));
    return (bucket_scan){BUCKET_SLOTS - count_bits(empty), tagged & ~empty};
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

SB_INLINE uint32_t store_slot(const state_store *store, uint64_t hash, size_t number) {
    return store_tag(store, hash) | (uint32_t)((number >> store->block_bits) + 1);
}

// The record, or the first of the block.
SB_INLINE uint32_t store_first_match(const state_store *store, const store_bucket *bucket,
                                     unsigned matches) {
    return ((bucket->slots[lowest_bit(matches)] & store->number_mask) - 1) << store->block_bits;
}

// The same without a branch: record 0 stands in when nothing matches.
SB_INLINE uint32_t store_likely_match(const state_store *store, const store_bucket *bucket,
                                      bucket_scan scan) {
    return store_first_match(store, bucket, scan.matches | 1U << (BUCKET_SLOTS - 1)) &
           -(uint32_t)(scan.matches != 0);
}

// Whether the key is at `number`, or in the block that starts there; `number` then moves on to it.
SB_INLINE bool store_holds_at(const state_store *store, store_layout layout, const uint64_t *key,
                              uint32_t *number) {
    size_t block = bit_at(huge_block_bits(layout.record_words));
    if (!SB_RARELY(block > 1 && store->block_bits != 0)) {
        return key_equal(store_record(store, layout, *number), key, layout.key_words);
    }
    size_t first = min_size(*number, store->count - block); // The last block may not be full.
    const uint64_t *records = store_record(store, layout, first);
    uint64_t found = 0;
#ifdef __AVX2__
    if (layout.record_words == 1) {
        __m256i wanted = _mm256_set1_epi64x((long long)*key);
        __m256i low = _mm256_cmpeq_epi64(_mm256_loadu_si256((const __m256i *)records), wanted);
        __m256i high = _mm256_cmpeq_epi64(_mm256_loadu_si256((const __m256i *)records + 1), wanted);
        found = (unsigned)(_mm256_movemask_pd(_mm256_castsi256_pd(low)) |
                           _mm256_movemask_pd(_mm256_castsi256_pd(high)) << 4);
        block = 0;
    }
#endif
    for (size_t i = 0; i < block; i++) {
        found |= (uint64_t)key_equal(records + i * layout.record_words, key, layout.key_words) << i;
    }
    *number = (uint32_t)(first + lowest_bit(found | bit_at(63)));
    return found != 0;
}

// The key's number, or STORE_ABSENT with `vacancy` at the slot where it belongs.
SB_INLINE uint32_t store_probe(const state_store *store, store_layout layout, const uint64_t *key,
                               uint64_t hash, uint32_t **vacancy) {
    for (store_bucket *bucket = store_home(store, hash);;
         bucket = store_next_bucket(store, bucket)) {
        bucket_scan scan = scan_bucket(bucket, store_tag(store, hash), store->number_mask);
        for (; scan.matches != 0; scan.matches &= scan.matches - 1) {
            uint32_t number = store_first_match(store, bucket, scan.matches);
            if (store_holds_at(store, layout, key, &number)) {
                return number;
            }
        }
        if (scan.used < BUCKET_SLOTS) {
            *vacancy = &bucket->slots[scan.used];
            return STORE_ABSENT;
        }
    }
}

SB_INLINE uint32_t store_find(const state_store *store, store_layout layout, const uint64_t *key,
                              uint64_t hash) {
    uint32_t *vacancy = NULL;
    return store->count == 0 ? STORE_ABSENT : store_probe(store, layout, key, hash, &vacancy);
}

// Fills the vacancy that store_probe() has just found. Room must have been reserved.
SB_INLINE uint64_t *store_append(state_store *store, store_layout layout, const uint64_t *key,
                                 uint64_t hash, uint32_t *vacancy) {
    uint64_t *record = store_record(store, layout, store->count);
    key_copy(record, key, layout.key_words);
    *vacancy = store_slot(store, hash, store->count++);
    return record;
}

// Returns the key's number; the key is new if `count` has risen.
SB_INLINE uint32_t store_add(state_store *store, store_layout layout, const uint64_t *key,
                             uint64_t hash) {
    uint32_t *vacancy = NULL;
    uint32_t number = store_probe(store, layout, key, hash, &vacancy);
    if (vacancy == NULL) {
        return number;
    }
    store_append(store, layout, key, hash, vacancy);
    return (uint32_t)store->count - 1;
}

// Fetches what a look-up in this bucket will read next. True if that includes the next bucket.
SB_INLINE bool store_prefetch_matches(const state_store *store, store_layout layout,
                                      const store_bucket *bucket, uint64_t hash) {
    bucket_scan scan = scan_bucket(bucket, store_tag(store, hash), store->number_mask);
    __builtin_prefetch(store_record(store, layout, store_likely_match(store, bucket, scan)));
    __builtin_prefetch(bucket + (scan.used == BUCKET_SLOTS));
    while (SB_RARELY((scan.matches &= scan.matches - 1) != 0)) {
        __builtin_prefetch(
            store_record(store, layout, store_first_match(store, bucket, scan.matches)));
    }
    return scan.used == BUCKET_SLOTS;
}

// Hashes a batch and starts to load all that its look-ups will touch, so that the misses overlap.
SB_INLINE void store_prefetch(const state_store *store, store_layout layout, const uint64_t *keys,
                              size_t count, uint64_t *hashes) {
    for (size_t i = 0; i < count; i++) {
        hashes[i] = key_hash(keys + i * layout.key_words, layout.key_words);
        __builtin_prefetch(store_home(store, hashes[i]));
    }
    if (store->count < STORE_CACHED_STATES) {
        return;
    }
    uint64_t overflowing[STORE_BATCH_KEYS];
    size_t overflows = 0;
    for (size_t i = 0; i < count; i++) {
        overflowing[overflows] = hashes[i];
        overflows += store_prefetch_matches(store, layout, store_home(store, hashes[i]), hashes[i]);
    }
    for (size_t i = 0; store->count >= STORE_HUGE_STATES && i < overflows; i++) {
        store_bucket *next = store_next_bucket(store, store_home(store, overflowing[i]));
        store_prefetch_matches(store, layout, next, overflowing[i]);
    }
}

// store_add() for a caller that does not want the number. Whether a key is new is a coin toss, so
// this writes it in any case, and only then decides whether the write counts.
SB_INLINE void store_add_blindly(state_store *store, store_layout layout, const uint64_t *key,
                                 uint64_t hash) {
    store_bucket *bucket = store_home(store, hash);
    bucket_scan scan = scan_bucket(bucket, store_tag(store, hash), store->number_mask);
    uint32_t likely = store_likely_match(store, bucket, scan);
    bool known = (scan.matches != 0) & store_holds_at(store, layout, key, &likely);
    bool is_unsure = (scan.used == BUCKET_SLOTS) | ((scan.matches & (scan.matches - 1)) != 0);
    if (SB_RARELY(is_unsure & !known)) {
        store_add(store, layout, key, hash);
        return;
    }
    key_copy(store_record(store, layout, store->count), key, layout.key_words);
    bucket->slots[scan.used % BUCKET_SLOTS] |=
        store_slot(store, hash, store->count) & ((uint32_t)known - 1);
    store->count += !known;
}

SB_INLINE void store_add_batches(state_store *store, store_layout layout, unsigned block_bits,
                                 const uint64_t *keys, size_t count) {
    state_store local = *store; // Lets the compiler keep the members in registers.
    local.block_bits = block_bits;
    uint64_t hashes[STORE_BATCH_KEYS];
    for (size_t first = 0; first < count; first += STORE_BATCH_KEYS) {
        size_t batch = min_size(STORE_BATCH_KEYS, count - first);
        const uint64_t *key = keys + first * layout.key_words;
        store_prefetch(&local, layout, key, batch, hashes);
        for (size_t i = 0; i < batch; i++, key += layout.key_words) {
            store_add_blindly(&local, layout, key, hashes[i]);
        }
    }
    store->count = local.count;
}

// Adds keys laid end to end. Room must have been reserved.
SB_INLINE void store_add_all(state_store *store, store_layout layout, const uint64_t *keys,
                             size_t count) {
    if (__builtin_constant_p(layout.record_words) && store->block_bits == 0) {
        store_add_batches(store, layout, 0, keys, count);
    } else if (__builtin_constant_p(layout.record_words)) {
        store_add_batches(store, layout, huge_block_bits(layout.record_words), keys, count);
    } else {
        store_add_batches(store, layout, store->block_bits, keys, count);
    }
}

// Enters the records in a fresh index. False if time ran out; the run is then not written to.
SB_INLINE bool store_reindex(state_store *store, store_layout layout) {
    enum { AHEAD = 64, BETWEEN_CHECKS = 1 << 20 };
    const state_store local = *store;
    uint64_t hashes[AHEAD];
    memset(local.buckets, 0, local.stale_bytes);
    store->stale_bytes = 0;
    for (size_t next = local.indexed; next < local.count + AHEAD; next++) {
        if (next >= local.indexed + AHEAD) {
            uint64_t hash = hashes[next % AHEAD];
            store_bucket *bucket = store_home(&local, hash);
            while (bucket->slots[BUCKET_SLOTS - 1] != 0) {
                bucket = store_next_bucket(&local, bucket);
            }
            bucket->slots[scan_bucket(bucket, 0, 0).used] = store_slot(&local, hash, next - AHEAD);
        }
        if (next < local.count) {
            hashes[next % AHEAD] = key_hash(store_record(&local, layout, next), layout.key_words);
            __builtin_prefetch(store_home(&local, hashes[next % AHEAD]));
        }
        if (SB_RARELY(next % BETWEEN_CHECKS == BETWEEN_CHECKS - 1) && sb_run_is_late(local.run)) {
            return false;
        }
    }
    store->indexed = local.count;
    return true;
}

SB_INLINE bool store_reserve(state_store *store, store_layout layout, size_t extra) {
    if (!SB_RARELY(store->count + extra > store->room)) {
        return true;
    }
    if (!sb_store_resize(store, store->count + extra)) {
        return false;
    }
    if (store->indexed < store->count && !store_reindex(store, layout)) {
        store->run->failure = SB_TIMEOUT;
        return false;
    }
    return true;
}

// Reserves room and adds one key; STORE_ABSENT if the run has failed.
SB_INLINE uint32_t store_put(state_store *store, store_layout layout, const uint64_t *key) {
    return store_reserve(store, layout, 1)
               ? store_add(store, layout, key, key_hash(key, layout.key_words))
               : STORE_ABSENT;
}

#endif
