// Sharing out states among threads by their hash.
#ifndef SB_ALGORITHMS_SHARDING_H
#define SB_ALGORITHMS_SHARDING_H

#include "containers/key.h"

enum {
    MAX_SHARDS = 64,
    ALONE_BELOW = 1 << 14, // States; a smaller search is not worth waking other threads for.
};

// Uses bits of the hash that a large store uses for neither bucket nor tag.
SB_INLINE size_t shard_of(const uint64_t *key, size_t words, size_t shard_count) {
    return (key_hash(key, words) & UINT16_MAX) * shard_count >> 16;
}

#endif
