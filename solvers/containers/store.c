// How a store grows, and its look-ups.
#include "containers/store.h"

#include "base/allocator.h"

#include <string.h>

enum {
    FIRST_BUCKETS = 64,
    SMALL_BUCKETS = 4096,
    STATES_PER_BUCKET = 13, // Fuller than this, too many look-ups run on into the next bucket.
    CACHED_STATES_PER_BUCKET = 10,
};
#define MAX_STATES ((size_t)UINT32_MAX - 1)

static size_t record_bytes(const sb_store *store) {
    return store->record_words * sizeof(uint64_t);
}

sb_store sb_store_open(sb_run *run, size_t key_words, size_t own_words) {
    return (sb_store){.key_words = key_words,
                      .record_words = key_words + own_words,
                      .siblings = 1,
                      .huge_from = STORE_HUGE_STATES,
                      .run = run};
}

void sb_store_close(sb_store *store) {
    sb_free(store->run, store->buckets, store->bucket_count * sizeof(store_bucket));
    sb_free(store->run, store->records, store->record_capacity * record_bytes(store));
    store->buckets = NULL;
    store->records = NULL;
    store->count = store->room = store->bucket_count = 0;
    store->record_capacity = store->index_capacity = 0;
}

// Each growth enters every record again, so large steps save time and small ones memory.
static size_t next_bucket_count(const sb_store *store) {
    size_t buckets = store->bucket_count;
    size_t bytes = buckets * sizeof(store_bucket) * store->siblings;
    if (bytes < SB_HUGE_PAGE_BYTES / 8) {
        return max_size(buckets * 4, FIRST_BUCKETS);
    }
    // Wide records leave the index little room in 24 bytes a state.
    bool doubling = bytes <= 4 * SB_HUGE_PAGE_BYTES || store->record_words == 1;
    return doubling ? buckets * 2 : buckets + buckets * 15 / 32;
}

// Near the budget, an index larger than the records could ever fill would only waste their room.
static size_t affordable_bucket_count(const sb_store *store) {
    const sb_run *run = store->run;
    size_t held =
        store->record_capacity * record_bytes(store) + store->bucket_count * sizeof(store_bucket);
    size_t spare = min_size(run->limits.bytes - run->live_bytes, SIZE_MAX / 2) / store->siblings;
    return (held + spare) / (sizeof(store_bucket) + STATES_PER_BUCKET * record_bytes(store));
}

// A large index grows where it is, since to clear its pages costs less than to get fresh ones.
static bool replace_buckets(sb_store *store, size_t count) {
    size_t old_bytes = store->bucket_count * sizeof(store_bucket);
    bool in_place = old_bytes >= SB_HUGE_PAGE_BYTES;
    if (!in_place) {
        sb_free(store->run, store->buckets, old_bytes);
        store->buckets = NULL;
    }
    store_bucket *buckets =
        in_place ? sb_realloc(store->run, store->buckets, old_bytes, count * sizeof *buckets)
                 : sb_alloc_zeroed(store->run, count * sizeof *buckets);
    if (buckets != NULL) {
        store->buckets = memset(buckets, 0, in_place ? old_bytes : 0);
        store->bucket_count = count;
    }
    return buckets != NULL;
}

// While all lies in the cache, it is quicker to count what each bucket holds than to look.
SB_INLINE void reindex_small(const sb_store *shared, size_t words) {
    const sb_store store = *shared;
    uint8_t used[SMALL_BUCKETS];
    memset(used, 0, store.bucket_count);
    for (size_t number = 0; number < store.count; number++) {
        uint64_t hash = key_hash(sb_store_key(&store, number), words);
        store_bucket *bucket = store_home(&store, hash);
        while (SB_RARELY(used[bucket - store.buckets] == BUCKET_SLOTS)) {
            bucket = store_next_bucket(&store, bucket);
        }
        bucket->slots[used[bucket - store.buckets]++] = store_slot(&store, hash, number);
    }
}

// Enters the records in a fresh index. False if time ran out.
SB_INLINE bool reindex(const sb_store *shared, size_t words) {
    enum { AHEAD = 64, BETWEEN_CHECKS = 1 << 20 };
    const sb_store store = *shared;
    uint64_t hashes[AHEAD];
    for (size_t next = 0; next < store.count + AHEAD; next++) {
        if (next >= AHEAD) {
            uint64_t hash = hashes[next % AHEAD];
            store_bucket *bucket = store_home(&store, hash);
            while (bucket->slots[BUCKET_SLOTS - 1] != 0) {
                bucket = store_next_bucket(&store, bucket);
            }
            bucket->slots[scan_bucket(bucket, 0, 0).used] = store_slot(&store, hash, next - AHEAD);
        }
        if (next < store.count) {
            hashes[next % AHEAD] = key_hash(sb_store_key(&store, next), words);
            __builtin_prefetch(store_home(&store, hashes[next % AHEAD]));
        }
        if (SB_RARELY(next % BETWEEN_CHECKS == BETWEEN_CHECKS - 1) && sb_run_is_late(store.run)) {
            store.run->failure = SB_TIMEOUT;
            return false;
        }
    }
    return true;
}

