// How a state store grows.
#include "containers/state_store.h"

#include "base/allocator.h"

enum {
    FIRST_BUCKETS = 64,
    STATES_PER_BUCKET = 13, // Fuller than this, too many look-ups run on into the next bucket.
    CACHED_STATES_PER_BUCKET = 10,
};
#define MAX_STATES ((size_t)UINT32_MAX - 1)

// Each growth enters every record again, so large steps save time and small ones memory.
static size_t next_bucket_count(const state_store *store) {
    size_t buckets = store->bucket_count;
    size_t bytes = buckets * sizeof(store_bucket) * store->siblings;
    if (bytes < SB_HUGE_PAGE_BYTES / 8) {
        return max_size(buckets * 4, FIRST_BUCKETS);
    }
    // Wide records leave the index little room in 24 bytes a state.
    bool doubling = bytes <= 4 * SB_HUGE_PAGE_BYTES || store->record_bytes == sizeof(uint64_t);
    return doubling ? buckets * 2 : buckets + buckets * 15 / 32;
}

// Near the budget, an index larger than the records could ever fill would only waste their room.
static size_t affordable_bucket_count(const state_store *store) {
    const sb_run *run = store->run;
    size_t held =
        store->record_capacity * store->record_bytes + store->bucket_count * sizeof(store_bucket);
    size_t spare = min_size(run->limits.bytes - run->live_bytes, SIZE_MAX / 2) / store->siblings;
    return (held + spare) / (sizeof(store_bucket) + STATES_PER_BUCKET * store->record_bytes);
}

// A large index grows where it is, since to clear its pages costs less than to get fresh ones.
static bool replace_buckets(state_store *store, size_t count) {
    size_t old_bytes = store->bucket_count * sizeof(store_bucket);
    store_bucket *buckets = NULL;
    if (old_bytes >= SB_HUGE_PAGE_BYTES && store->count > 0) {
        buckets = sb_realloc(store->run, store->buckets, old_bytes, count * sizeof *buckets);
        store->stale_bytes = old_bytes;
    } else {
        sb_free(store->run, store->buckets, old_bytes);
        store->buckets = buckets = sb_alloc_zeroed(store->run, count * sizeof *buckets);
    }
    if (buckets != NULL) {
        store->buckets = buckets;
        store->bucket_count = count;
    }
    return buckets != NULL;
}

static bool resize_index(state_store *store, size_t needed) {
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
    store->block_bits = huge ? huge_block_bits(store->record_bytes / sizeof(uint64_t)) : 0;
    size_t names = (store->index_capacity >> store->block_bits) + 1;
    store->number_mask = (uint32_t)(bit_at(highest_bit(names) + 1) - 1);
    store->indexed = 0;
    return true;
}

bool sb_store_resize(state_store *store, size_t needed) {
    store->room = 0;
    store->indexed = store->count;
    if (needed > MAX_STATES) {
        store->run->failure = SB_MEMOUT;
        return false;
    }
    if (needed > store->index_capacity && !resize_index(store, needed)) {
        return false;
    }
    uint64_t *records =
        run_reserve(store->run, store->records, &store->record_capacity,
                    max_size(needed, FIRST_BUCKETS * sizeof(store_bucket) / store->record_bytes),
                    store->record_bytes);
    if (records == NULL) {
        return false;
    }
    store->records = records;
    store->room = min_size(store->record_capacity, store->index_capacity);
    return true;
}

void sb_store_close(state_store *store) {
    sb_free(store->run, store->buckets, store->bucket_count * sizeof(store_bucket));
    sb_free(store->run, store->records, store->record_capacity * store->record_bytes);
    *store = (state_store){.run = store->run,
                           .record_bytes = store->record_bytes,
                           .siblings = store->siblings,
                           .huge_from = store->huge_from};
}
