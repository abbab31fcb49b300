// Breadth-first layers in two bits a state, for a space whose states can be numbered.
#ifndef SB_CONTAINERS_TWO_BIT_LAYERS_H
#define SB_CONTAINERS_TWO_BIT_LAYERS_H

#include "base/run.h"

#include <searchbench/enumerate.h>

enum { RANK_BATCH = 128 };

typedef struct two_bit_layers {
    sb_run *run;
    uint64_t size;
    struct two_bit_word *words;
    uint8_t *is_active; // For each block of words: it may hold some of this layer or the next.
    uint64_t states;    // In this layer.
    uint64_t next_states;
    bool is_shared;
    const sb_enumeration *watcher; // In a count.
    int64_t distance;
} two_bit_layers;

typedef struct ranked_space {
    uint64_t size;
    uint64_t start;
    // Passes the neighbours of up to RANK_BATCH states to sb_two_bits_add(), and returns the sum of
    // its results. Any thread of the run may call it. The ranks past `count` are valid too.
    uint64_t (*expand)(const void *context, const uint64_t *ranks, size_t count,
                       const two_bit_layers *layers);
    const void *context;
} ranked_space;

uint64_t sb_two_bits_bytes(uint64_t size);
bool sb_two_bits_open(two_bit_layers *layers, sb_run *run, uint64_t size);
void sb_two_bits_close(two_bit_layers *layers);

// Puts the states that are new in the next layer, and returns how many they are. It reorders them.
uint64_t sb_two_bits_add(const two_bit_layers *layers, uint64_t *ranks, size_t count);
// Makes the next layer the current one.
void sb_two_bits_advance(two_bit_layers *layers);
// Expands the current layer and advances. False if the run has failed.
bool sb_two_bits_expand(two_bit_layers *layers, const ranked_space *space);
// Goes on to the last layer, and tells the size of each. The current one lies at `distance`.
bool sb_two_bits_count(two_bit_layers *layers, const ranked_space *space, int64_t distance,
                       const sb_enumeration *wanted);

#endif