static bool resize_index(sb_store *store, size_t needed) {
    size_t buckets = min_size(next_bucket_count(store), affordable_bucket_count(store));
    // Tiny steps would spend all the time left on entering the same records again.
    buckets = max_size(buckets, store->bucket_count + store->bucket_count / 16);
    bool cached = needed < STORE_CACHED_STATES;
    size_t per_bucket = cached ? CACHED_STATES_PER_BUCKET : STATES_PER_BUCKET;
    buckets = max_size(buckets, needed / per_bucket + 1);

    if (!replace_buckets(store, buckets)) {
        return false;
    }
    store->index_capacity = min_size(buckets * per_bucket, MAX_STATES);
    bool huge = store->index_capacity > store->huge_from && store->count >= BUCKET_SLOTS;
    store->block_bits = huge && store->record_words <= 2 ? 4 - (unsigned)store->record_words : 0;
    size_t names = (store->index_capacity >> store->block_bits) + 1;
    store->number_mask = (uint32_t)(bit_at(highest_bit(names) + 1) - 1);
    if (buckets <= SMALL_BUCKETS) {
        BY_WIDTH(store->key_words, reindex_small, store);
        return true;
    }
    return BY_WIDTH(store->key_words, reindex, store);
}

bool sb_store_reserve(sb_store *store, size_t extra) {
    size_t needed = store->count + extra;
    if (needed <= store->room) {
        return true;
    }
    store->room = 0;
    if (needed > MAX_STATES) {
        store->run->failure = SB_MEMOUT;
        return false;
    }
    if (needed > store->index_capacity && !resize_index(store, needed)) {
        return false;
    }
    size_t bytes = record_bytes(store);
    uint64_t *records =
        sb_reserve(store->run, store->records, &store->record_capacity,
                   max_size(needed, FIRST_BUCKETS * sizeof(store_bucket) / bytes), bytes);
    if (records == NULL) {
        return false;
    }
    store->records = records;
    store->room = min_size(store->record_capacity, store->index_capacity);
    return true;
}

SB_INLINE uint32_t look_up(sb_store *store, const uint64_t *key, uint64_t hash, bool adds,
                           size_t words) {
    uint32_t *vacancy = NULL;
    uint32_t number = store_probe(store, key, hash, &vacancy, words);
    return adds && vacancy != NULL ? store_append(store, key, hash, vacancy, words) : number;
}

SB_INLINE uint32_t look_up_one(sb_store *store, const uint64_t *key, bool adds, size_t words) {
    return look_up(store, key, key_hash(key, words), adds, words);
}

uint32_t sb_store_add(sb_store *store, const uint64_t *key) {
    return store_reserve(store, 1) ? BY_WIDTH(store->key_words, look_up_one, store, key, true)
                                   : SB_ABSENT;
}

uint32_t sb_store_find(const sb_store *store, const uint64_t *key) {
    return store->count > 0 ? BY_WIDTH(store->key_words, look_up_one, (sb_store *)store, key, false)
                            : SB_ABSENT;
}

// Whether a key is new is a coin toss, so this writes it in any case, and only then decides whether
// the write counts.
SB_INLINE void add_blindly(sb_store *store, const uint64_t *key, uint64_t hash, size_t words) {
    store_bucket *bucket = store_home(store, hash);
    bucket_scan scan = store_scan(store, bucket, hash);
    uint32_t likely = store_likely_match(store, bucket, scan);
    bool known = (scan.matches != 0) & store_holds_at(store, key, &likely, words);
    if (SB_RARELY(is_unsure(scan) & !known)) {
        look_up(store, key, hash, true, words);
        return;
    }
    key_copy(sb_store_key(store, store->count), key, words);
    bucket->slots[scan.used % BUCKET_SLOTS] |=
        store_slot(store, hash, store->count) & ((uint32_t)known - 1);
    store->count += !known;
}

// Takes the store by value, so that its members can stay in registers, and returns its count.
SB_INLINE size_t look_up_all(sb_store store, const uint64_t *keys, size_t count, bool adds,
                             uint32_t *numbers, size_t words) {
    uint64_t hashes[STORE_BATCH_KEYS];
    for (size_t first = 0; first < count; first += STORE_BATCH_KEYS) {
        size_t batch = min_size(STORE_BATCH_KEYS, count - first);
        const uint64_t *key = keys + first * words;
        store_prefetch(&store, key, batch, hashes, words);
        for (size_t i = 0; i < batch; i++, key += words) {
            if (numbers == NULL) {
                add_blindly(&store, key, hashes[i], words);
            } else {
                numbers[first + i] = look_up(&store, key, hashes[i], adds, words);
            }
        }
    }
    return store.count;
}

// Breadth-first search spends its time here, so each usual layout has a loop of constants.
SB_INLINE size_t add_bare_keys(sb_store store, const uint64_t *keys, size_t count, size_t words) {
    store.record_words = words;
    if (store.block_bits == 0 || words > 2) {
        store.block_bits = 0;
        return look_up_all(store, keys, count, true, NULL, words);
    }
    store.block_bits = 4 - (unsigned)words;
    return look_up_all(store, keys, count, true, NULL, words);
}

bool sb_store_add_all(sb_store *store, const uint64_t *keys, size_t count, uint32_t *numbers) {
    if (!store_reserve(store, count)) {
        return false;
    }
    size_t words = store->key_words;
    store->count = numbers == NULL && store->record_words == words
                       ? BY_WIDTH(words, add_bare_keys, *store, keys, count)
                       : BY_WIDTH(words, look_up_all, *store, keys, count, true, numbers);
    return true;
}

__attribute__((nonnull)) void sb_store_find_all(const sb_store *store, const uint64_t *keys,
                                                size_t count, uint32_t *numbers) {
    if (store->count == 0) {
        memset(numbers, 0xFF, count * sizeof *numbers);
    } else {
        BY_WIDTH(store->key_words, look_up_all, *store, keys, count, false, numbers);
    }
}
