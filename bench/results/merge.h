// Joining the shards of one experiment into an ordinary result folder.
#ifndef BENCH_RESULTS_MERGE_H
#define BENCH_RESULTS_MERGE_H

#include <stddef.h>

// Returns the exit status. Nothing is written until every shard has been read and accepted.
int merge_shards(const char *out, char *const *shards, size_t shard_count);

#endif
