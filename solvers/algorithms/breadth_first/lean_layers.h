// Turning batches of candidates into a new sorted layer, for `lean`.
#ifndef SB_ALGORITHMS_BREADTH_FIRST_LEAN_LAYERS_H
#define SB_ALGORITHMS_BREADTH_FIRST_LEAN_LAYERS_H

#include "containers/key_sort.h"
#include "containers/key_stream.h"
#include "kernel/kernel.h"

enum { BLOCK_KEYS = PUZZLE_MAX_WORDS <= 2 ? 512 : 128, BLOCK_SLOTS = 16 * BLOCK_KEYS };

// A stream with one reader.
typedef struct layer {
    key_stream stream;
    stream_cursor cursor;
    uint64_t key[PUZZLE_MAX_WORDS]; // Last read, or while the stream is being made, last written.
} layer;

typedef struct layer_list {
    layer *items;
    size_t count;
    size_t capacity;
} layer_list;

SB_INLINE layer *add_layer(sb_run *run, layer_list *list, size_t words) {
    layer *items = run_reserve(run, list->items, &list->capacity, list->count + 1, sizeof *items);
    if (items == NULL) {
        return NULL;
    }
    list->items = items;
    layer *added = &items[list->count++];
    added->stream = (key_stream){0};
    stream_origin(added->key, words);
    return added;
}

SB_OUTLINE void empty_layers(sb_run *run, layer_list *list) {
    for (; list->count > 0; list->count--) {
        sb_stream_free(run, &list->items[list->count - 1].stream, NULL);
    }
}

// Puts the reader on the first key. Its cursor's chunk is NULL once it has passed the last.
SB_INLINE void rewind_layer(layer *l, size_t words) {
    l->cursor = cursor_at(l->stream.first);
    stream_origin(l->key, words);
    stream_read(&l->cursor, l->key, words);
}

// Restores a heap of batches, least key first, whose entry at `hole` may be too large.
SB_INLINE void sift_down(layer **heap, size_t count, size_t hole, size_t words) {
    layer *held = heap[hole];
    for (size_t child = 2 * hole + 1; child < count; hole = child, child = 2 * hole + 1) {
        child += child + 1 < count && key_less(heap[child + 1]->key, heap[child]->key, words);
        if (!key_less(heap[child]->key, held->key, words)) {
            break;
        }
        heap[hole] = heap[child];
    }
    heap[hole] = held;
}

// The next few distinct candidates in order, with an index in which to find them.
typedef struct candidate_block {
    size_t count;
    uint64_t keys[BLOCK_KEYS * PUZZLE_MAX_WORDS];
    bool seen_before[BLOCK_KEYS];
    uint16_t slot_of[BLOCK_KEYS];
    uint16_t slots[BLOCK_SLOTS + BLOCK_KEYS]; // A key's position plus 1.
} candidate_block;

// Returns how many batches are left in the heap. Chunks are freed as they are used up.
SB_INLINE size_t fill_block(sb_run *run, candidate_block *block, layer **heap, size_t batches,
                            size_t words) {
    size_t count = 0;
    while (batches > 0) {
        layer *least = heap[0];
        if (count == 0 || !key_equal(least->key, block->keys + (count - 1) * words, words)) {
            if (count == BLOCK_KEYS) {
                break;
            }
            key_copy(block->keys + count++ * words, least->key, words);
        }
        if (!stream_read(&least->cursor, least->key, words)) {
            heap[0] = heap[--batches];
        }
        if (SB_RARELY(least->cursor.chunk != least->stream.first)) {
            sb_stream_free(run, &least->stream, least->cursor.chunk);
        }
        sift_down(heap, batches, 0, words);
    }
    block->count = count;
    for (size_t i = 0; i < count; i++) {
        size_t slot = key_hash(block->keys + i * words, words) >> 32 & (BLOCK_SLOTS - 1);
        while (block->slots[slot] != 0) {
            slot++;
        }
        block->slots[slot] = (uint16_t)(i + 1);
        block->slot_of[i] = (uint16_t)slot;
        block->seen_before[i] = false;
    }
    return batches;
}

// Reads an old layer as far as the block goes, and marks the candidates that it holds.
SB_INLINE void mark_seen(candidate_block *block, layer *old, size_t words) {
    const uint64_t *last = block->keys + (block->count - 1) * words;
    stream_cursor cursor = old->cursor;
    uint64_t key[PUZZLE_MAX_WORDS];
    key_copy(key, old->key, words);
    for (bool more = cursor.chunk != NULL; more && !key_less(last, key, words);
         more = stream_read(&cursor, key, words)) {
        size_t slot = key_hash(key, words) >> 32 & (BLOCK_SLOTS - 1);
        for (; block->slots[slot] != 0; slot++) {
            size_t i = block->slots[slot] - 1U;
            block->seen_before[i] |= key_equal(key, block->keys + i * words, words);
        }
    }
    old->cursor = cursor;
    key_copy(old->key, key, words);
}

SB_INLINE bool write_unseen(sb_run *run, candidate_block *block, layer *out, size_t words) {
    uint16_t unseen[BLOCK_KEYS];
    size_t count = 0;
    for (size_t i = 0; i < block->count; i++) {
        block->slots[block->slot_of[i]] = 0;
        unseen[count] = (uint16_t)i;
        count += !block->seen_before[i];
    }
    for (size_t i = 0; i < count; i++) {
        if (!stream_write(run, &out->stream, out->key, block->keys + unseen[i] * words, words)) {
            return false;
        }
    }
    return true;
}

// Merges the batches into `out`, leaving out the keys of the layers from `oldest` up to `out`.
SB_OUTLINE bool merge_batches(sb_run *run, const puzzle *p, layer_list *batches, layer *oldest,
                              layer *out, candidate_block *block) {
    size_t words = puzzle_words(p);
    size_t left = batches->count;
    layer **heap = sb_alloc(run, left * sizeof(layer *));
    bool going = heap != NULL;
    for (size_t i = left; going && i-- > 0;) {
        heap[i] = &batches->items[i];
        rewind_layer(heap[i], words);
        sift_down(heap, left, i, words);
    }
    for (layer *old = oldest; old < out; old++) {
        rewind_layer(old, words);
    }
    while (going && left > 0) {
        left = fill_block(run, block, heap, left, words);
        for (layer *old = oldest; old < out; old++) {
            mark_seen(block, old, words);
        }
        going = write_unseen(run, block, out, words);
        if (going && sb_run_is_late(run)) {
            run->failure = SB_TIMEOUT;
            going = false;
        }
    }
    sb_free(run, heap, batches->count * sizeof(layer *));
    return going;
}

#endif
